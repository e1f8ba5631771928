#include "runtime-shim/opencl/cpu/program.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "runtime-shim/opencl/compiler/client.h"
#include "runtime-shim/opencl/cpu/checker.h"
#include "runtime-shim/opencl/cpu/threads.h"

namespace kernport::opencl {
namespace {

// A kernel gets this many versions for particular local sizes, and then general ones.
constexpr size_t kMaxSizedVersions = 4;
constexpr float kBriefSeconds = 200e-6F;

/// The program's `global` variables, which all versions of all its kernels share.
class Globals {
 public:
  void initialize_once(const std::shared_ptr<const LoadedCode>& loaded) {
    std::call_once(once_, [&] {
      const KernelCode& code = loaded->code();
      if (code.globals_bytes == 0) return;
      blocks_.resize(code.globals_bytes / sizeof(Block) + 1);
      code.initialize_globals(data());
      initializer_ = loaded;
    });
  }
  char* data() { return reinterpret_cast<char*>(blocks_.data()); }

 private:
  std::once_flag once_;
  std::vector<Block> blocks_;
  std::shared_ptr<const LoadedCode> initializer_;  // the variables may point to its constants
};

struct Version {
  Version(const CodeRequest& request, const std::string& machine, std::shared_ptr<Globals> globals)
      : offered(request.facts),
        is_checked(request.lowering == "check"),
        loaded(std::make_shared<LoadedCode>(request, machine)),
        globals(std::move(globals)) {
    this->globals->initialize_once(loaded);
  }

  /// Whether it is right for a launch, and compiling it again with the facts that are `on_offer` would gain nothing.
  bool serves(const Facts& observed, const Facts& on_offer) const {
    return satisfies(observed, loaded->code().assumes) && offered.disjoint >= on_offer.disjoint &&
           offered.narrow >= on_offer.narrow && (offered.local[0] != 0 || on_offer.local[0] == 0);
  }

  const Facts offered;
  const bool is_checked;
  const std::shared_ptr<const LoadedCode> loaded;
  const std::shared_ptr<Globals> globals;
  std::atomic<float> seconds_per_item = 1;  // at the last launch
};

std::string setting(const char* name, const char* fallback) {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? fallback : value;
}

std::string lowering_of(const LinkedProgram& program) {
  const bool has_debug_option =
      std::ranges::any_of(program.units, [](const Unit& unit) { return std::ranges::count(unit.options, "-g") != 0; });
  std::string lowering = setting("KERNPORT_LOWERING", has_debug_option ? "debug" : "simd");
  if (lowering != "simd" && lowering != "serial" && lowering != "debug" && lowering != "check") {
    throw ApiError{CL_OUT_OF_RESOURCES,
                   "KERNPORT_LOWERING is '" + lowering + "', but must be 'simd', 'serial', 'debug' or 'check'"};
  }
  return lowering;
}

class CpuProgram : public DeviceProgram {
 public:
  CpuProgram(std::shared_ptr<const LinkedProgram> program, std::string machine)
      : program_(std::move(program)), machine_(std::move(machine)), kernels_(program_->kernels.size()) {}

  Work prepare(size_t kernel, std::shared_ptr<const Dispatch> dispatch) override {
    Facts facts = observe(dispatch->range, dispatch->buffers.data(), dispatch->buffers.size());
    if (dispatch->has_unknown_buffers) facts.disjoint = facts.narrow = false;
    facts.narrow &= dispatch->largest_shared_bytes <= kNarrow;
    std::shared_ptr<Version> version = version_for(kernel, facts);

    if (version->is_checked) {
      const bool knows_all_memory =
          !dispatch->has_unknown_buffers && dispatch->largest_shared_bytes == 0 && program_->global_variable_bytes == 0;
      return {[=, program = program_] {
        report_faults(run_checked(version->loaded->code(), program->kernels[kernel], *dispatch,
                                  version->globals->data(), knows_all_memory));
      }};
    }

    const size_t* global = dispatch->range.global;
    const float items = static_cast<float>(global[0]) * static_cast<float>(global[1]) * static_cast<float>(global[2]);
    const bool is_brief = items * version->seconds_per_item.load(std::memory_order_relaxed) < kBriefSeconds;
    return {[version = std::move(version), dispatch = std::move(dispatch), items, prints = program_->prints] {
              const auto start = std::chrono::steady_clock::now();
              if (!run_in_parallel(version->loaded->code(),
                                   {dispatch->range, dispatch->arguments.data(), version->globals->data()})) {
                throw ApiError{CL_OUT_OF_RESOURCES, "no memory is left for a kernel's private and local variables"};
              }
              const std::chrono::duration<float> elapsed = std::chrono::steady_clock::now() - start;
              version->seconds_per_item.store(elapsed.count() / items, std::memory_order_relaxed);
              if (prints) std::fflush(stdout);
            },
            is_brief};
  }

 private:
  struct Versions {
    std::mutex mutex;  // held while compiling, so that threads that race compile once
    std::vector<std::shared_ptr<Version>> list;
    size_t sized_count = 0;
  };

  std::shared_ptr<Version> version_for(size_t kernel, const Facts& observed) {
    Versions& versions = kernels_[kernel];
    const std::lock_guard lock(versions.mutex);
    Facts on_offer = observed;
    if (versions.sized_count == kMaxSizedVersions) std::ranges::fill(on_offer.local, 0);
    for (const auto& version : versions.list) {
      if (version->serves(observed, on_offer)) return version;
    }

    const CodeRequest request{program_->units, program_->kernels[kernel].name, on_offer, lowering_of(*program_),
                              setting("KERNPORT_CPU", "native")};
    auto version = std::make_shared<Version>(request, machine_, globals_);
    // Versions that assume a local size come first: they are the faster ones.
    const bool is_sized = version->loaded->code().assumes.local[0] != 0;
    versions.sized_count += is_sized;
    versions.list.insert(is_sized ? versions.list.begin() : versions.list.end(), version);
    return version;
  }

  const std::shared_ptr<const LinkedProgram> program_;
  const std::string machine_;
  const std::shared_ptr<Globals> globals_ = std::make_shared<Globals>();
  std::vector<Versions> kernels_;
};

}  // namespace

std::unique_ptr<DeviceProgram> load_on_cpu(std::shared_ptr<const LinkedProgram> program, std::string machine) {
  return std::make_unique<CpuProgram>(std::move(program), std::move(machine));
}

}  // namespace kernport::opencl
