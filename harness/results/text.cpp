#include "harness/results/text.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

namespace kernport::harness {
namespace {

std::string three_digits(double value) {
  return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

}  // namespace

std::string format_seconds(double seconds) {
  if (seconds < 0.9995e-3) return three_digits(seconds * 1e6) + " us";
  if (seconds < 0.9995) return three_digits(seconds * 1e3) + " ms";
  return three_digits(seconds) + " s";
}

std::string format_ratio(double ratio) {
  return (ratio < 0.1 ? fmt::format("{:.2g}", ratio) : three_digits(ratio)) + "x";
}

std::string printable(std::string_view text) {
  std::string valid = utf8::replace_invalid(text);
  std::ranges::replace_if(valid, [](unsigned char c) { return (c < ' ' && c != '\t' && c != '\n') || c == 0x7F; }, '?');
  return valid;
}

}  // namespace kernport::harness
