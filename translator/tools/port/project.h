// What is to be ported: the source files, and how each is compiled. All paths are real and absolute.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "translator/tools/nvcc/options.h"

namespace kernport::port {

using Path = std::filesystem::path;

struct Source {
  Path path;
  nvcc::Language language;
  nvcc::Options options;
  bool has_main = false;
};

struct Project {
  std::string name;
  std::vector<Source> sources;
  std::set<Path> other_files;  // headers and data, which go along
  Path folder;                 // whose layout is kept
};

/// `input` is a source file, a folder or a compile_commands.json. `flags` are nvcc's, and apply to every source.
/// What is in `output` is left out. Throws std::runtime_error.
Project read_project(const Path& input, const nvcc::Words& flags, const Path& output);

bool is_inside(const Path& path, const Path& folder);

}  // namespace kernport::port
