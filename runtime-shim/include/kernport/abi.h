// What compiled kernels and their launchers agree on. Like all of these headers it includes no standard
// header: those cost more to compile than a small kernel does.
#pragma once

namespace kernport {

using size_t = decltype(sizeof 0);

/// The index space of a launch. Dimensions that are not used have sizes of 1.
struct Range {
  unsigned dimensions = 1;
  size_t global[3] = {1, 1, 1};
  size_t local[3] = {1, 1, 1};
  size_t offset[3] = {0, 0, 0};
};

/// What is true of a launch, or what a version of a kernel takes for granted. Zeros claim nothing.
struct Facts {
  size_t local[3] = {0, 0, 0};  // the size of every group
  bool disjoint = false;        // no two buffers overlap, unless both parameters point to const or constant memory
  bool narrow = false;          // each offset plus global size, and each buffer's count of bytes, is at most kNarrow
  size_t short_side[3] = {0, 0,
                          0};  // of a range with many work-items but few in this dimension: the lanes that it fills
};

/// Below this, an index that is computed in 32 bits cannot wrap from one valid element to its neighbour.
inline constexpr size_t kNarrow = (size_t{1} << 31) - (size_t{1} << 20);
inline constexpr size_t kMaxGroupSize = 4096;
inline constexpr size_t kSubGroupSize = 32;
inline constexpr size_t kScratchAlignment = 128;

/// The most lanes, a power of two from `fewest` to `most`, that leave few idle in a row of `size` work-items.
constexpr size_t lanes_to_fill(size_t size, size_t fewest, size_t most) {
  size_t lanes = most;
  for (; lanes > fewest; lanes /= 2) {
    const size_t padded = (size + lanes - 1) / lanes * lanes;
    const size_t padded_to_half = (size + lanes / 2 - 1) / (lanes / 2) * (lanes / 2);
    const bool fills_vectors = lanes > 16;
    if (size > lanes / 2 && (!fills_vectors || padded * 4 <= padded_to_half * 5)) break;
  }
  return lanes;
}

struct Launch {
  Range range;
  /// A pointer to each argument's value. That of a `local` pointer is a size_t, its size in bytes.
  void* const* arguments = nullptr;
  char* globals = nullptr;  // the program's `global` variables
};

/// How a launch divides into tasks, which any threads may run. They start in rising order.
struct Plan {
  size_t tasks = 0;
  size_t scratch_bytes = 0;  // of memory for each thread, aligned to kScratchAlignment
  bool is_light = false;     // so little work that waking other threads would cost more
};

/// One compiled version of a kernel.
struct KernelCode {
  Facts assumes;
  Plan (*plan)(const Launch&) = nullptr;
  void (*run)(const Launch&, size_t first_task, size_t end_task, char* scratch) = nullptr;
  /// Launch::globals has this size, kScratchAlignment and one layout for all kernels of a program.
  size_t globals_bytes = 0;
  void (*initialize_globals)(char*) = nullptr;
};

}  // namespace kernport
