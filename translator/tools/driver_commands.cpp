#include "translator/tools/driver_commands.h"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "harness/support/process.h"
#include "translator/tools/devices.h"

namespace kernport {
namespace {

namespace fs = std::filesystem;

fs::path vendors_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "etc/OpenCL/vendors/";
}

void select_driver(const std::string& device_type) {
  if (!fs::exists(vendors_folder() / "kernport.icd")) {
    throw std::runtime_error("the OpenCL driver is not in " + vendors_folder().string());
  }
  setenv("OCL_ICD_VENDORS", vendors_folder().c_str(), 1);
  unsetenv("OCL_ICD_FILENAMES");  // would add other drivers, which the program might choose
  setenv("KERNPORT_DEVICE_TYPE", device_type.c_str(), 1);
}

[[noreturn]] void exec(std::vector<std::string> command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words[0], words.data());
  const int error = errno;
  std::cerr << "kernport: error: cannot run '" << command[0] << "': " << std::strerror(error) << '\n';
  std::exit(error == ENOENT ? 127 : 126);  // as a shell does
}

/// Runs `command` with its kernels lowered as given, and gives its exit status.
int run_lowered(const std::vector<std::string>& command, const char* lowering, harness::Environment more) {
  more.insert({{"KERNPORT_LOWERING", lowering},
               {"KERNPORT_SOURCE_DIR", harness::environment_variable("KERNPORT_SOURCE_DIR", fs::current_path())}});
  harness::Process process({.arguments = command, .environment = std::move(more), .uses_terminal = true});
  std::optional<harness::Exit> exit;
  while (!exit) exit = process.wait(std::chrono::hours(1));
  return exit->signal != 0 ? 128 + exit->signal : exit->status;
}

int check(const std::vector<std::string>& command) {
  const harness::TemporaryFolder folder;
  const fs::path log = folder.path() / "faults";
  const int status = run_lowered(command, "check", {{"KERNPORT_CHECK_LOG", log}});
  const auto faults = fs::exists(log) ? std::ranges::count(harness::read_file(log), '\n') : 0;
  std::cerr << "kernport: " << faults << (faults == 1 ? " fault" : " faults") << " found\n";
  return status == 0 && faults != 0 ? 1 : status;
}

int debug(std::vector<std::string> command, const std::vector<std::string>& gdb_commands) {
  if (!harness::is_installed("gdb")) throw std::runtime_error("gdb is not installed");
  const harness::TemporaryFolder copies;
  // Kernels are loaded when they are first launched, and their support code is nothing to step into.
  std::vector<std::string> gdb{"gdb",  "-q",
                               "-iex", "set breakpoint pending on",
                               "-iex", "skip -gfi */kernport/*.h",
                               "-iex", "skip -gfi */kernport/builtins/*.h"};
  if (!gdb_commands.empty()) gdb.emplace_back("-batch");
  for (const std::string& line : gdb_commands) gdb.insert(gdb.end(), {"-ex", line});
  gdb.emplace_back("--args");
  command.insert(command.begin(), gdb.begin(), gdb.end());
  std::signal(SIGINT, [](int) {});  // it is for gdb
  return run_lowered(command, "debug", {{"KERNPORT_COPY_DIR", copies.path()}, {"OMP_NUM_THREADS", "1"}});
}

/// A subcommand that ends with `-- PROGRAM ARGS`, and exits with what `run` gives.
CLI::App* add_runner(CLI::App& app, const std::string& name, const std::string& purpose,
                     const std::function<int(std::vector<std::string>)>& run) {
  CLI::App* command = app.add_subcommand(name, purpose + ": kernport " + name + " -- PROGRAM ARGS");
  const CLI::Option* device_type = command->add_option("--device-type", "What the device says it is; 'any' is both")
                                       ->check(CLI::IsMember({"any", "cpu", "gpu"}))
                                       ->default_val("any");
  const CLI::Option* program = command->add_option("program", "The program, then its arguments")->required();
  return command->prefix_command()->callback([=] {
    std::vector<std::string> words = command->remaining();
    if (!words.empty() && words.front() == "--") words.erase(words.begin());
    words.insert(words.begin(), program->results().front());
    select_driver(device_type->as<std::string>());
    std::exit(run(std::move(words)));
  });
}

}  // namespace

void add_driver_commands(CLI::App& app) {
  add_runner(app, "exec", "Run an OpenCL program on Kernport",
             [](std::vector<std::string> words) -> int { exec(std::move(words)); });
  add_runner(app, "check", "Find races and bad accesses in a program's kernels", check);
  const auto gdb_commands = std::make_shared<std::vector<std::string>>();
  add_runner(app, "debug", "Debug a program's kernels in gdb",
             [=](std::vector<std::string> words) { return debug(std::move(words), *gdb_commands); })
      ->add_option("--ex", *gdb_commands, "Run this gdb command, and quit after the last")
      ->allow_extra_args(false);

  app.add_subcommand("devices", "List the OpenCL devices of this machine, and what they support")->callback([] {
    list_devices(vendors_folder() / "kernport.icd");
  });
}

}  // namespace kernport
