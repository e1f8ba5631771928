// Cooperative groups: the block, and tiles of eight threads.
#include <cooperative_groups.h>

#include "check.h"

namespace cg = cooperative_groups;

__global__ void tileSums(int* sums) {
  __shared__ int reversed[64];
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  reversed[block.size() - 1 - block.thread_rank()] = block.thread_rank();
  block.sync();
  int sum = reversed[block.thread_rank()];
  for (int distance = tile.size() / 2; distance > 0; distance /= 2) sum += tile.shfl_down(sum, distance);
  if (tile.thread_rank() == 0) sums[block.thread_rank() / 8] = sum;
}

int main() {
  int found[8], *sums = zeros<int>(8);
  tileSums<<<1, dim3(16, 4)>>>(sums);
  download(found, sums, 8);
  for (int tile = 0; tile < 8; ++tile) CHECK(found[tile] == 8 * (56 - 8 * tile) + 28);
  return passed();
}
