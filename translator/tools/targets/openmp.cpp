#include <algorithm>
#include <iostream>

#include "rewriters/openmp/rewriter.h"
#include "translator/frontend/opencl_reader.h"
#include "translator/ir/print.h"
#include "translator/tools/output_files.h"
#include "translator/tools/targets/targets.h"

namespace kernport {
namespace {

namespace fs = std::filesystem;

/// The header's name is implied, and `K.h` beside `K.cl` is often the user's own.
void protect_users_files(const fs::path& input, const fs::path& source, const fs::path& header) {
  if (source == header) throw std::runtime_error("the output cannot end in .h: that is the name of its header");
  if (fs::exists(source) && fs::equivalent(input, source))
    throw std::runtime_error("the output would replace the input");
  if (fs::is_regular_file(header) && !openmp::is_generated(read_file(header))) {
    throw std::runtime_error("the header would replace '" + header.string() +
                             "', which Kernport did not write; choose another name for the output");
  }
}

openmp::LibraryOptions library_options(const TranslateRequest& request) {
  openmp::LibraryOptions options{
      .source_name = fs::path(request.input).filename(),
      .stem = fs::path(request.output.empty() ? request.input : request.output).stem(),
      .code = {request.lowering == "simd" ? openmp::Lowering::Simd : openmp::Lowering::Serial, request.vector_bits}};
  if (!request.local_size.empty()) {
    auto& size = options.local_size.emplace(std::array<size_t, 3>{1, 1, 1});
    std::ranges::copy(request.local_size, size.begin());
    if (size[0] * size[1] * size[2] > kMaxGroupSize) {
      throw std::runtime_error("--local-size: a group has at most " + std::to_string(kMaxGroupSize) + " work-items");
    }
  }
  if (request.print_ir) {
    options.code.observer = [](std::string_view step, const ir::Function& kernel) {
      std::cout << "// After " << step << "\n" << to_string(kernel) << "\n";
    };
  }
  return options;
}

}  // namespace

void translate_opencl_to_openmp(const TranslateRequest& request) {
  const SourceUnit unit{request.input, read_file(request.input), request.build_options};
  std::string warnings;
  ir::Module module = read_opencl({&unit, 1}, warnings);
  std::cerr << warnings;
  if (module.functions.empty()) throw SourceError({intern(request.input), 1, 1}, "there is no kernel in this file");
  const openmp::Library library = openmp::write_library(std::move(module), library_options(request));
  if (!request.output.empty()) {
    const fs::path header = fs::path(request.output).replace_extension(".h");
    protect_users_files(request.input, request.output, header);
    write_all({{header, format_cpp(library.header)}, {request.output, format_cpp(library.source)}});
  }
  if (request.explain) std::cout << library.explanation;
}

}  // namespace kernport
