// Chooses the version of a kernel that fits a launch, and runs it on OpenMP threads.
#pragma once

#include "kernport/abi.h"

namespace kernport {

/// The memory behind one buffer argument.
struct BufferSpan {
  const void* start;
  size_t bytes;
  bool read_only;  // the parameter points to const or constant memory
};

/// A kernel as ahead-of-time output holds it. Each version assumes no more than the one before.
struct KernelEntry {
  const char* name;
  const KernelCode* versions;
  size_t version_count;
  char* (*globals)();  // null if the program has no `global` variables
};

enum class Status {
  Ok,
  BadRange,  // not 1 to 3 dimensions, too large a group, or not the size that the kernel requires
  OutOfMemory,
};

inline bool overlap(const BufferSpan& a, const BufferSpan& b) {
  const auto a_start = reinterpret_cast<size_t>(a.start);
  const auto b_start = reinterpret_cast<size_t>(b.start);
  return a_start < b_start + b.bytes && b_start < a_start + a.bytes;
}

inline Facts observe(const Range& range, const BufferSpan* buffers, size_t count) {
  Facts facts{{}, true, true};
  bool whole_groups = true;
  for (int d = 0; d < 3; ++d) {
    whole_groups &= range.global[d] % range.local[d] == 0;
    facts.narrow &= range.global[d] <= kNarrow && range.offset[d] <= kNarrow - range.global[d];
  }
  for (int d = 0; d < 3 && whole_groups; ++d) facts.local[d] = range.local[d];
  for (int d = 0; d < 3 && range.global[0] * range.global[1] * range.global[2] >= 1024; ++d) {
    if (range.global[d] < 192) facts.short_side[d] = lanes_to_fill(range.global[d], 1, 64) % 64;
  }
  for (size_t i = 0; i < count; ++i) {
    facts.narrow &= buffers[i].bytes <= kNarrow;
    for (size_t j = 0; j < i; ++j) {
      facts.disjoint &= (buffers[i].read_only && buffers[j].read_only) || !overlap(buffers[i], buffers[j]);
    }
  }
  return facts;
}

inline bool satisfies(const Facts& observed, const Facts& assumed) {
  for (int d = 0; d < 3; ++d) {
    if (assumed.local[d] != 0 && assumed.local[d] != observed.local[d]) return false;
    if (assumed.short_side[d] != 0 && assumed.short_side[d] != observed.short_side[d]) return false;
  }
  return (observed.disjoint || !assumed.disjoint) && (observed.narrow || !assumed.narrow);
}

/// Gives a range with no local size the largest one, up to 256 work-items, that divides its global size.
inline void choose_local_size(Range& range) {
  size_t room = 256;
  for (int d = 0; d < 3; ++d) {
    size_t size = range.global[d] < room ? range.global[d] : room;
    while (size > 1 && range.global[d] % size != 0) --size;
    range.local[d] = size == 0 ? 1 : size;
    room /= range.local[d];
  }
}

namespace detail {

#ifdef _OPENMP
// Named apart, so that they agree with any omp.h that the user includes.
int max_threads() __asm__("omp_get_max_threads");
int thread_number() __asm__("omp_get_thread_num");
#else
inline int max_threads() { return 1; }
inline int thread_number() { return 0; }
#endif

/// Memory that a thread keeps from one launch to the next.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { __builtin_free(block_); }

  /// Null when memory has run out.
  static char* of_this_thread(size_t bytes) {
    static thread_local Scratch scratch;
    if (scratch.block_ == nullptr || scratch.bytes_ < bytes) {
      __builtin_free(scratch.block_);
      scratch.block_ = static_cast<char*>(__builtin_malloc(bytes + kScratchAlignment));
      scratch.bytes_ = bytes;
    }
    if (scratch.block_ == nullptr) return nullptr;
    return scratch.block_ + -reinterpret_cast<size_t>(scratch.block_) % kScratchAlignment;
  }

 private:
  char* block_ = nullptr;
  size_t bytes_ = 0;
};

/// The tasks that one thread starts with. It finds the same data in its cache at the next launch.
struct alignas(64) Share {
  size_t next;
  size_t end;
};

}  // namespace detail

/// One launch of a kernel. Every thread of a parallel region calls run_groups().
class Job {
 public:
  Job(const KernelCode& code, const Launch& launch) : launch_(launch) { prepare(code); }

  /// Takes the first version of `kernel` that fits. A local size of 0 lets Kernport choose.
  Job(const KernelEntry& kernel, const Launch& launch, const BufferSpan* buffers, size_t buffer_count)
      : launch_(launch) {
    if (kernel.globals != nullptr) launch_.globals = kernel.globals();
    if (!settle_range(kernel.versions[0].assumes)) return;
    const Facts facts = observe(launch_.range, buffers, buffer_count);
    for (size_t i = 0; i < kernel.version_count && code_ == nullptr; ++i) {
      if (satisfies(facts, kernel.versions[i].assumes)) prepare(kernel.versions[i]);
    }
  }

  bool wants_threads() const { return share_count_ > 1; }

  void run_groups() {
    if (share_count_ == 0) return;
    char* scratch = detail::Scratch::of_this_thread(plan_.scratch_bytes);
    const size_t own = wants_threads() ? detail::thread_number() : 0;
    // A thread that has finished its own share helps with the others.
    for (size_t turn = 0; scratch != nullptr && turn < share_count_; ++turn) {
      detail::Share& share = shares_[(own + turn) % share_count_];
      for (size_t first = 0; (first = __atomic_fetch_add(&share.next, step_, __ATOMIC_RELAXED)) < share.end;) {
        code_->run(launch_, first, first + step_ < share.end ? first + step_ : share.end, scratch);
      }
    }
  }

  /// Unless it is Ok, nothing has run.
  Status status() const {
    if (code_ == nullptr) return Status::BadRange;
    return share_count_ == 0 || shares_[0].next != 0 ? Status::Ok : Status::OutOfMemory;
  }

  Status run() {
    if (wants_threads()) {  // NOLINT(bugprone-branch-clone): they differ with OpenMP
#pragma omp parallel
      run_groups();
    } else {
      run_groups();
    }
    return status();
  }

 private:
  static constexpr size_t kMaxShares = 256;
  static constexpr size_t kStepsPerShare = 16;

  bool settle_range(const Facts& preferred) {
    Range& range = launch_.range;
    if (range.local[0] == 0) {
      bool fits = preferred.local[0] != 0;
      for (int d = 0; d < 3; ++d) {
        range.local[d] = preferred.local[d];
        fits = fits && range.global[d] % range.local[d] == 0;
      }
      if (!fits) choose_local_size(range);
    }
    for (const size_t size : range.local) {
      if (size == 0 || size > kMaxGroupSize) return false;
    }
    return range.dimensions >= 1 && range.dimensions <= 3 &&
           range.local[0] * range.local[1] * range.local[2] <= kMaxGroupSize;
  }

  void prepare(const KernelCode& code) {
    code_ = &code;
    plan_ = code.plan(launch_);
    if (plan_.tasks == 0) return;
    share_count_ = plan_.is_light || plan_.tasks == 1 ? 1 : detail::max_threads();
    if (share_count_ > kMaxShares) share_count_ = kMaxShares;
    for (size_t i = 0; i < share_count_; ++i) {
      shares_[i] = {plan_.tasks * i / share_count_, plan_.tasks * (i + 1) / share_count_};
    }
    step_ = wants_threads() ? plan_.tasks / (share_count_ * kStepsPerShare) + 1 : plan_.tasks;
  }

  detail::Share shares_[kMaxShares];
  Launch launch_;
  const KernelCode* code_ = nullptr;
  Plan plan_;
  size_t share_count_ = 0;
  size_t step_ = 0;
};

/// False when no thread could get its scratch memory; then nothing has run.
inline bool run_tasks(const KernelCode& code, const Launch& launch) { return Job(code, launch).run() == Status::Ok; }

inline Status launch(const KernelEntry& kernel, const Range& range, void* const* arguments, const BufferSpan* buffers,
                     size_t buffer_count) {
  return Job(kernel, {range, arguments}, buffers, buffer_count).run();
}

}  // namespace kernport
