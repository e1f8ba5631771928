// The `kernport` command. Each subcommand registers itself, and reports failure by throwing.
#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>

#include "harness/commands/commands.h"
#include "harness/fuzz/command.h"
#include "translator/tools/driver_commands.h"
#include "translator/tools/translate_command.h"

int main(int argc, char** argv) {
  CLI::App app("Translates GPU kernels, runs them on CPUs, and tests their portability.", "kernport");
  app.set_version_flag("--version", "kernport " KERNPORT_VERSION);
  app.require_subcommand(1);
  kernport::add_translate_command(app);
  kernport::add_driver_commands(app);
  kernport::harness::add_commands(app);
  kernport::harness::fuzz::add_command(app);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  } catch (const std::exception& error) {
    std::cerr << "kernport: error: " << error.what() << '\n';
    return 1;
  }
}
