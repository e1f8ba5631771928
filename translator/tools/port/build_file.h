// The CMakeLists.txt of a ported project.
#pragma once

#include "translator/tools/port/project.h"

namespace kernport::port {

enum class Target { Opencl, Openmp };

/// Paths inside the ported project are relative.
struct BuildSource {
  Path path;
  nvcc::Words flags;
  bool has_main = false;
  Path embeds;  // the device code that its object holds, if any
};

std::string cmake_lists(const std::string& name, const std::vector<BuildSource>& sources, Target target);

/// `text` with an underscore for each character that a C identifier cannot have.
std::string identifier(std::string text);

}  // namespace kernport::port
