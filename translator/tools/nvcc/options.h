// nvcc's command line.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kernport::nvcc {

using Words = std::vector<std::string>;

enum class Goal { Program, Run, Objects, DeviceLink, Archive, Preprocess, Dependencies, Version, Help };
enum class Language { Cuda, Cpp, C, Object };

struct Options {
  Goal goal = Goal::Program;
  Words inputs;
  std::string output;
  std::string output_folder;
  std::string forced_language;  // from -x
  std::string host_compiler = "g++";
  std::string standard;  // as in "-std=c++17"
  Words preprocessor;    // -I, -isystem, -include, -D and -U. Each value is a word of its own
  Words compiler;        // for the host's compiler only
  Words dependencies;    // -M and its like
  Words linker;
  Words run_arguments;
  bool is_relocatable = false;
  bool fast_math = false;
  bool line_directives = false;
  bool debugs_device = false;
  bool keeps_opencl = false;
  bool is_verbose = false;
  bool is_dry_run = false;

  /// Makes the preprocessor's paths, which are relative to `folder`, real and absolute.
  void resolve_paths(const std::filesystem::path& folder);
  /// Throws std::runtime_error for a kind of file that is not known.
  Language language_of(const std::filesystem::path& input) const;
};

/// Throws std::runtime_error. Files of options are looked for in `folder`.
/// Options that are not nvcc's go to the host's compiler, as with -forward-unknown-to-host-compiler.
Options parse_options(const Words& words, const std::filesystem::path& folder = ".");

}  // namespace kernport::nvcc
