#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>

#include "harness/worker/engine.h"
#include "kernport/launch.h"

namespace kernport::harness {
namespace {

/// Returns null, or why the case cannot run.
using LaunchFunction = const char*(const char* kernel, const Range* range, void* const* arguments,
                                   const BufferSpan* buffers, size_t buffer_count);

class LibraryEngine : public Engine {
 public:
  explicit LibraryEngine(const Job& job) : job_(job) {
    constexpr size_t kAlignment = 128;
    for (const JobBuffer& buffer : job.buffers) {
      buffers_.push_back(std::aligned_alloc(kAlignment, (buffer.bytes / kAlignment + 1) * kAlignment));
      if (buffers_.back() == nullptr) throw Failure(Outcome::Unsupported, "there is not enough memory");
    }
    for (const KernelLaunch& launch : job.launches) calls_.push_back(make_call(launch));
  }
  ~LibraryEngine() override { std::ranges::for_each(buffers_, std::free); }

  void build() override {
    void* library = dlopen(job_.library.c_str(), RTLD_NOW);
    if (library != nullptr) launch_ = reinterpret_cast<LaunchFunction*>(dlsym(library, "kernport_case_launch"));
    if (launch_ == nullptr) throw Failure(Outcome::BuildError, "the compiled code does not load", dlerror());
  }

  void write(size_t buffer, const std::byte* data) override {
    std::memcpy(buffers_[buffer], data, job_.buffers[buffer].bytes);
  }

  void read(size_t buffer, size_t offset, std::span<std::byte> data) override {
    std::memcpy(data.data(), static_cast<std::byte*>(buffers_[buffer]) + offset, data.size());
  }

  void run() override {
    for (const Call& call : calls_) {
      const char* refusal =
          launch_(call.kernel, &call.range, call.arguments.data(), call.spans.data(), call.spans.size());
      if (refusal != nullptr) throw Failure(Outcome::CaseError, std::string(call.kernel) + ": " + refusal);
    }
  }

 private:
  struct Call {
    const char* kernel;
    Range range;
    std::vector<void*> arguments;
    std::vector<BufferSpan> spans;
  };

  Call make_call(const KernelLaunch& launch) {
    Call call{launch.kernel.c_str(), {static_cast<unsigned>(launch.global.size())}};
    std::ranges::copy(launch.global, call.range.global);
    std::ranges::copy(launch.local, call.range.local);
    std::ranges::copy(launch.offset, call.range.offset);
    if (launch.local.empty()) call.range.local[0] = 0;
    for (const Argument& argument : launch.arguments) {
      call.arguments.push_back(const_cast<void*>(address_of(argument)));
      if (argument.kind != Argument::Kind::Buffer) continue;
      call.spans.push_back({buffers_[argument.number], job_.buffers[argument.number].bytes, /*read_only=*/false});
    }
    return call;
  }

  const void* address_of(const Argument& argument) const {
    static void* const null = nullptr;
    switch (argument.kind) {
      case Argument::Kind::Buffer: return &buffers_[argument.number];
      case Argument::Kind::Null: return &null;
      case Argument::Kind::Local: return &argument.number;
      case Argument::Kind::Value: break;
    }
    return argument.value.data();
  }

  const Job& job_;
  std::vector<void*> buffers_;
  std::vector<Call> calls_;
  LaunchFunction* launch_ = nullptr;
};

}  // namespace

std::unique_ptr<Engine> make_library_engine(const Job& job) { return std::make_unique<LibraryEngine>(job); }

}  // namespace kernport::harness
