#include "translator/tools/port/build_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace kernport::port {
namespace {

constexpr std::string_view kFolder = "${PROJECT_SOURCE_DIR}/";

std::string escaped(std::string_view text) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("$<")) {
      result += "$<1:$>";  // or it would start a generator expression
      continue;
    }
    if (std::string_view("\\\"$;").find(text[i]) != std::string_view::npos) result += '\\';
    result += text[i];
  }
  return result;
}

/// One argument of a CMake command.
std::string argument(const std::string& text) {
  return escaped(text) == text && text.find_first_of(" \t\n()#[]'") == std::string::npos ? text
                                                                                         : '"' + escaped(text) + '"';
}

std::string compile_options(const nvcc::Words& flags) {
  std::string text;
  for (size_t i = 0; i < flags.size(); ++i) {
    if (flags[i] == "-I" || flags[i] == "-isystem" || flags[i] == "-include") {
      text +=
          fmt::format(" \"{}{}{}\"", flags[i], Path(flags[i + 1]).is_relative() ? kFolder : "", escaped(flags[i + 1]));
      ++i;
    } else if (flags[i] == "-D" || flags[i] == "-U") {
      text += " " + argument(flags[i] + flags[i + 1]);
      ++i;
    } else {
      text += " " + argument(flags[i]);
    }
  }
  return text;
}

std::string file_list(const std::vector<BuildSource>& sources, bool (*is_wanted)(const BuildSource&)) {
  std::string text;
  for (const BuildSource& source : sources) {
    if (is_wanted(source)) text += "\n  " + argument(source.path);
  }
  return text;
}

/// CMake keeps some names for itself, and a program cannot have that of the runtime's folder.
std::string target_name(const std::string& name) {
  constexpr std::string_view kTaken[] = {"all",  "clean",   "help",     "install",
                                         "test", "package", "kernport", "kernport_cuda"};
  return identifier(name) + (std::ranges::count(kTaken, name) != 0 ? "_program" : "");
}

std::string targets(const std::string& name, const std::vector<BuildSource>& sources) {
  const auto programs = std::ranges::count(sources, true, &BuildSource::has_main);
  const std::string all = file_list(sources, [](const BuildSource&) { return true; });
  if (programs == 1)
    return fmt::format("add_executable({0}{1})\ntarget_link_libraries({0} kernport_cuda)\n", name, all);

  const std::string shared = file_list(sources, [](const BuildSource& source) { return !source.has_main; });
  const std::string library = shared.empty() ? "kernport_cuda" : name + (programs == 0 ? "" : "_common");
  std::string text;
  if (!shared.empty())
    text = fmt::format("add_library({0} STATIC{1})\ntarget_link_libraries({0} kernport_cuda)\n", library, shared);
  for (const BuildSource& source : sources) {
    if (!source.has_main) continue;
    text += fmt::format("add_executable({0} {1})\ntarget_link_libraries({0} {2})\n",
                        target_name(Path(source.path).replace_extension()), argument(source.path), library);
  }
  return text;
}

}  // namespace

std::string identifier(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return text.empty() || std::isdigit(text[0]) != 0 ? "_" + text : text;
}

std::string cmake_lists(const std::string& name, const std::vector<BuildSource>& sources, Target target) {
  std::string text = fmt::format(R"(cmake_minimum_required(VERSION 3.16)
project({} C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O3)  # without NDEBUG, as under nvcc
set(CMAKE_C_FLAGS_RELEASE -O3)

set(KERNPORT_TARGET {})
include(kernport/runtime-shim/cuda/ported.cmake)

{})",
                                 target_name(name), target == Target::Opencl ? "opencl" : "openmp",
                                 targets(target_name(name), sources));
  for (const BuildSource& source : sources) {
    if (!source.flags.empty())
      text += fmt::format("set_property(SOURCE {} PROPERTY COMPILE_OPTIONS{})\n", argument(source.path),
                          compile_options(source.flags));
    if (!source.embeds.empty())
      text += fmt::format("set_property(SOURCE {} PROPERTY OBJECT_DEPENDS \"{}{}\")\n", argument(source.path), kFolder,
                          escaped(source.embeds.string()));
  }
  if (std::ranges::any_of(
          sources, [](const BuildSource& source) { return std::ranges::count(source.flags, "-fopenmp") != 0; })) {
    text += "target_link_options(kernport_cuda PUBLIC -fopenmp)\n";
  }
  return text;
}

}  // namespace kernport::port
