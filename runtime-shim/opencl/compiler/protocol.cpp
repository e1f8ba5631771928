#include "runtime-shim/opencl/compiler/protocol.h"

#include <nlohmann/json.hpp>

#include "runtime-shim/opencl/compiler/digest.h"

namespace kernport {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Facts, local, disjoint, narrow, short_side)

namespace opencl {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unit, name, text, options, is_frozen)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Header, name, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Parameter, name, type_name, kind, size, image_type, access, is_const, is_volatile,
                                   is_restrict)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelSignature, name, attributes, parameters, required_local_size, local_bytes,
                                   private_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LinkedProgram, units, kernels, global_variable_bytes, prints)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Dependency, path, digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildRequest, units, headers, links)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildReply, succeeded, log, program, dependencies, is_repeatable)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CodeRequest, units, kernel, facts, lowering, cpu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HsaRequest, units, gpu, wave_size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CodeReply, error, shared_object)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Binary, type, units)

// CBOR, unlike JSON, carries text that is not UTF-8.
template <class Message>
std::string encode(const Message& message) {
  std::string bytes;
  nlohmann::json::to_cbor(nlohmann::json(message), bytes);
  return bytes;
}

template <class Message>
Message decode(std::string_view bytes) {
  return nlohmann::json::from_cbor(bytes).get<Message>();
}

template std::string encode(const BuildRequest&);
template std::string encode(const BuildReply&);
template std::string encode(const CodeRequest&);
template std::string encode(const HsaRequest&);
template std::string encode(const CodeReply&);
template BuildRequest decode(std::string_view);
template BuildReply decode(std::string_view);
template CodeRequest decode(std::string_view);
template HsaRequest decode(std::string_view);
template CodeReply decode(std::string_view);

constexpr std::string_view kBinaryHeading = "Kernport " KERNPORT_VERSION " program\n";

std::string write_binary(const Binary& binary) { return seal(std::string(kBinaryHeading) + encode(binary)); }

std::optional<Binary> read_binary(std::string_view bytes) {
  const std::optional<std::string_view> content = unseal(bytes);
  if (!content || !content->starts_with(kBinaryHeading)) return std::nullopt;
  try {
    return decode<Binary>(content->substr(kBinaryHeading.size()));
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace opencl
}  // namespace kernport
