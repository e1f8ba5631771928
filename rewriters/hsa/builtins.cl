// The built-in functions that ROCm's libraries lack, or define otherwise than the CPU device does.
// A sub-group is 32 work-items on every device, so a wave of 64 holds two.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define OVERLOAD __attribute__((overloadable))
#define WIDTH 32u

OVERLOAD size_t get_local_linear_id(void);
OVERLOAD size_t get_local_size(uint);
OVERLOAD size_t get_enqueued_local_size(uint);
// Unlike Clang's built-in for it, the intrinsic serves both wave sizes.
ulong wave_ballot(bool) __asm__("llvm.amdgcn.ballot.i64");

static uint wave_lane(void) { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
static uint lane(void) { return wave_lane() % WIDTH; }
static uint ballot(bool vote) { return wave_ballot(vote) >> (wave_lane() & WIDTH); }
static uint read_lane(uint x, uint from) {
  return __builtin_amdgcn_ds_bpermute(((wave_lane() & WIDTH) | from % WIDTH) * 4, x);
}

static uint group_size(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }
static uint enqueued_size(void) {
  return get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
}
static uint at_most_width(uint count) { return count < WIDTH ? count : WIDTH; }

OVERLOAD uint get_sub_group_local_id(void) { return lane(); }
OVERLOAD uint get_sub_group_id(void) { return get_local_linear_id() / WIDTH; }
OVERLOAD uint get_sub_group_size(void) { return at_most_width(group_size() - get_sub_group_id() * WIDTH); }
OVERLOAD uint get_max_sub_group_size(void) { return at_most_width(enqueued_size()); }
OVERLOAD uint get_num_sub_groups(void) { return (group_size() + WIDTH - 1) / WIDTH; }
OVERLOAD uint get_enqueued_num_sub_groups(void) { return (enqueued_size() + WIDTH - 1) / WIDTH; }

// Votes and ballots.
static uint4 mask(uint bits) { return (uint4)(bits, 0, 0, 0); }
static uint existing(void) { return ~0u >> (WIDTH - get_sub_group_size()); }
static uint up_to_lane(void) { return (2u << lane()) - 1; }

OVERLOAD int sub_group_all(int x) { return ballot(x == 0) == 0; }
OVERLOAD int sub_group_any(int x) { return ballot(x != 0) != 0; }
OVERLOAD int sub_group_non_uniform_all(int x) { return sub_group_all(x); }
OVERLOAD int sub_group_non_uniform_any(int x) { return sub_group_any(x); }
OVERLOAD int sub_group_elect(void) { return lane() == (uint)__builtin_ctz(ballot(true)); }
OVERLOAD uint4 sub_group_ballot(int x) { return mask(ballot(x != 0)); }
OVERLOAD int sub_group_ballot_bit_extract(uint4 x, uint index) { return x[index / 32 % 4] >> index % 32 & 1; }
OVERLOAD int sub_group_inverse_ballot(uint4 x) { return x.x >> lane() & 1; }
OVERLOAD uint sub_group_ballot_bit_count(uint4 x) { return __builtin_popcount(x.x & existing()); }
OVERLOAD uint sub_group_ballot_inclusive_scan(uint4 x) { return __builtin_popcount(x.x & up_to_lane()); }
OVERLOAD uint sub_group_ballot_exclusive_scan(uint4 x) { return __builtin_popcount(x.x & up_to_lane() >> 1); }
OVERLOAD uint sub_group_ballot_find_lsb(uint4 x) { return __builtin_ctzg(x.x & existing(), -1); }
OVERLOAD uint sub_group_ballot_find_msb(uint4 x) { return 31 - __builtin_clzg(x.x & existing(), 32); }
OVERLOAD uint4 get_sub_group_eq_mask(void) { return mask(1u << lane()); }
OVERLOAD uint4 get_sub_group_le_mask(void) { return mask(up_to_lane()); }
OVERLOAD uint4 get_sub_group_lt_mask(void) { return mask(up_to_lane() >> 1); }
OVERLOAD uint4 get_sub_group_ge_mask(void) { return mask(existing() & ~(up_to_lane() >> 1)); }
OVERLOAD uint4 get_sub_group_gt_mask(void) { return mask(existing() & ~up_to_lane()); }

// Moving values between work-items.
#define BROADCAST(T)                                                                       \
  OVERLOAD static T shuffled(T x, uint from) {                                             \
    union {                                                                                \
      uint words[(sizeof(T) + 3) / 4];                                                     \
      T value;                                                                             \
    } bits = {};                                                                           \
    bits.value = x;                                                                        \
    for (uint i = 0; i < sizeof bits / 4; ++i) bits.words[i] = read_lane(bits.words[i], from); \
    return bits.value;                                                                     \
  }                                                                                        \
  OVERLOAD T sub_group_broadcast(T x, uint from) { return shuffled(x, from); }             \
  OVERLOAD T sub_group_non_uniform_broadcast(T x, uint from) { return shuffled(x, from); }

#define MOVES(T)                                                                                          \
  BROADCAST(T) BROADCAST(T##2) BROADCAST(T##3) BROADCAST(T##4) BROADCAST(T##8) BROADCAST(T##16)           \
  OVERLOAD T sub_group_broadcast_first(T x) { return shuffled(x, __builtin_ctz(ballot(true))); }          \
  OVERLOAD int sub_group_non_uniform_all_equal(T x) { return sub_group_all(x == sub_group_broadcast_first(x)); } \
  OVERLOAD T sub_group_shuffle(T x, uint from) { return shuffled(x, from); }                              \
  OVERLOAD T sub_group_shuffle_xor(T x, uint bits) { return shuffled(x, lane() ^ bits); }                 \
  OVERLOAD T sub_group_shuffle_up(T x, uint delta) { return shuffled(x, lane() - delta); }                \
  OVERLOAD T sub_group_shuffle_down(T x, uint delta) { return shuffled(x, lane() + delta); }              \
  OVERLOAD T sub_group_clustered_rotate(T x, int delta, uint size) {                                      \
    return shuffled(x, (lane() & -size) | ((lane() + delta) & (size - 1)));                               \
  }                                                                                                       \
  OVERLOAD T sub_group_rotate(T x, int delta) { return shuffled(x, (lane() + delta) % get_max_sub_group_size()); }

// Reductions and scans of any set of work-items. Each of them visits all, and keeps the values in `wanted`.
#define NON_UNIFORM(T, name, combine, identity)                                                               \
  OVERLOAD static T fold_##name(T x, uint wanted) {                                                           \
    T total = identity;                                                                                       \
    for (uint rest = ballot(true); rest != 0; rest &= rest - 1) {                                             \
      const T other = shuffled(x, __builtin_ctz(rest));                                                       \
      total = (rest & -rest & wanted) != 0 ? combine(total, other) : total;                                   \
    }                                                                                                         \
    return total;                                                                                             \
  }                                                                                                           \
  OVERLOAD T sub_group_non_uniform_reduce_##name(T x) { return fold_##name(x, ~0u); }                         \
  OVERLOAD T sub_group_non_uniform_scan_inclusive_##name(T x) { return fold_##name(x, up_to_lane()); }        \
  OVERLOAD T sub_group_non_uniform_scan_exclusive_##name(T x) { return fold_##name(x, up_to_lane() >> 1); }   \
  OVERLOAD T sub_group_clustered_reduce_##name(T x, uint size) {                                              \
    return fold_##name(x, ~0u >> (WIDTH - size) << (lane() & -size));                                         \
  }

// Where all work-items take part, five steps are enough.
#define UNIFORM(T, name, combine, identity)                                                                   \
  NON_UNIFORM(T, name, combine, identity)                                                                     \
  OVERLOAD T sub_group_scan_inclusive_##name(T x) {                                                           \
    for (uint step = 1; step < WIDTH; step *= 2) {                                                            \
      const T other = shuffled(x, lane() - step);                                                             \
      x = lane() >= step ? combine(other, x) : x;                                                             \
    }                                                                                                         \
    return x;                                                                                                 \
  }                                                                                                           \
  OVERLOAD T sub_group_scan_exclusive_##name(T x) {                                                           \
    const T before = shuffled(sub_group_scan_inclusive_##name(x), lane() - 1);                                \
    return lane() == 0 ? (T)(identity) : before;                                                              \
  }                                                                                                           \
  OVERLOAD T sub_group_reduce_##name(T x) {                                                                   \
    return shuffled(sub_group_scan_inclusive_##name(x), get_sub_group_size() - 1);                            \
  }

#define ADD(a, b) a + b
#define MUL(a, b) a * b
#define AND(a, b) a & b
#define OR(a, b) a | b
#define XOR(a, b) a ^ b
#define LOGICAL_AND(a, b) a && b
#define LOGICAL_OR(a, b) a || b
#define LOGICAL_XOR(a, b) !a != !b

#define NUMBER(T, min_of, max_of, lowest, highest) \
  MOVES(T) UNIFORM(T, add, ADD, 0) UNIFORM(T, min, min_of, highest) UNIFORM(T, max, max_of, lowest) NON_UNIFORM(T, mul, MUL, 1)
#define FLOATING(T) NUMBER(T, __builtin_elementwise_minnum, __builtin_elementwise_maxnum, -INFINITY, INFINITY)
#define INTEGER(T, lowest, highest)                                              \
  NUMBER(T, __builtin_elementwise_min, __builtin_elementwise_max, lowest, highest) \
  NON_UNIFORM(T, and, AND, (T)~0) NON_UNIFORM(T, or, OR, 0) NON_UNIFORM(T, xor, XOR, 0)

INTEGER(char, CHAR_MIN, CHAR_MAX)
INTEGER(uchar, 0, UCHAR_MAX)
INTEGER(short, SHRT_MIN, SHRT_MAX)
INTEGER(ushort, 0, USHRT_MAX)
INTEGER(int, INT_MIN, INT_MAX)
INTEGER(uint, 0, UINT_MAX)
INTEGER(long, LONG_MIN, LONG_MAX)
INTEGER(ulong, 0, ULONG_MAX)
FLOATING(half)
FLOATING(float)
FLOATING(double)
NON_UNIFORM(int, logical_and, LOGICAL_AND, 1)
NON_UNIFORM(int, logical_or, LOGICAL_OR, 0)
NON_UNIFORM(int, logical_xor, LOGICAL_XOR, 0)

// cl_ext_float_atomics
#define FLOAT_ATOMIC(T, space, name)                                                                              \
  OVERLOAD T atomic_fetch_##name##_explicit(volatile space atomic_##T* p, T x, memory_order order, memory_scope scope) { \
    return __opencl_atomic_fetch_##name(p, x, order, scope);                                                      \
  }                                                                                                               \
  OVERLOAD T atomic_fetch_##name##_explicit(volatile space atomic_##T* p, T x, memory_order order) {              \
    return __opencl_atomic_fetch_##name(p, x, order, memory_scope_device);                                        \
  }                                                                                                               \
  OVERLOAD T atomic_fetch_##name(volatile space atomic_##T* p, T x) {                                             \
    return __opencl_atomic_fetch_##name(p, x, memory_order_seq_cst, memory_scope_device);                         \
  }
#define FLOAT_ATOMICS_IN(T, space) \
  FLOAT_ATOMIC(T, space, add) FLOAT_ATOMIC(T, space, sub) FLOAT_ATOMIC(T, space, min) FLOAT_ATOMIC(T, space, max)
#define FLOAT_ATOMICS(T) FLOAT_ATOMICS_IN(T, global) FLOAT_ATOMICS_IN(T, local) FLOAT_ATOMICS_IN(T, generic)

FLOAT_ATOMICS(float)
FLOAT_ATOMICS(double)

// ROCm's vstorea_half3 also overwrites the fourth half.
#define STORE_HALF3(T, space, rounding)                                        \
  OVERLOAD void vstore_half3##rounding(T, size_t, space half*);                \
  OVERLOAD void vstorea_half3##rounding(T x, size_t offset, space half* p) {   \
    vstore_half3##rounding(x, 0, p + 4 * offset);                              \
  }
#define STORE_HALF3_IN(T, space) \
  STORE_HALF3(T, space, ) STORE_HALF3(T, space, _rte) STORE_HALF3(T, space, _rtz) STORE_HALF3(T, space, _rtp) STORE_HALF3(T, space, _rtn)
#define STORE_HALF3_OF(T) \
  STORE_HALF3_IN(T, private) STORE_HALF3_IN(T, global) STORE_HALF3_IN(T, local) STORE_HALF3_IN(T, generic)

STORE_HALF3_OF(float3)
STORE_HALF3_OF(double3)
