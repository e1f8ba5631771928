#pragma once

#include <filesystem>

namespace kernport {

/// Prints the devices of Kernport's driver, and of those that the ICD loader would find. A driver that cannot be
/// loaded, which the loader passes over in silence, is listed with the reason.
void list_devices(const std::filesystem::path& own_icd);

}  // namespace kernport
