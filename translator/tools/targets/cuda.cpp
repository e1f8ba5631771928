#include "rewriters/cuda/program_text.h"
#include "translator/tools/output_files.h"
#include "translator/tools/port/port.h"
#include "translator/tools/targets/targets.h"

namespace kernport {
namespace {

port::Project project_of(const TranslateRequest& request) {
  if (request.explain || request.print_ir || !request.local_size.empty() || request.lowering != "simd") {
    throw std::runtime_error(
        "--explain, --print-ir, --local-size and --lowering are for OpenCL C, which -o NAME.cl writes");
  }
  return port::read_project(request.input, request.build_options, request.output);
}

void write_folder(const TranslateRequest& request, port::Target target) {
  const port::Path ending = port::Path(request.output).extension();
  if (ending == ".cl" || ending == ".cpp") {
    throw std::runtime_error("a CUDA file becomes several files, so -o names a folder, not '" + request.output + "'");
  }
  port::port_project(project_of(request), target, request.output);
}

}  // namespace

void translate_cuda_to_opencl(const TranslateRequest& request) {
  if (!request.output.ends_with(".cl")) return write_folder(request, port::Target::Opencl);
  const port::Project project = project_of(request);
  write_all({{request.output, cuda::program_text(port::require_device_code(project).front().program)}});
}

void translate_cuda_to_openmp(const TranslateRequest& request) { write_folder(request, port::Target::Openmp); }

}  // namespace kernport
