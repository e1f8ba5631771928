// kernport-nvcc: builds CUDA programs from nvcc's command lines.
#include <algorithm>
#include <iostream>
#include <utility>

#include "translator/tools/nvcc/compile.h"
#include "translator/tools/nvcc/device_link.h"
#include "translator/tools/run_translator.h"

namespace kernport::nvcc {
namespace {

namespace fs = std::filesystem;

constexpr const char* kVersion = "kernport-nvcc: Kernport " KERNPORT_VERSION
                                 ", in the place of nvcc\n"
                                 "Cuda compilation tools, release 12.8, V12.8.0\n";

constexpr const char* kHelp = R"(Usage: kernport-nvcc [OPTIONS] FILE...

Builds .cu, .cpp, .c, .o and .a files as nvcc does, with no CUDA toolkit. The program runs on Kernport's CPU
device, or on the OpenCL device that KERNPORT_DEVICE names.

  -o FILE  -c  -dc  -dlink  -lib  -shared  -run  -E  -M  -MM  -MD  -MMD
  -I DIR  -D NAME[=VALUE]  -U NAME  -isystem DIR  -include FILE  -x cu|c++|c  -std=c++NN
  -O LEVEL  -g  -G  -rdc=true  --use_fast_math  -L DIR  -l NAME  -Xcompiler LIST  -Xlinker LIST  -ccbin COMPILER
  --keep    Also write each file's device code to NAME.kernport.cl
  -v        Print each command

Options that choose or tune for a GPU (-arch, -gencode, -Xptxas...) are accepted, and change nothing.
)";

std::string output_for(const Options& options, const fs::path& usual_name) {
  return options.output.empty() ? (options.output_folder / usual_name).string() : options.output;
}

void check_inputs(const Options& options) {
  if (options.inputs.empty()) throw std::runtime_error("there are no input files; see --help");
  for (const std::string& input : options.inputs) {
    if (!fs::is_regular_file(input)) throw std::runtime_error("there is no file '" + input + "'");
    if (fs::exists(options.output) && fs::equivalent(input, options.output)) {
      throw std::runtime_error("the output would replace the input '" + input + "'");
    }
  }
}

/// The static libraries that -l names in the folders that -L names, which may hold device code.
Words named_archives(const Words& linker) {
  Words archives;
  for (const std::string& library : linker) {
    const auto path_in = [&](const std::string& folder) {
      return folder.substr(2) + "/lib" + library.substr(2) + ".a";
    };
    if (!library.starts_with("-l")) continue;
    const auto folder = std::ranges::find_if(
        linker, [&](const std::string& word) { return word.starts_with("-L") && fs::exists(path_in(word)); });
    if (folder != linker.end()) archives.push_back(path_in(*folder));
  }
  return archives;
}

void link(Toolchain& tools, Words objects, const std::string& output) {
  const Options& options = tools.options;
  const std::string device_code = tools.temporary("device-link.o");
  if (link_device_code(tools, objects + named_archives(options.linker), device_code, false))
    objects.push_back(device_code);
  const std::string libraries = installation() / "lib";
  // Host code that Clang compiled with -fopenmp needs its library, whatever the link's options say.
  tools.run(Words{kClang, "-fuse-ld=lld", "-Qunused-arguments", "-w"} + options.compiler + objects +
            Words{"-Wl,--push-state,--as-needed", KERNPORT_OPENMP_LIBRARY, "-Wl,--pop-state"} + options.linker +
            Words{"-L", libraries, "-lkernport-cuda", "-Xlinker", "-rpath", "-Xlinker", libraries, "-o", output});
}

void translate_each(Toolchain& tools) {
  const Options& options = tools.options;
  Words sources = options.inputs;
  std::erase_if(sources, [&](const std::string& input) { return options.language_of(input) == Language::Object; });
  if (sources.size() > 1 && !options.output.empty())
    throw std::runtime_error("-o names one file, but there are several to write");
  for (const std::string& source : sources) {
    if (options.goal == Goal::Objects)
      compile(tools, source, output_for(options, fs::path(source).stem().concat(".o")));
    if (options.goal != Goal::Objects) preprocess(tools, source, options.output);
  }
}

void combine(Toolchain& tools) {
  const Options& options = tools.options;
  Words objects = options.inputs;
  for (std::string& input : objects) {
    if (options.language_of(input) == Language::Object) continue;
    const std::string object = tools.temporary(fs::path(input).stem().concat(".o"));
    compile(tools, std::exchange(input, object), object);
  }
  if (options.goal == Goal::DeviceLink) {
    link_device_code(tools, objects + named_archives(options.linker), output_for(options, "a_dlink.o"), true);
  } else if (options.goal == Goal::Archive) {
    const std::string archive = tools.temporary("library.a");
    tools.run(Words{KERNPORT_LLVM_BIN_DIR "/llvm-ar", "qcsL", archive} + objects);
    if (!options.is_dry_run) harness::write_file(output_for(options, "a.a"), harness::read_file(archive));
  } else {
    link(tools, objects, output_for(options, "a.out"));
    if (options.goal == Goal::Run) tools.run(Words{fs::absolute(output_for(options, "a.out"))} + options.run_arguments);
  }
}

void build(const Options& options) {
  if (options.goal == Goal::Version || options.goal == Goal::Help) {
    std::cout << (options.goal == Goal::Version ? kVersion : kHelp);
    return;
  }
  check_inputs(options);
  Toolchain tools(options);
  const bool is_per_file =
      options.goal == Goal::Objects || options.goal == Goal::Preprocess || options.goal == Goal::Dependencies;
  is_per_file ? translate_each(tools) : combine(tools);
}

}  // namespace
}  // namespace kernport::nvcc

int main(int argc, char** argv) {
  return kernport::run_translator("kernport-nvcc", [&] {
    try {
      kernport::nvcc::build(kernport::nvcc::parse_options({argv + 1, argv + argc}));
      return 0;
    } catch (const kernport::nvcc::ToolFailure& failure) {
      return failure.status;
    }
  });
}
