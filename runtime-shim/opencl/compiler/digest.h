#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kernport::opencl {

inline constexpr size_t kDigestSize = 32;

/// kDigestSize hexadecimal digits.
std::string digest(std::string_view bytes);
/// Empty when there is no file to read.
std::string file_digest(const std::string& path);

/// `content` with its digest after it. A shared object still loads like that.
std::string seal(std::string content);
/// Nothing if `sealed` was cut short or changed.
std::optional<std::string_view> unseal(std::string_view sealed);

}  // namespace kernport::opencl
