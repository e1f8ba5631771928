#pragma once

#include "harness/backends/backend.h"

namespace kernport::harness {

/// Kernport's back ends, then those of the named drivers, then those of the installed drivers. Each of `named_drivers`
/// is "NAME=LOCATION[,VARIABLE=VALUE...]", and replaces a back end of that name.
Backends find_backends(const std::vector<std::string>& named_drivers);

/// Those that match, in the order of the patterns. Throws if a pattern matches nothing.
Backends select_backends(const Backends& all, const std::vector<std::string>& patterns);

/// Whether `name` matches a shell pattern.
bool matches(const std::string& pattern, const std::string& name);

}  // namespace kernport::harness
