// Negative and falling indices from the middle of a buffer, in every width.
#include "check.h"

kernel void negative_indices(global const int* in, global ushort* out, global int* memory, int minus_one) {
  BEGIN;
  global const int* middle = in + 128;
  SEE(middle[-id]);
  SEE(middle[id - 70]);
  SEE(middle[id * minus_one]);
  SEE(middle[(short)(60 - id)]);
  SEE(middle[r % 100]);
  SEE(middle[~(long)id]);
  SEE(*(middle - (uint)id));
  SEE(*(middle - get_global_id(0) + 3));
  SEE(in[255 - 2 * id]);
  SEE2(vload2(0, middle - id));
  END_SECTION(0);

  SEE(middle[(id - 50) / 4]);
  SEE(middle[(id - 50) >> 2]);
  SEE(middle[(id - 50) % 16]);
  SEE(middle[clamp(id - 60, -20, 20)]);
  SEE(middle[min(40 - id, 0)]);
  SEE(in[abs(id - 33)]);
  for (int i = 2; i >= -2; i--) SEE(middle[i * (id / 2)]);
  END_SECTION(1);

  global int* end = memory + (get_group_id(0) + 1) * get_local_size(0);
  const int lid = get_local_id(0);
  end[-1 - lid] = r;
  barrier(CLK_GLOBAL_MEM_FENCE);
  SEE(memory[id]);
  END_SECTION(2);
}
