// Warps, groups, atomics, and threads that leave before a barrier.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "check.h"

namespace cg = cooperative_groups;

// The block is 16 by 4, so each warp has two rows.
__global__ void warps() {
  const int id = threadIdx.y * blockDim.x + threadIdx.x, lane = id % 32;
  CHECK(__shfl_sync(~0u, id, 3, 8) == id / 8 * 8 + 3);
  CHECK(__shfl_up_sync(~0u, 1.5 * id, 2) == 1.5 * (lane < 2 ? id : id - 2));
  CHECK(__shfl_down_sync(~0u, id, 3, 16) == (id % 16 < 13 ? id + 3 : id));
  CHECK(__match_any_sync(~0u, id % 2) == 0x55555555u << id % 2);
  if (id >= 40) {
    CHECK(__ballot_sync(~0xFFu, id % 4 == 0) == 0x11111100);
  }
  int trips = 0;
  while (__any_sync(~0u, trips < id)) ++trips;
  CHECK(trips == (id | 31));
}

__global__ void groups() {
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  const int id = block.thread_rank();
  CHECK(cg::reduce(tile, id, cg::plus<int>()) == id / 8 * 64 + 28);
  CHECK(tile.ballot(id % 8 == 1) == 2 && tile.meta_group_rank() == id / 8);
  CHECK(__syncthreads_count(id % 3 == 0) == 22);
}

__device__ void add_in_step(volatile int* sums, int id) {
  sums[id] += sums[id + 32];
  sums[id] += sums[id + 16];
  sums[id] += sums[id + 8];
}

__global__ void volatile_sum() {
  __shared__ int sums[64];
  sums[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x < 32) add_in_step(sums, threadIdx.x);
  if (threadIdx.x == 0) CHECK(sums[0] == 224);
}

__device__ int from_neighbour(int* slots, int value, int count) {
  slots[threadIdx.x] = value;
  __syncthreads();
  value = slots[(threadIdx.x + 1) % count];
  __syncthreads();
  return value;
}

__global__ void leaving(int count) {
  __shared__ int slots[64];
  if (threadIdx.x >= count) return;
  int value = threadIdx.x;
  for (int round = 0; round < 3; ++round) {
    value = from_neighbour(slots, value, count);
    if (threadIdx.x >= --count) return;
  }
  CHECK(value == threadIdx.x + 3);
}

struct Totals {
  float real;
  double precise;
  unsigned long long wide;
  unsigned up, down;
};
__device__ Totals totals;

__global__ void atomics() {
  __shared__ float shared;
  shared = 0;
  __syncthreads();
  atomicAdd(&shared, 0.5f);
  atomicAdd(&totals.real, 0.25f);
  atomicAdd(&totals.precise, 1e10);
  atomicMax(&totals.wide, 1ull << threadIdx.x);
  atomicInc(&totals.up, 9);
  atomicDec(&totals.down, 9);
  __threadfence();
  __syncthreads();
  CHECK(shared == 32 && totals.real == 16 && totals.precise == 64e10 && totals.wide == 1ull << 63);
  CHECK(totals.up == 4 && totals.down == 6);
}

int main() {
  warps<<<1, dim3(16, 4)>>>();
  groups<<<1, 64>>>();
  volatile_sum<<<1, 64>>>();
  leaving<<<1, 64>>>(50);
  atomics<<<1, 64>>>();
  return verdict();
}
