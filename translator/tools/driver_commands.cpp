#include "translator/tools/driver_commands.h"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstring>
#include <filesystem>

#include "translator/tools/devices.h"

namespace kernport {
namespace {

namespace fs = std::filesystem;

fs::path vendors_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "etc/OpenCL/vendors/";
}

[[noreturn]] void exec(std::vector<std::string> command, const std::string& device_type) {
  if (!fs::exists(vendors_folder() / "kernport.icd")) {
    throw std::runtime_error("the OpenCL driver is not in " + vendors_folder().string());
  }
  setenv("OCL_ICD_VENDORS", vendors_folder().c_str(), 1);
  unsetenv("OCL_ICD_FILENAMES");  // would add other drivers, which the program might choose
  setenv("KERNPORT_DEVICE_TYPE", device_type.c_str(), 1);

  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words[0], words.data());
  const int error = errno;
  std::cerr << "kernport: error: cannot run '" << command[0] << "': " << std::strerror(error) << '\n';
  std::exit(error == ENOENT ? 127 : 126);  // as a shell does
}

}  // namespace

void add_driver_commands(CLI::App& app) {
  CLI::App* command = app.add_subcommand("exec", "Run an OpenCL program on Kernport: kernport exec -- PROGRAM ARGS");
  const CLI::Option* device_type = command->add_option("--device-type", "What the device says it is; 'any' is both")
                                       ->check(CLI::IsMember({"any", "cpu", "gpu"}))
                                       ->default_val("any");
  const CLI::Option* program = command->add_option("program", "The program, then its arguments")->required();
  command->prefix_command()->callback([=] {
    std::vector<std::string> words = command->remaining();
    if (!words.empty() && words.front() == "--") words.erase(words.begin());
    words.insert(words.begin(), program->results().front());
    exec(std::move(words), device_type->as<std::string>());
  });

  app.add_subcommand("devices", "List the OpenCL devices of this machine, and what they support")->callback([] {
    list_devices(vendors_folder() / "kernport.icd");
  });
}

}  // namespace kernport
