#include "translator/tools/translate_command.h"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <system_error>

#include "harness/support/files.h"

namespace kernport {
namespace {

void add_forwarded_command(CLI::App& app, const std::string& name, const std::string& summary) {
  CLI::App* command = app.add_subcommand(name, summary);
  command->set_help_flag();
  command->prefix_command()->callback([command] {
    std::vector<std::string> words = command->remaining();
    words.insert(words.begin(), harness::install_prefix() / ("libexec/kernport/kernport-" + command->get_name()));
    std::vector<char*> pointers(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    execv(pointers[0], pointers.data());
    throw std::system_error(errno, std::generic_category(), "cannot run " + words[0]);
  });
}

}  // namespace

void add_translate_command(CLI::App& app) {
  add_forwarded_command(app, "translate", "Translate a kernel file: kernport translate K.cl --to openmp -o K.cpp");
  add_forwarded_command(app, "port", "Port a CUDA project to C++ and OpenCL C: kernport port DIR -o OUT");
}

}  // namespace kernport
