#pragma once

#include "translator/tools/port/build_file.h"
#include "translator/tools/port/device_code.h"

namespace kernport::port {

/// Writes the ported project into `output`. Throws SourceError, or std::runtime_error if a file there would be lost;
/// either way it has written nothing.
void port_project(const Project& project, Target target, const Path& output);

/// The device code of the project. Throws SourceError with all that stands in the way.
std::vector<DeviceCode> require_device_code(const Project& project);

}  // namespace kernport::port
