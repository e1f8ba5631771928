#include "runtime-shim/opencl/compiler/digest.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "runtime-shim/opencl/compiler/file.h"

namespace kernport::opencl {

std::string digest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string file_digest(const std::string& path) {
  const std::optional<std::string> content = read_file(path);
  return content ? digest(*content) : "";
}

std::string seal(std::string content) {
  content += digest(content);
  return content;
}

std::optional<std::string_view> unseal(std::string_view sealed) {
  if (sealed.size() < kDigestSize) return std::nullopt;
  const std::string_view content = sealed.substr(0, sealed.size() - kDigestSize);
  if (!sealed.ends_with(digest(content))) return std::nullopt;
  return content;
}

}  // namespace kernport::opencl
