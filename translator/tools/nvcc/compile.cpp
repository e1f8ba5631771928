// The host's side of a CUDA file is compiled by Clang, whose launches and registration calls the runtime answers.
#include "translator/tools/nvcc/compile.h"

#include <algorithm>
#include <iostream>

#include "rewriters/cuda/program_text.h"
#include "translator/tools/nvcc/device_link.h"

namespace kernport::nvcc {
namespace {

namespace fs = std::filesystem;

Words host_command(const Options& options, const std::string& source) {
  const Language language = options.language_of(source);
  if (language == Language::Cuda) {
    Words command = cuda_command_line(cuda_unit(source, options), CudaSide::Host);
    std::erase(command, "-fsyntax-only");
    // The options were chosen for g++, and with -Werror, for its warnings.
    command = command + options.compiler + Words{"-Wno-error", "-Wno-unknown-warning-option", "-Qunused-arguments"};
    // Without a version, Clang launches through the calls of CUDA 8.
    command = command + Words{"-Xclang", "-target-sdk-version=12.8"};
    return options.is_relocatable ? command + Words{"--no-offload-new-driver", "-Xclang", "-fgpu-rdc"} : command;
  }
  Words command = Words{options.host_compiler} + options.preprocessor + options.compiler;
  if (language == Language::Cpp && !options.standard.empty()) command.push_back(options.standard);
  return command + Words{"-isystem", cuda_header_folder(), "-x", language == Language::C ? "c" : "c++", source};
}

std::string device_code(const Options& options, const std::string& source) {
  const CudaUnit unit = cuda_unit(source, options);
  try {
    const opencl::DeviceProgram program =
        opencl::translate_cuda({&unit, 1}, {options.line_directives, options.fast_math});
    if (std::ranges::count(options.compiler, "-w") == 0) std::cerr << program.warnings;
    const std::string text = cuda::program_text(program, options.debugs_device);
    if (options.keeps_opencl) harness::write_file(fs::path(source).stem().concat(".kernport.cl"), text);
    return text;
  } catch (const UndefinedSymbolError& error) {
    throw SourceError(error.what() + std::string("\nnote: device code in another file needs -rdc=true or -dc"));
  }
}

}  // namespace

void compile(Toolchain& tools, const std::string& source, const std::string& object) {
  const Options& options = tools.options;
  const bool is_cuda = options.language_of(source) == Language::Cuda;
  // Clang makes the name that the device link answers to from the path, which must not be another file's.
  Words command = host_command(options, is_cuda && options.is_relocatable ? fs::absolute(source).string() : source);
  if (is_cuda && !options.is_dry_run) {
    const std::string embedded = tools.temporary("device-code");
    harness::write_file(
        embedded,
        (options.is_relocatable ? describe_for_device_link(tools, source) : device_code(options, source)) + '\0');
    command = command + Words{"-Xclang", "-fcuda-include-gpubinary", "-Xclang", embedded};
  }
  tools.run(command + options.dependencies + Words{"-c", "-o", object});
}

void preprocess(Toolchain& tools, const std::string& source, const std::string& output) {
  const Options& options = tools.options;
  Words command = host_command(options, source) + options.dependencies + Words{"-E"};
  if (options.goal == Goal::Dependencies && !options.output_folder.empty()) {
    command = command + Words{"-MT", fs::path(options.output_folder) / fs::path(source).stem().concat(".o")};
  }
  tools.run(output.empty() ? command : command + Words{"-o", output});
}

}  // namespace kernport::nvcc
