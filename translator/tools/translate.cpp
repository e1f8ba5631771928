// The program behind `kernport translate`.
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/thread.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "rewriters/openmp/rewriter.h"
#include "translator/frontend/opencl_reader.h"
#include "translator/ir/print.h"
#include "translator/tools/output_files.h"

namespace kernport {
namespace {

namespace fs = std::filesystem;

/// Passes recurse over expressions and statements, which machine-written kernels nest deeply.
constexpr unsigned kStackBytes = 1U << 30;

struct Request {
  std::string input;
  std::string output;
  std::vector<std::string> build_options;
  std::vector<size_t> local_size;
  std::string lowering = "simd";
  bool explain = false;
  bool print_ir = false;
};

std::string read_file(const fs::path& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  if (!buffer) throw std::runtime_error("cannot read '" + path.string() + "': " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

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

openmp::LibraryOptions library_options(const Request& request) {
  openmp::LibraryOptions options{
      .source_name = fs::path(request.input).filename(),
      .stem = fs::path(request.output.empty() ? request.input : request.output).stem(),
      .lowering = request.lowering == "simd" ? openmp::Lowering::Simd : openmp::Lowering::Serial};
  if (!request.local_size.empty()) {
    auto& size = options.local_size.emplace(std::array<size_t, 3>{1, 1, 1});
    std::ranges::copy(request.local_size, size.begin());
    if (size[0] * size[1] * size[2] > kMaxGroupSize) {
      throw std::runtime_error("--local-size: a group has at most " + std::to_string(kMaxGroupSize) + " work-items");
    }
  }
  if (request.print_ir) {
    options.observer = [](std::string_view step, const ir::Function& kernel) {
      std::cout << "// After " << step << "\n" << to_string(kernel) << "\n";
    };
  }
  return options;
}

void translate(const Request& request) {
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

int run(int argc, char** argv) {
  Request request;
  std::vector<std::string> words;
  // These go to Clang in their order, and are spelled as no option parser would have them.
  for (int i = 1; i < argc; ++i) {
    const std::string_view word = argv[i];
    const bool takes_value = word.starts_with("-I") || word.starts_with("-D") || word.starts_with("-U");
    const bool is_build_option = takes_value || word.starts_with("-cl-") || word.starts_with("-W") || word == "-w";
    (is_build_option ? request.build_options : words).emplace_back(word);
    if (takes_value && word.size() == 2 && i + 1 < argc) request.build_options.emplace_back(argv[++i]);
  }
  std::ranges::reverse(words);

  CLI::App app("Translates OpenCL C to C++ with OpenMP threads and SIMD.", "kernport translate");
  app.footer(
      "Build options are those of clBuildProgram: -I DIR, -D NAME[=VALUE], -w, -Werror and -cl-*.\n\n"
      "Example:\n  kernport translate blur.cl --to openmp -o blur.cpp -D RADIUS=2 --local-size 16,16");
  app.add_option("file", request.input, "The OpenCL C source")->required();
  app.add_option("--to", "What to write")->required()->check(CLI::IsMember({"openmp"}));
  app.add_option("-o,--output", request.output, "The C++ file. Its header goes beside it, with the ending .h");
  app.add_option("--local-size", request.local_size, "The likeliest local size, as X[,Y[,Z]]. Others still work")
      ->delimiter(',')
      ->expected(1, 3)
      ->allow_extra_args(false)
      ->check(CLI::Range(size_t{1}, kMaxGroupSize));
  app.add_option("--lowering", request.lowering, "'serial' keeps each kernel as written")
      ->check(CLI::IsMember({"simd", "serial"}));
  app.add_flag("--explain", request.explain, "Say what was vectorised, what was not, and why");
  app.add_flag("--print-ir", request.print_ir, "Print each kernel after each step of the SIMD lowering");
  try {
    app.parse(words);
    if (request.output.empty() && !request.explain && !request.print_ir) throw CLI::RequiredError("--output");
    translate(request);
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const SourceError& error) {
    std::cerr << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "kernport: error: " << error.what() << '\n';
  }
  return 1;
}

}  // namespace
}  // namespace kernport

int main(int argc, char** argv) {
  int status = 0;
  llvm::thread(std::optional(kernport::kStackBytes), [&] { status = kernport::run(argc, argv); }).join();
  return status;
}
