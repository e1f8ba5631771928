#pragma once

namespace CLI {
class App;
}

namespace kernport {

/// `kernport exec` and `kernport devices`.
void add_driver_commands(CLI::App& app);

}  // namespace kernport
