// Local variables and arguments of mixed alignment, which must not overlap, and pointers that choose among them.
#include "check.h"

typedef struct {
  uchar count;
  float2 sum;
} Cell;

kernel void local_memory(global const int* in, global ushort* out, local char* odd_bytes, local long4* wide) {
  BEGIN;
  local char three[3];
  local Cell cells[5][7];
  local int ping[35], pong[35], counter;
  const int x = get_local_id(0), y = get_local_id(1), lid = y * 7 + x;
  if (lid < 3) three[lid] = id;
  if (lid == 34) counter = 0;
  odd_bytes[lid] = r;
  wide[lid] = (long4)(r, id, x, y);
  cells[y][x] = (Cell){id, (float2)(x, y)};
  ping[lid] = r;
  barrier(CLK_LOCAL_MEM_FENCE);
  SEE(three[lid % 3] + odd_bytes[34 - lid]);
  SEE4(wide[(lid * 3) % 35]);
  SEE2(cells[x % 5][y].sum);
  SEE(cells[4 - y][6 - x].count);
  SEE((size_t)wide % sizeof(long4));
  END_SECTION(0);

  local int *from = ping, *to = pong;
  for (int i = 0; i < 3; i++) {
    to[lid] = from[(lid + 1) % 35] ^ from[lid] >> 1;
    local int* swap = from;
    from = to;
    to = swap;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  SEE((r & 1 ? ping : pong)[y]);
  if (r & 2) atomic_add(&counter, lid);
  barrier(CLK_LOCAL_MEM_FENCE);
  SEE(counter);
  END_SECTION(1);

  event_t copied = async_work_group_copy(ping, in + get_group_id(0), 35, 0);
  copied = async_work_group_strided_copy(pong, in, 20, 3, copied);
  wait_group_events(1, &copied);
  barrier(CLK_LOCAL_MEM_FENCE);
  SEE(ping[34 - lid] ^ pong[lid % 20]);
  END_SECTION(2);
}
