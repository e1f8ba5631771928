#include "harness/backends/ahead_of_time.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "harness/backends/worker_session.h"
#include "kernport/abi.h"

namespace kernport::harness {
namespace {

constexpr std::string_view kCaller = R"(#include "kernels.cpp"
#include "kernport/launch.h"

extern "C" const char* kernport_case_launch(const char* name, const kernport::Range* range, void* const* arguments,
                                            const kernport::BufferSpan* buffers, kernport::size_t buffer_count) {
  for (const kernport::KernelEntry* kernel = kernport_kernels_kernels; kernel->name != nullptr; ++kernel) {
    if (*name == 0 && kernel[1].name != nullptr) return "name one of the kernels";
    if (*name != 0 && __builtin_strcmp(name, kernel->name) != 0) continue;
    const kernport::Status status = kernport::launch(*kernel, *range, arguments, buffers, buffer_count);
    if (status == kernport::Status::Ok) return nullptr;
    return status == kernport::Status::BadRange ? "it cannot take this local size" : "there is not enough memory";
  }
  return "the source has no such kernel";
}
)";

class AheadOfTimeSession : public LibrarySession {
 public:
  AheadOfTimeSession(const SessionContext& context, std::string compiler)
      : LibrarySession(context), compiler_(std::move(compiler)) {}

 private:
  void compile(const Path& library) override {
    const Path folder = library.parent_path();
    translate(folder / "kernels.cpp");
    write_file(folder / "caller.cpp", kCaller);
    run_tool({compiler_, "-std=c++17", "-O3", "-march=native",
#ifdef __x86_64__
              "-mprefer-vector-width=512",
#endif
              "-fopenmp", "-fno-math-errno", "-fno-trapping-math", "-ffp-contract=off", "-DKERNPORT_SLEEF", "-I",
              install_prefix() / "include", "-shared", "-fPIC", "caller.cpp", "-o", library, "-lsleef"},
             folder, context_.time_limit);
  }

  void translate(const Path& output) const {
    const Workload& workload = context_.workload;
    std::vector<std::string> command = {
        install_prefix() / "bin/kernport", "translate", job_.source, "--to", "openmp", "-o", output, "-I", "."};
    // A driver gets the options as one string, so one entry may hold several words.
    std::istringstream words(fmt::to_string(fmt::join(workload.options, " ")));
    command.insert(command.end(), std::istream_iterator<std::string>(words), {});

    std::vector<size_t> local = workload.launches.front().local;
    const auto has_it = [&](const KernelLaunch& launch) { return launch.local == local; };
    if (!local.empty() && std::ranges::all_of(workload.launches, has_it)) {
      local.resize(3, 1);
      command.insert(command.end(), {"--local-size", fmt::to_string(fmt::join(local, ","))});
    }
    run_tool(command, workload.source.parent_path(), context_.time_limit);
  }

  std::string compiler_;
};

class AheadOfTimeBackend : public Backend {
 public:
  AheadOfTimeBackend(BackendInfo info, std::string compiler)
      : Backend(std::move(info)), compiler_(std::move(compiler)) {}

  std::unique_ptr<Session> open(const SessionContext& context) const override {
    if (!context.workload.program.empty()) throw Failure(Outcome::Unsupported, "a whole program needs a driver");
    for (const KernelLaunch& launch : context.workload.launches) {
      if (launch.group_size() <= kMaxGroupSize) continue;
      throw Failure(Outcome::Unsupported, fmt::format("a group can have at most {} work-items here", kMaxGroupSize));
    }
    return std::make_unique<AheadOfTimeSession>(context, compiler_);
  }

 private:
  std::string compiler_;
};

}  // namespace

std::shared_ptr<const Backend> make_ahead_of_time_backend(BackendInfo info, std::string compiler) {
  return std::make_shared<AheadOfTimeBackend>(std::move(info), std::move(compiler));
}

}  // namespace kernport::harness
