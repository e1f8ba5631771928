#pragma once

namespace CLI {
class App;
}

namespace kernport {

/// `kernport translate` and `kernport port`, which hand their arguments to programs that link Clang.
void add_translate_command(CLI::App& app);

}  // namespace kernport
