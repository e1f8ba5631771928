#include "runtime-shim/opencl/compiler/options.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <utility>

namespace kernport::opencl {
namespace {

using namespace std::string_view_literals;

constexpr std::array kMathOptions = {"-cl-denorms-are-zero"sv, "-cl-fast-relaxed-math"sv, "-cl-finite-math-only"sv,
                                     "-cl-no-signed-zeros"sv, "-cl-unsafe-math-optimizations"sv};
constexpr std::array kCompileOptions = {"-Werror"sv,
                                        "-cl-fp32-correctly-rounded-divide-sqrt"sv,
                                        "-cl-kernel-arg-info"sv,
                                        "-cl-mad-enable"sv,
                                        "-cl-opt-disable"sv,
                                        "-cl-single-precision-constant"sv,
                                        "-cl-std=CL1.0"sv,
                                        "-cl-std=CL1.1"sv,
                                        "-cl-std=CL1.2"sv,
                                        "-cl-std=CL2.0"sv,
                                        "-cl-std=CL3.0"sv,
                                        "-cl-uniform-work-group-size"sv,
                                        "-w"sv};
// These permit something, or ask for what is done anyway.
constexpr std::array kIgnoredOptions = {
    "-O0"sv, "-O1"sv, "-O2"sv, "-O3"sv, "-cl-no-subgroup-ifp"sv, "-cl-strict-aliasing"sv, "-g"sv};
constexpr std::array kLinkOptions = {"-create-library"sv, "-enable-link-options"sv, "-cl-no-signed-zeroes"sv};

bool has(const auto& list, std::string_view word) { return std::ranges::find(list, word) != list.end(); }

/// Quotes group words, as in `-I "my folder"`, and \" is a quote that stays. Nothing if a quote is left open.
std::optional<std::vector<std::string>> split(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  bool in_quotes = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!in_quotes && std::isspace(static_cast<unsigned char>(text[i]))) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (text[i] == '"') {
      in_quotes = !in_quotes;
      continue;
    }
    if (text.substr(i).starts_with("\\\"") || text.substr(i).starts_with("\\ ")) ++i;
    words.back() += text[i];
  }
  return in_quotes ? std::nullopt : std::optional(words);
}

}  // namespace

ParsedOptions parse_compile_options(std::string_view text) {
  const auto words = split(text);
  if (!words) return {.error = "a quote in the build options is not closed"};
  ParsedOptions parsed;
  for (auto word = words->begin(); word != words->end(); ++word) {
    if (*word == "-D" || *word == "-I" || *word == "-U") {
      if (word + 1 == words->end()) return {.error = "the build option '" + *word + "' needs a value"};
      parsed.words.push_back(word[0] + word[1]);
      ++word;
    } else if (word->starts_with("-D") || word->starts_with("-I") || word->starts_with("-U") ||
               has(kMathOptions, *word) || has(kCompileOptions, *word)) {
      parsed.words.push_back(*word);
    } else if (!has(kIgnoredOptions, *word)) {
      return {.error = "unknown build option '" + *word + "'"};
    }
  }
  return parsed;
}

ParsedOptions parse_link_options(std::string_view text) {
  const auto words = split(text);
  if (!words) return {.error = "a quote in the link options is not closed"};
  for (const std::string& word : *words) {
    if (!has(kLinkOptions, word) && !has(kMathOptions, word) && !has(kIgnoredOptions, word)) {
      return {.error = "unknown link option '" + word + "'"};
    }
  }
  if (has(*words, "-enable-link-options") && !has(*words, "-create-library")) {
    return {.error = "'-enable-link-options' needs '-create-library'"};
  }
  return {*words};
}

bool allows_partial_groups(const std::vector<std::string>& words) {
  return (has(words, "-cl-std=CL2.0") || has(words, "-cl-std=CL3.0")) && !has(words, "-cl-uniform-work-group-size");
}

}  // namespace kernport::opencl
