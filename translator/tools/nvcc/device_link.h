// Device code across files (-rdc). What a function's pointers point to is known only from its callers, so all of it
// is translated together, when the objects are linked. Until then an object holds a note of its source.
#pragma once

#include "translator/tools/nvcc/toolchain.h"

namespace kernport::nvcc {

/// The note for the object of `source`.
std::string describe_for_device_link(Toolchain& tools, const std::string& source);

/// Writes `output`, an object with the device code of those `files` that no other of them has already linked.
/// Returns false, and writes nothing, if there are none and it is not `required`.
bool link_device_code(Toolchain& tools, const Words& files, const std::string& output, bool required);

}  // namespace kernport::nvcc
