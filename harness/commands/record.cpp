#include <fmt/format.h>

#include <csignal>

#include "harness/commands/options.h"
#include "harness/record/case_writer.h"

namespace kernport::harness {

int record_command(const RecordOptions& options) {
  std::filesystem::create_directories(options.output_folder);
  // Captures are as large as the cases, so they go to the same disk.
  const TemporaryFolder captures(options.output_folder);
  const std::string other_layers = environment_variable("OPENCL_LAYERS");
  const Path layer = install_prefix() / "lib/libkernport-record.so";

  catch_interrupts();
  Process program({.arguments = options.command,
                   .environment = {{"OPENCL_LAYERS", (other_layers.empty() ? "" : other_layers + ":") + layer.string()},
                                   {kCaptureFolderVariable, captures.path()}},
                   .uses_terminal = true});
  std::optional<Exit> exit;
  try {
    exit = program.wait(Seconds::max());
  } catch (const Interrupted&) {
    // That is how a program with no end is stopped, so what it did until then is still wanted.
    catch_interrupts();
    program.signal(SIGTERM);
    exit = program.wait(Seconds::max());
  }

  const WrittenCases written = write_cases({captures.path(), options.output_folder, options.keep, options.tolerance});
  for (const std::string& omission : written.omissions)
    fmt::print(stderr, "kernport: warning: no case for {}\n", omission);
  if (!exit->succeeded()) fmt::print(stderr, "kernport: warning: {} {}\n", options.command.front(), exit->describe());
  if (written.files.empty() && written.omissions.empty() && exit->succeeded()) {
    throw std::runtime_error(
        "no launch was seen; recording needs an OpenCL loader that has layers, such as ocl-icd 2.3");
  }
  fmt::print(stderr, "kernport: wrote {} case{} to {}\n", written.files.size(), written.files.size() == 1 ? "" : "s",
             options.output_folder);
  return exit->succeeded() && !written.files.empty() ? 0 : 1;
}

}  // namespace kernport::harness
