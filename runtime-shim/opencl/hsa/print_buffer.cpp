#include "runtime-shim/opencl/hsa/print_buffer.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <sstream>
#include <stdexcept>

namespace kernport::opencl {
namespace {

struct BufferHeader {
  uint32_t used = 0;
  uint32_t capacity = kPrintBufferBytes;
};

struct Call {
  std::vector<size_t> sizes;
  std::string format;
};

/// Removes `count` bytes from the front of `rest`.
std::string_view take(std::string_view& rest, size_t count) {
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(taken.size());
  return taken;
}

std::string_view take_any(std::string_view& rest, std::string_view characters) {
  return take(rest, rest.find_first_not_of(characters));
}

template <class T>
T value_in(std::string_view bytes) {
  T value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

std::string unescaped(std::string_view rest) {
  static constexpr std::pair<std::string_view, char> kEscapes[] = {{"\\a", '\a'}, {"\\b", '\b'},  {"\\f", '\f'},
                                                                   {"\\n", '\n'}, {"\\r", '\r'},  {"\\v", '\v'},
                                                                   {"\\72", ':'}, {"\\134", '\\'}};
  std::string text;
  while (!rest.empty()) {
    const auto* escape =
        std::ranges::find_if(kEscapes, [&](const auto& entry) { return rest.starts_with(entry.first); });
    const bool is_plain = escape == std::end(kEscapes);
    text += is_plain ? rest.front() : escape->second;
    rest.remove_prefix(is_plain ? 1 : escape->first.size());
  }
  return text;
}

std::map<uint32_t, Call> read_calls(const std::vector<std::string>& entries) {
  std::map<uint32_t, Call> calls;
  for (const std::string& entry : entries) {
    const size_t format = entry.rfind(':') + 1;
    std::istringstream fields(entry.substr(0, format));
    uint32_t id = 0;
    size_t number = 0;
    char colon = 0;
    fields >> id >> colon >> number;
    calls[id].format = unescaped(entry.substr(format));
    while (fields >> colon >> number) calls[id].sizes.push_back(number);
  }
  return calls;
}

template <class T>
std::string formatted(const std::string& conversion, T value) {
  std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

/// `prefix` runs from the % to the precision.
std::string format_scalar(const std::string& prefix, std::string_view length, char letter, std::string_view bytes) {
  if (letter == 's') return formatted(prefix + letter, std::string(bytes).c_str());
  if (letter == 'c') return formatted(prefix + letter, value_in<int>(bytes));
  if (letter == 'p') return formatted(prefix + letter, value_in<void*>(bytes));
  if (std::strchr("aAeEfFgG", letter) != nullptr) {
    if (bytes.size() == 2) return formatted(prefix + letter, static_cast<double>(value_in<_Float16>(bytes)));
    return formatted(prefix + letter, bytes.size() == 4 ? value_in<float>(bytes) : value_in<double>(bytes));
  }
  const size_t named = length == "hh" ? 1 : length == "h" ? 2 : length.empty() || length == "hl" ? 4 : 8;
  const size_t unused_bits = 64 - 8 * std::clamp<size_t>(bytes.size(), 1, named);
  const uint64_t at_top = value_in<uint64_t>(bytes) << unused_bits;
  if (letter == 'd' || letter == 'i')
    return formatted(prefix + 'l' + letter, static_cast<int64_t>(at_top) >> unused_bits);
  return formatted(prefix + 'l' + letter, at_top >> unused_bits);
}

/// Formats `bytes` as the conversion at the front of `format` says, and removes that.
std::string format_argument(std::string_view& format, std::string_view bytes) {
  std::string prefix(take(format, 1));
  prefix += take_any(format, "-+ #.0123456789");
  size_t width = 1;
  if (!take_any(format, "v").empty())
    width = std::clamp(std::stoi("0" + std::string(take_any(format, "0123456789"))), 1, 16);
  const std::string_view length = take_any(format, "hlz");
  const std::string_view letter = take(format, 1);
  if (letter.find_first_of("diouxXaAeEfFgGcsp") != 0) throw std::runtime_error("printf has an invalid conversion");
  const size_t stride = bytes.size() / (width == 3 ? 4 : width);
  std::string text;
  for (size_t i = 0; i < width; ++i)
    text += (i == 0 ? "" : ",") + format_scalar(prefix, length, letter[0], take(bytes, stride));
  return text;
}

}  // namespace

void reset_print_buffer(char* buffer) { new (buffer) BufferHeader; }

std::string printed_text(const char* buffer, const std::vector<std::string>& entries) {
  const auto header = value_in<BufferHeader>({buffer, sizeof(BufferHeader)});
  if (header.used == 0) return "";
  const std::map<uint32_t, Call> calls = read_calls(entries);
  std::string_view rest(buffer + sizeof header, std::min<size_t>(header.used, kPrintBufferBytes - sizeof header));
  std::string text;
  while (!rest.empty()) {
    const auto call = calls.find(value_in<uint32_t>(take(rest, 4)));
    if (call == calls.end()) throw std::runtime_error("a kernel has overwritten the buffer of printf");
    size_t argument = 0;
    for (std::string_view format = call->second.format; !format.empty();) {
      text += take(format, format.find('%'));
      if (format.starts_with("%%")) {
        text += take(format, 2).front();
      } else if (!format.empty()) {
        const std::vector<size_t>& sizes = call->second.sizes;
        text += format_argument(format, take(rest, argument < sizes.size() ? sizes[argument++] : 0));
      }
    }
  }
  return text;
}

}  // namespace kernport::opencl
