#pragma once

namespace CLI {
class App;
}

namespace kernport::harness {

/// Adds run, test, bench, tune, backends, record and report.
void add_commands(CLI::App& app);

}  // namespace kernport::harness
