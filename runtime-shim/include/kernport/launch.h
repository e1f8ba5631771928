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

/// False when no thread could get its scratch memory; then nothing has run.
inline bool run_tasks(const KernelCode& code, const Launch& launch) {
  constexpr size_t kMaxShares = 256;
  constexpr size_t kStepsPerShare = 16;
  const Plan plan = code.plan(launch);
  if (plan.tasks == 0) return true;
  size_t threads = plan.is_light || plan.tasks == 1 ? 1 : detail::max_threads();
  if (threads == 1) {
    char* scratch = detail::Scratch::of_this_thread(plan.scratch_bytes);
    if (scratch != nullptr) code.run(launch, 0, plan.tasks, scratch);
    return scratch != nullptr;
  }

  if (threads > kMaxShares) threads = kMaxShares;
  detail::Share shares[kMaxShares];
  for (size_t i = 0; i < threads; ++i) shares[i] = {plan.tasks * i / threads, plan.tasks * (i + 1) / threads};
  const size_t step = plan.tasks / (threads * kStepsPerShare) + 1;
#pragma omp parallel
  {
    char* scratch = detail::Scratch::of_this_thread(plan.scratch_bytes);
    // A thread that has finished its own share helps with the others.
    for (size_t turn = 0; scratch != nullptr && turn < threads; ++turn) {
      detail::Share& share = shares[(detail::thread_number() + turn) % threads];
      for (size_t first = 0; (first = __atomic_fetch_add(&share.next, step, __ATOMIC_RELAXED)) < share.end;) {
        code.run(launch, first, first + step < share.end ? first + step : share.end, scratch);
      }
    }
  }
  return shares[0].next != 0;
}

/// Runs the first version of `kernel` that fits. A local size of 0 in `range` lets Kernport choose.
inline Status launch(const KernelEntry& kernel, Range range, void* const* arguments, const BufferSpan* buffers,
                     size_t buffer_count) {
  if (range.dimensions < 1 || range.dimensions > 3) return Status::BadRange;
  if (range.local[0] == 0) {
    const Facts& preferred = kernel.versions[0].assumes;
    bool fits = preferred.local[0] != 0;
    for (int d = 0; d < 3; ++d) {
      range.local[d] = preferred.local[d];
      fits = fits && range.global[d] % range.local[d] == 0;
    }
    if (!fits) choose_local_size(range);
  }
  for (const size_t size : range.local) {
    if (size == 0 || size > kMaxGroupSize) return Status::BadRange;
  }
  if (range.local[0] * range.local[1] * range.local[2] > kMaxGroupSize) return Status::BadRange;
  const Facts facts = observe(range, buffers, buffer_count);
  for (size_t i = 0; i < kernel.version_count; ++i) {
    if (!satisfies(facts, kernel.versions[i].assumes)) continue;
    return run_tasks(kernel.versions[i], {range, arguments}) ? Status::Ok : Status::OutOfMemory;
  }
  return Status::BadRange;
}

}  // namespace kernport
