#pragma once

namespace CLI {
class App;
}

namespace kernport {

/// `kernport translate`, which hands its arguments to the program that links Clang.
void add_translate_command(CLI::App& app);

}  // namespace kernport
