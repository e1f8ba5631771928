// The program behind `kernport port`.
#include <CLI/CLI.hpp>
#include <iostream>

#include "translator/tools/port/assess.h"
#include "translator/tools/port/port.h"
#include "translator/tools/run_translator.h"

namespace kernport::port {
namespace {

int run(int argc, char** argv) {
  std::string input;
  std::string output;
  std::string target = "opencl";
  bool only_assess = false;
  bool as_json = false;
  nvcc::Words flags;

  CLI::App app("Ports a CUDA project to plain C++ and OpenCL C. The input is not changed.", "kernport port");
  app.footer(
      "Examples:\n  kernport port src -o ported -D BLOCK=256 -- -std=c++20 --use_fast_math\n  kernport port "
      "build/compile_commands.json --assess");
  app.add_option("input", input, "A folder, a .cu file or a compile_commands.json")->required();
  app.add_option("flags", flags, "After --, any of nvcc's options");
  CLI::Option* assess_flag =
      app.add_flag("--assess", only_assess, "Write nothing; list all that stands in the way of a port");
  app.add_flag("--json", as_json, "Print that list as JSON")->needs(assess_flag);
  app.add_option("-o,--output", output, "The folder to write");
  app.add_option("--to", target, "'openmp' also turns the kernels into C++, and then needs no OpenCL")
      ->check(CLI::IsMember({"opencl", "openmp"}));
  for (const auto& [name, help] :
       {std::pair{"-I", "A folder of headers"}, {"-D", "A macro to define"}, {"-U", "A macro to undefine"}}) {
    app.add_option_function<nvcc::Words>(
           name,
           [&flags, name = name](const nvcc::Words& values) {
             for (const std::string& value : values) flags.insert(flags.end(), {name, value});
           },
           help)
        ->allow_extra_args(false);
  }
  try {
    app.parse(argc, argv);
    if (output.empty() && !only_assess) throw CLI::RequiredError("--output");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  const Project project = read_project(input, flags, output);
  if (!only_assess) {
    port_project(project, target == "opencl" ? Target::Opencl : Target::Openmp, output);
    return 0;
  }
  const Assessment assessment = assess(project);
  std::cout << (as_json ? to_json(assessment) : to_text(assessment));
  return assessment.obstacles.empty() ? 0 : 1;
}

}  // namespace
}  // namespace kernport::port

int main(int argc, char** argv) {
  return kernport::run_translator("kernport", [&] { return kernport::port::run(argc, argv); });
}
