#pragma once

namespace CLI {
class App;
}

namespace kernport::harness::fuzz {

void add_command(CLI::App& app);

}  // namespace kernport::harness::fuzz
