#include "expect.cl"

kernel void k(global int* failed) {
  const int zero = ZERO;
  const int id = get_local_id(0);
  local int numbers[48 * 3];
  local int copied[24];
  local ushort halves[48 * 4];

  vstore3((int3)(0, 1, 2) + id * 3, id, numbers);
  vstorea_half3_rtp((float3)(1.0001f, -1.0001f, id), id, (local half*)halves);
  barrier(CLK_LOCAL_MEM_FENCE);
  EXPECT_ALL(vload2(id, numbers + 1), (int2)(1, 2) + id * 2);
  EXPECT(halves[id * 4] == 0x3C01 && halves[id * 4 + 1] == 0xBC00);
  EXPECT(vloada_half3(id, (local half*)halves).z == id && vload_half(1, (local half*)halves) == -1);

  // The operand that is not chosen reads nothing, even where the built-in needs a temporary for it.
  global const float4* nowhere = (global const float4*)(size_t)zero;
  EXPECT((zero ? length(nowhere[id]) : 1) == 1);
  EXPECT(!(zero && any(isnan(nowhere[id]))) && (!zero || dot(nowhere[0], nowhere[1]) > 0));
  int steps = 0;
  for (int i = 0; any(vload4(i, numbers) < 8); ++i) {
    if (i == 0) continue;
    ++steps;
  }
  EXPECT(steps == 1);

  // Out to every second element of this group's part of `failed`, and back.
  global int* part = failed + get_group_id(0) * 48;
  const int so_far = part[id];
  barrier(CLK_GLOBAL_MEM_FENCE);
  event_t event = async_work_group_strided_copy(part, numbers + 100, 24, 2, 0);
  wait_group_events(1, &event);
  event = async_work_group_copy(copied, part, 24, 0);
  wait_group_events(1, &event);
  part[id] = so_far;
  EXPECT(copied[id % 12 * 2] == 100 + id % 12);
}
