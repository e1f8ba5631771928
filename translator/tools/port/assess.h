#pragma once

#include "translator/tools/port/device_code.h"

namespace kernport::port {

struct Assessment {
  size_t cuda_files = 0;
  size_t kernels = 0;  // that were translated
  Obstacles obstacles;
};

/// Does all of a port but the writing.
Assessment assess(const Project& project);

std::string to_text(const Assessment& assessment);
std::string to_json(const Assessment& assessment);

}  // namespace kernport::port
