#pragma once

#include <string>

namespace kernport::cuda {

/// Turns each `kernel<<<grid, block>>>` into `KERNPORT_LAUNCH(grid, block) kernel`. The call stays a call, so
/// overloads, deduction and default arguments work as they did. It works on the text, so that macros stay macros.
std::string rewrite_launches(const std::string& source);

}  // namespace kernport::cuda
