#include "harness/backends/cuda_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "harness/backends/worker_session.h"

namespace kernport::harness {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Runs a command of the build in `folder`.
using RunTool = std::function<void(const Words& command, const Path& folder)>;
/// Builds `source` into `program`, whose folder can take other files.
using Build = std::function<void(const RunTool& run, const Path& source, const Path& program)>;

void build_for_opencl(const RunTool& run, const Path& source, const Path& program) {
  // Intel's driver does not load beside the system's libstdc++.
  run({install_prefix() / "bin/kernport-nvcc", "-O2", "-Xcompiler", "-static-libstdc++", source, "-o", program}, {});
}

void build_natively(const RunTool& run, const Path& source, const Path& program) {
  run({"nvcc", "-O2", "-arch=native", "--extended-lambda", source, "-o", program}, {});
}

Build build_ahead_of_time(const std::string& compiler) {
  return [compiler](const RunTool& run, const Path& source, const Path& program) {
    const Path prefix = install_prefix();
    const Path ported = program.parent_path() / "ported";
    run({prefix / "bin/kernport", "translate", source, "--to", "openmp", "-o", ported}, {});
    Words command = {compiler,
                     "-std=c++17",
                     "-O3",
                     "-march=native",
                     "-fopenmp-simd",
                     "-fno-math-errno",
                     "-fno-trapping-math",
                     "-ffp-contract=off",
                     "-isystem",
                     prefix / "include",
                     "-isystem",
                     prefix / "include/cuda",
                     "-o",
                     program};
    for (auto entry = fs::recursive_directory_iterator(ported); entry != fs::end(entry); ++entry) {
      if (entry->path() == ported / "kernport") entry.disable_recursion_pending();
      if (entry->path().extension() == ".cpp") command.push_back(entry->path());
    }
    command.insert(command.end(),
                   {prefix / "lib/libkernport-cuda-openmp.so", "-Xlinker", "-rpath", "-Xlinker", prefix / "lib"});
    run(command, ported);
  };
}

/// Builds the program, and has `runner` run it as it would any other.
class CudaSession : public Session {
 public:
  CudaSession(const SessionContext& context, const Backend& runner, Build build, const std::string& device)
      : source_(context.workload.folder / context.workload.program.front()),
        workload_(context.workload),
        context_{workload_, context.inputs, context.outputs, context.time_limit},
        build_(std::move(build)) {
    workload_.program.front() = folder_.path() / "program";
    if (!device.empty()) workload_.program.insert(workload_.program.begin(), {"env", "KERNPORT_DEVICE=" + device});
    running_ = runner.open(context_);
  }

  double build() override {
    if (!fs::exists(source_)) throw Failure(Outcome::CaseError, "there is no file " + source_.string());
    const Clock::time_point start = Clock::now();
    build_([&](const Words& command, const Path& folder) { run_tool(command, folder, context_.time_limit); },
           fs::absolute(source_), folder_.path() / "program");
    return Seconds(Clock::now() - start).count();
  }

  double first_run() override { return running_->first_run(); }
  double run_again(size_t runs) override { return running_->run_again(runs); }
  std::string output() const override { return running_->output(); }
  std::string log() const override { return running_->log(); }

 private:
  TemporaryFolder folder_;
  Path source_;
  Workload workload_;
  SessionContext context_;
  Build build_;
  std::unique_ptr<Session> running_;
};

class CudaBackend : public Backend {
 public:
  using Pointer = std::shared_ptr<const Backend>;

  /// `for_others` takes the cases that are not CUDA, and may be null.
  CudaBackend(BackendInfo info, Pointer for_others, Pointer runner, Build build)
      : Backend(std::move(info)),
        for_others_(std::move(for_others)),
        runner_(std::move(runner)),
        build_(std::move(build)) {}

  std::unique_ptr<Session> open(const SessionContext& context) const override {
    const Words& program = context.workload.program;
    if (!program.empty() && program.front().ends_with(".cu")) {
      return std::make_unique<CudaSession>(context, *runner_, build_, info().is_kernport ? "" : info().device.platform);
    }
    if (!for_others_) throw Failure(Outcome::Unsupported, "it runs only CUDA programs");
    return for_others_->open(context);
  }

 private:
  Pointer for_others_;
  Pointer runner_;
  Build build_;
};

/// The first GPU that nvcc's programs would run on.
std::optional<Device> nvidia_gpu() {
  if (!is_installed("nvcc") || !is_installed("nvidia-smi")) return std::nullopt;
  Process query({{"nvidia-smi", "--query-gpu=driver_version,name", "--format=csv,noheader"}});
  const std::optional<Exit> exit = query.wait(Seconds(60));
  const std::string line = query.output().substr(0, query.output().find('\n'));
  const size_t comma = line.find(", ");
  if (!exit || !exit->succeeded() || comma == std::string::npos) return std::nullopt;
  return Device{"CUDA", line.substr(comma + 2), line.substr(0, comma)};
}

}  // namespace

Backends with_cuda_programs(const Backends& backends) {
  const auto driver =
      std::ranges::find_if(backends, [](const auto& backend) { return backend->info().name == "kernport"; });
  if (driver == backends.end()) return backends;
  Backends result;
  for (const auto& backend : backends) {
    const BackendInfo& info = backend->info();
    if (info.name == "kernport-gcc" || info.name == "kernport-clang") {
      const char* compiler =
          info.name == "kernport-gcc" ? "g++" : (is_installed("clang++-22") ? "clang++-22" : "clang++");
      result.push_back(std::make_shared<CudaBackend>(info, backend, *driver, build_ahead_of_time(compiler)));
    } else {
      result.push_back(std::make_shared<CudaBackend>(info, backend, backend, build_for_opencl));
    }
  }
  if (const std::optional<Device> gpu = nvidia_gpu()) {
    result.push_back(std::make_shared<CudaBackend>(BackendInfo{"nvcc", *gpu}, nullptr, *driver, build_natively));
  }
  return result;
}

}  // namespace kernport::harness
