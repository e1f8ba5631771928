#include <filesystem>
#include <iostream>

#include "rewriters/hsa/code_object.h"
#include "rewriters/hsa/rewriter.h"
#include "translator/tools/output_files.h"
#include "translator/tools/port/port.h"
#include "translator/tools/targets/targets.h"

namespace kernport {
namespace {

void translate(const SourceUnit& unit, const TranslateRequest& request) {
  namespace fs = std::filesystem;
  if (request.gpu.empty()) throw std::runtime_error("--to hsa needs --gpu, as in --gpu gfx1030");
  if (!request.local_size.empty() || request.print_ir)
    throw std::runtime_error("--local-size and --print-ir do not apply to --to hsa");
  if (fs::exists(request.output) && fs::equivalent(request.input, request.output))
    throw std::runtime_error("the output would replace the input");

  using hsa::Listing;
  const Listing listing = request.emit == "asm"    ? Listing::Assembly
                          : request.emit == "llvm" ? Listing::Llvm
                                                   : Listing::None;
  std::string warnings;
  const hsa::Output output =
      hsa::compile({&unit, 1}, {request.gpu, request.wave_size, request.max_group_size}, warnings, listing);
  std::cerr << warnings;
  if (hsa::read_metadata(output.code_object).kernels.empty()) {
    throw SourceError({intern(request.input), 1, 1}, "there is no kernel in this file");
  }
  if (request.output.empty()) {
    std::cout << output.listing;
  } else {
    write_all({{request.output, listing == Listing::None ? output.code_object : output.listing}});
  }
  if (request.explain) std::cout << (request.json ? hsa::explain_as_json(output) : hsa::explain_as_text(output));
}

}  // namespace

void translate_opencl_to_hsa(const TranslateRequest& request) {
  translate({request.input, read_file(request.input), request.build_options}, request);
}

void translate_cuda_to_hsa(const TranslateRequest& request) {
  const port::Project project = port::read_project(request.input, request.build_options, request.output);
  // Messages from here on are about the OpenCL C, so it has a name of its own.
  translate({request.input + ".cl",
             port::require_device_code(project).front().program.source,
             {"-w", "-cl-std=CL3.0", "-cl-fp32-correctly-rounded-divide-sqrt"}},
            request);
}

}  // namespace kernport
