#pragma once

#include <optional>
#include <utility>

#include "rewriters/openmp/version.h"

namespace kernport::openmp {

inline constexpr std::string_view kNoticeStart = "// Translated by Kernport from ";

/// All that goes into one C++ file.
struct Program {
  struct Kernel {
    const ir::Function* source;
    std::vector<Version> versions;
  };

  std::vector<Kernel> kernels;
  std::optional<ir::Function> initialize_globals;
  bool has_source_lines = false;
};

/// For a program with one version of one kernel.
std::string print_loadable(const Program& program);

/// The header and the source.
std::pair<std::string, std::string> print_library(const Program& program, const std::string& source_name,
                                                  const std::string& stem);

}  // namespace kernport::openmp
