// Cooperative groups: the grid, the block, its tiles, and the lanes of a warp that run together.
#pragma once

#include "device_functions.h"

#ifdef __CUDACC__
namespace cooperative_groups {
namespace __detail {

__device__ inline unsigned block_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__device__ inline unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }

/// The lanes of the tile of `size` lanes that this thread is in.
__device__ inline unsigned tile_mask(unsigned size) {
  return size == 32 ? ~0u : ~(~0u << (size & 31)) << (__kernport_lane() & -size & 31);
}

/// A shuffle of any type that can be copied.
template <class T>
__device__ T shuffle(unsigned mask, T value, unsigned lane) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof value);
  for (unsigned& word : words) word = __kernport_shuffle(mask, word, lane);
  __builtin_memcpy(&value, words, sizeof value);
  return value;
}
#define __KERNPORT_DEFINE(T, Bits)                                                           \
  __device__ inline T shuffle(unsigned mask, T value, unsigned lane) {                       \
    return __kernport_bits<T>(__kernport_shuffle(mask, __kernport_bits<Bits>(value), lane)); \
  }
__KERNPORT_DEFINE(int, unsigned)
__KERNPORT_DEFINE(unsigned, unsigned)
__KERNPORT_DEFINE(float, unsigned)
__KERNPORT_DEFINE(double, unsigned long long)
#undef __KERNPORT_DEFINE

}  // namespace __detail

/// A block, or a tile of at most a warp.
class thread_group {
 public:
  __device__ explicit thread_group(unsigned tile_size) : tile_size_(tile_size) {}

  __device__ unsigned num_threads() const { return tile_size_ == 0 ? __detail::block_size() : tile_size_; }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned thread_rank() const { return __detail::block_rank() & (tile_size_ - 1); }
  __device__ void sync() const {
    if (tile_size_ == 0) {
      __syncthreads();
    } else {
      __syncwarp(__detail::tile_mask(tile_size_));
    }
  }

 private:
  unsigned tile_size_;  // 0 for a block
};

class thread_block {
 public:
  __device__ static void sync() { __syncthreads(); }
  __device__ static unsigned thread_rank() { return __detail::block_rank(); }
  __device__ static unsigned num_threads() { return __detail::block_size(); }
  __device__ static unsigned size() { return num_threads(); }
  __device__ static dim3 group_index() { return blockIdx; }
  __device__ static dim3 thread_index() { return threadIdx; }
  __device__ static dim3 dim_threads() { return blockDim; }
  __device__ static dim3 group_dim() { return blockDim; }
  __device__ operator thread_group() const { return thread_group(0); }
};

class grid_group {
 public:
  __device__ __KERNPORT_NOTE("unsupported:grid-sync") static void sync();
  __device__ static unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  __device__ static unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  __device__ static unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  __device__ static unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  __device__ static unsigned long long size() { return num_threads(); }
  __device__ static dim3 block_index() { return blockIdx; }
  __device__ static dim3 dim_blocks() { return gridDim; }
  __device__ static dim3 group_dim() { return gridDim; }
};

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> {
  static_assert(Size >= 1 && Size <= 32 && (Size & (Size - 1)) == 0,
                "Kernport's tiles have 1, 2, 4, 8, 16 or 32 threads");

 public:
  __device__ explicit thread_block_tile(unsigned parent_rank, unsigned parent_size)
      : parent_rank_(parent_rank), parent_size_(parent_size) {}

  __device__ static void sync() { __syncwarp(mask()); }
  __device__ static unsigned thread_rank() { return __kernport_lane() & (Size - 1); }
  __device__ static constexpr unsigned num_threads() { return Size; }
  __device__ static constexpr unsigned size() { return Size; }
  __device__ unsigned meta_group_rank() const { return parent_rank_ / Size; }
  __device__ unsigned meta_group_size() const { return (parent_size_ + Size - 1) / Size; }
  __device__ operator thread_group() const { return thread_group(Size); }

  template <class T>
  __device__ static T shfl(T value, int rank) {
    return __detail::shuffle(mask(), value, __lane_at(rank, Size));
  }
  template <class T>
  __device__ static T shfl_up(T value, unsigned distance) {
    return __detail::shuffle(mask(), value, __lane_below(distance, Size));
  }
  template <class T>
  __device__ static T shfl_down(T value, unsigned distance) {
    return __detail::shuffle(mask(), value, __lane_above(distance, Size));
  }
  template <class T>
  __device__ static T shfl_xor(T value, unsigned bits) {
    return __detail::shuffle(mask(), value, __lane_across(bits, Size));
  }
  __device__ static int any(int predicate) { return __any_sync(mask(), predicate); }
  __device__ static int all(int predicate) { return __all_sync(mask(), predicate); }
  __device__ static unsigned ballot(int predicate) { return as_ranks(__ballot_sync(mask(), predicate)); }
  template <class T>
  __device__ static unsigned match_any(T value) {
    return as_ranks(__match_any_sync(mask(), value));
  }
  template <class T>
  __device__ static unsigned match_all(T value, int& all_match) {
    return as_ranks(__match_all_sync(mask(), value, &all_match));
  }

 private:
  __device__ static unsigned mask() { return Size == 32 ? ~0u : __detail::tile_mask(Size); }
  __device__ static unsigned as_ranks(unsigned lanes) { return lanes >> (__kernport_lane() & -Size & 31); }

  unsigned parent_rank_;
  unsigned parent_size_;
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
 public:
  using thread_block_tile<Size, void>::thread_block_tile;
};

class coalesced_group {
 public:
  __device__ explicit coalesced_group(unsigned lanes) : lanes_(lanes) {}

  __device__ void sync() const { __syncwarp(lanes_); }
  __device__ unsigned num_threads() const { return __popc(lanes_); }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned thread_rank() const { return __popc(lanes_ & ~(~0u << (__kernport_lane() & 31))); }
  __device__ static unsigned meta_group_rank() { return 0; }
  __device__ static unsigned meta_group_size() { return 1; }

  template <class T>
  __device__ T shfl(T value, unsigned rank) const {
    unsigned rest = lanes_;
    for (rank %= size(); rank > 0; --rank) rest &= rest - 1;
    return __detail::shuffle(lanes_, value, __ffs(rest) - 1);
  }
  template <class T>
  __device__ T shfl_up(T value, unsigned distance) const {
    return shfl(value, thread_rank() - (thread_rank() >= distance ? distance : 0));
  }
  template <class T>
  __device__ T shfl_down(T value, unsigned distance) const {
    return shfl(value, thread_rank() + (distance < size() - thread_rank() ? distance : 0));
  }
  __device__ int any(int predicate) const { return __any_sync(lanes_, predicate); }
  __device__ int all(int predicate) const { return __all_sync(lanes_, predicate); }
  __device__ unsigned ballot(int predicate) const {
    const unsigned votes = __ballot_sync(lanes_, predicate);
    unsigned ranks = 0;
    for (unsigned rest = lanes_, bit = 1; rest != 0; rest &= rest - 1, bit *= 2)
      ranks |= (votes & rest & -rest) != 0 ? bit : 0;
    return ranks;
  }

 private:
  unsigned lanes_;
};

__device__ inline thread_block this_thread_block() { return {}; }
__device__ inline grid_group this_grid() { return {}; }
__device__ inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
__device__ inline thread_block_tile<1> this_thread() { return thread_block_tile<1>(0, 1); }

template <unsigned Size, class Parent>
__device__ inline thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(parent.thread_rank(), parent.size());
}
__device__ inline thread_group tiled_partition(const thread_group& /*parent*/, unsigned size) {
  return thread_group(size);
}

template <class Group>
__device__ inline void sync(const Group& group) {
  group.sync();
}
template <class Group>
__device__ inline void synchronize(const Group& group) {
  group.sync();
}
template <class Group>
__device__ inline auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group>
__device__ inline auto group_size(const Group& group) -> decltype(group.size()) {
  return group.size();
}

}  // namespace cooperative_groups
#endif
