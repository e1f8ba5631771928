// What a result file says about where it was made. It names no host and no path, since such files get published.
#pragma once

#include "harness/backends/backend.h"
#include "harness/results/results.h"

namespace kernport::harness {

/// A file with no results yet. An empty `machine_name` is made from the processor's, and an empty `commit` is that of
/// the repository which holds the folder `suite`.
ResultFile describe_run(const Backends& backends, const std::string& machine_name, const std::string& commit,
                        const Path& suite);

/// Cuts each absolute path in `text` down to its last part.
std::string without_paths(std::string_view text);

}  // namespace kernport::harness
