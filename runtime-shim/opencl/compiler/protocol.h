// What the driver and the compiler, which is a process of its own, say to each other.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernport/abi.h"

namespace kernport::opencl {

struct Unit {
  std::string name;
  std::string text;
  std::vector<std::string> options;
  bool is_frozen = false;  // `text` holds all that it includes
};

/// A header that the application passes as text.
struct Header {
  std::string name;
  std::string text;
};

enum class ParameterKind { Value, Global, Constant, Local, Image, Sampler };

struct Parameter {
  std::string name;
  std::string type_name;
  ParameterKind kind = ParameterKind::Value;
  size_t size = 0;
  std::string image_type;  // as in "image2d_t", even where `type_name` is a typedef
  std::string access;      // of an image: "read_only", "write_only" or "read_write"
  bool is_const = false;   // these three are said of pointers
  bool is_volatile = false;
  bool is_restrict = false;

  bool operator==(const Parameter&) const = default;
  bool is_pointer() const { return kind == ParameterKind::Global || kind == ParameterKind::Constant; }
  bool is_read_only() const { return is_const || access == "read_only"; }
};

struct KernelSignature {
  std::string name;
  std::string attributes;
  std::vector<Parameter> parameters;
  std::array<size_t, 3> required_local_size{};  // zeros when there is none
  size_t local_bytes = 0;                       // of its own variables
  size_t private_bytes = 0;
};

struct LinkedProgram {
  std::vector<Unit> units;  // frozen
  std::vector<KernelSignature> kernels;
  size_t global_variable_bytes = 0;
  bool prints = false;
};

/// A path that an #include read, or would have read had there been a file.
struct Dependency {
  std::string path;
  std::string digest;  // from file_digest()
};

struct BuildRequest {
  std::vector<Unit> units;
  std::vector<Header> headers;
  bool links = false;  // or else the units are only frozen and checked, and there are no kernels
};

struct BuildReply {
  bool succeeded = false;
  std::string log;
  LinkedProgram program;
  std::vector<Dependency> dependencies;
  bool is_repeatable = false;  // the request and the dependencies decide the reply
};

/// Asks for a shared object with one version of one kernel.
struct CodeRequest {
  std::vector<Unit> units;
  std::string kernel;
  Facts facts;
  std::string lowering;  // as KERNPORT_LOWERING names it
  std::string cpu;       // as -march takes it
};

/// Asks for the whole program as an AMDGPU code object, which is a kind of shared object.
struct HsaRequest {
  std::vector<Unit> units;
  std::string gpu;
  unsigned wave_size = 0;  // 0 for the GPU's usual one
};

struct CodeReply {
  std::string error;
  std::string shared_object;
};

/// What clGetProgramInfo gives as a program's binary.
struct Binary {
  uint32_t type = 0;  // a cl_program_binary_type
  std::vector<Unit> units;
};

/// Defined for the requests and replies. decode() throws for bytes that encode() did not give.
template <class Message>
std::string encode(const Message& message);
template <class Message>
Message decode(std::string_view bytes);

std::string write_binary(const Binary& binary);
/// Nothing if `bytes` are damaged, or come from another version of Kernport.
std::optional<Binary> read_binary(std::string_view bytes);

}  // namespace kernport::opencl
