#include "expect.cl"

kernel void k(global int* failed) {
  const uint id = get_local_id(0);
  const uint lane = id % 32;
  const uint size = id < 32 ? 32 : 16;
  const uint lanes = id < 32 ? 0xFFFFFFFF : 0xFFFF;
  EXPECT(get_sub_group_local_id() == lane && get_sub_group_id() == id / 32 && get_sub_group_size() == size);
  EXPECT(get_num_sub_groups() == 2 && get_max_sub_group_size() == 32);
  EXPECT((get_sub_group_lt_mask() | get_sub_group_ge_mask()).x == lanes && get_sub_group_eq_mask().x == 1U << lane);

  // A short sub-group still counts the bits of a full one.
  EXPECT(sub_group_ballot_bit_count((uint4)~0U) == 32 && sub_group_ballot_find_msb((uint4)~0U) == 31);

  EXPECT(sub_group_reduce_add(lane) == size * (size - 1) / 2);
  EXPECT(sub_group_scan_exclusive_add(0.5f) == lane * 0.5f);
  EXPECT(sub_group_clustered_reduce_max((char)lane, 4) == (lane | 3));
  EXPECT_ALL(sub_group_broadcast((uint2)(lane, 2 * lane), 3), (uint2)(3, 6));
  EXPECT(sub_group_shuffle_xor((long)id, 5) == (id ^ 5));
  const uint above = sub_group_shuffle_down(id, 2);
  EXPECT(lane + 2 >= size || above == id + 2);
  EXPECT(sub_group_clustered_rotate(lane, -1, 8) == (lane & ~7) + (lane + 7) % 8);
  EXPECT(sub_group_any(lane == 9) && !sub_group_all(lane) && sub_group_all(lane + 1));

  if (lane % 2 == 1) {
    const uint4 votes = sub_group_ballot(lane != 1);
    EXPECT_ALL(votes, (uint4)(lanes & 0xAAAAAAA8, 0, 0, 0));
    EXPECT(sub_group_ballot_find_lsb(votes) == 3 && sub_group_ballot_find_msb(votes) == size - 1);
    EXPECT(sub_group_ballot_inclusive_scan(votes) == lane / 2 && sub_group_inverse_ballot(votes) == (lane != 1));
    EXPECT(sub_group_elect() == (lane == 1));
    EXPECT(sub_group_broadcast_first(lane) == 1);
    EXPECT(sub_group_non_uniform_scan_inclusive_add(1) == lane / 2 + 1);
    EXPECT(sub_group_non_uniform_scan_exclusive_logical_and(8) == 1);
    EXPECT(sub_group_non_uniform_all_equal(lane % 2) && !sub_group_non_uniform_all_equal(lane));
  }
}
