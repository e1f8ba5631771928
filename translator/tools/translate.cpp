// The program behind `kernport translate`.
#include <CLI/CLI.hpp>
#include <iostream>

#include "kernport/abi.h"
#include "translator/tools/run_translator.h"
#include "translator/tools/targets/targets.h"

namespace kernport {
namespace {

namespace fs = std::filesystem;

struct Target {
  std::string_view language;
  std::string_view name;
  void (*translate)(const TranslateRequest&);
};

constexpr Target kTargets[] = {
    {"OpenCL C", "openmp", translate_opencl_to_openmp},
    {"OpenCL C", "hsa", translate_opencl_to_hsa},
    {"CUDA", "opencl", translate_cuda_to_opencl},
    {"CUDA", "openmp", translate_cuda_to_openmp},
    {"CUDA", "hsa", translate_cuda_to_hsa},
};

const Target& find_target(const fs::path& input, const std::string& name) {
  const std::string language = input.extension() == ".cu" ? "CUDA" : "OpenCL C";
  std::string choices;
  for (const Target& target : kTargets) {
    if (target.language != language) continue;
    if (target.name == name) return target;
    choices += (choices.empty() ? "" : " or ") + std::string(target.name);
  }
  throw CLI::ValidationError("--to", language + " translates to " + choices + ", not to '" + name + "'");
}

int run(int argc, char** argv) {
  TranslateRequest request;
  std::string target;
  std::vector<std::string> words;
  // These go to Clang in their order, and are spelled as no option parser would have them.
  for (int i = 1; i < argc; ++i) {
    const std::string_view word = argv[i];
    const bool takes_value = word.starts_with("-I") || word.starts_with("-D") || word.starts_with("-U");
    const bool is_build_option =
        takes_value || word.starts_with("-cl-") || word.starts_with("-std=") || word.starts_with("-W") || word == "-w";
    (is_build_option ? request.build_options : words).emplace_back(word);
    if (takes_value && word.size() == 2 && i + 1 < argc) request.build_options.emplace_back(argv[++i]);
  }
  std::ranges::reverse(words);

  CLI::App app("Translates OpenCL C to C++ with OpenMP or to HSA, and CUDA to OpenCL or to OpenMP.",
               "kernport translate");
  app.footer(
      "Build options are those of clBuildProgram: -I DIR, -D NAME[=VALUE], -w, -Werror and -cl-*.\n\n"
      "Example:\n  kernport translate blur.cl --to openmp -o blur.cpp -D RADIUS=2 --local-size 16,16");
  app.add_option("file", request.input, "The OpenCL C source, or a .cu file")->required();
  app.add_option("--to", target, "What to write: openmp or hsa; for CUDA, opencl or openmp")->required();
  app.add_option("-o,--output", request.output,
                 "The C++ file. Its header goes beside it, with the ending .h. For CUDA, a folder");
  app.add_option("--local-size", request.local_size, "The likeliest local size, as X[,Y[,Z]]. Others still work")
      ->delimiter(',')
      ->expected(1, 3)
      ->allow_extra_args(false)
      ->check(CLI::Range(size_t{1}, kMaxGroupSize));
  app.add_option("--vector-bits", request.vector_bits,
                 "The vector width to tune for: 256 for AVX2. Any CPU runs either")
      ->check(CLI::IsMember({256, 512}))
      ->capture_default_str();
  app.add_option("--lowering", request.lowering, "'serial' keeps each kernel as written")
      ->check(CLI::IsMember({"simd", "serial"}));
  app.add_flag("--explain", request.explain, "Say what was vectorised, what was not, and why");
  app.add_flag("--print-ir", request.print_ir, "Print each kernel after each step of the SIMD lowering");
  CLI::Option* gpu = app.add_option("--gpu", request.gpu, "For --to hsa: the GPU, such as gfx1030");
  app.add_option("--wave-size", request.wave_size)->check(CLI::IsMember({32, 64}))->needs(gpu);
  app.add_option("--max-group-size", request.max_group_size, "Smaller groups may use more registers")
      ->check(CLI::Range(1U, request.max_group_size))
      ->needs(gpu);
  app.add_option("--emit", request.emit, "Write the code as text")->check(CLI::IsMember({"asm", "llvm"}))->needs(gpu);
  app.add_flag("--json", request.json, "Explain in JSON")->needs(gpu, "--explain");
  try {
    app.parse(words);
    if (*gpu && target != "hsa") throw CLI::ValidationError("--gpu", "it applies only to --to hsa");
    if (request.output.empty() && request.emit.empty() && !request.explain && !request.print_ir)
      throw CLI::RequiredError("--output");
    find_target(request.input, target).translate(request);
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
}

}  // namespace
}  // namespace kernport

int main(int argc, char** argv) {
  return kernport::run_translator("kernport", [&] { return kernport::run(argc, argv); });
}
