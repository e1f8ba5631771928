// Each kernel runs as two groups of 32. `a`, `b` and `t` hold 64, 64 and 32 ints. A comment names each fault.
#define ID ((int)get_global_id(0))
#define LID ((int)get_local_id(0))
#define SYNC barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define KERNEL(name) kernel void name(global int* a, global int* b, local int* t)

typedef struct {
  int x, y, z;
} Triple;
constant int kTable[4] = {1, 2, 3, 4};

int next_of(global int* values) { return values[ID + 1]; }  // out-of-bounds access
void sync_some(void) { if (LID < 5) SYNC; }  // divergent barrier

KERNEL(read_past_end) { b[ID] = a[ID + 1]; }  // out-of-bounds access
KERNEL(write_past_end) { a[ID + 1] = 0; }  // out-of-bounds access
KERNEL(read_before_start) { b[ID] = a[ID - 1]; }  // out-of-bounds access
KERNEL(far_away) { a[ID * 1000000] = 1; }  // out-of-bounds access
KERNEL(in_helper) { b[ID] = next_of(a); }
KERNEL(vector_tail) { if (ID == 0) b[0] = vload4(0, a + 61).w; }  // out-of-bounds access
KERNEL(record_tail) { if (ID == 21) ((global Triple*)a)[ID].y = 1; }  // out-of-bounds access
KERNEL(local_argument) { t[LID + 1] = 0; }  // out-of-bounds access
KERNEL(local_array) { local int u[31], v[32]; v[LID] = u[LID] = 0; }  // out-of-bounds access
KERNEL(private_array) { int p[4] = {0}; a[ID] = p[ID % 5]; }  // out-of-bounds access
KERNEL(constant_array) { a[ID] = kTable[ID % 5]; }  // out-of-bounds access
KERNEL(atomic_past_end) { atomic_inc(a + 64); }  // out-of-bounds access
KERNEL(either_buffer) { global int* p = ID % 2 ? a : b; p[ID + 100000000] = 0; }  // out-of-bounds access

KERNEL(odd_int) { b[ID] = *(global int*)((global char*)a + 2); }  // misaligned access
KERNEL(odd_vector) { b[ID] = ((global int4*)(a + 1))->y; }  // misaligned access
KERNEL(odd_local) { if (LID == 0) *(local long*)(t + 1) = 0; }  // misaligned access

KERNEL(barrier_in_branch) { if (LID % 2) SYNC; }  // divergent barrier
KERNEL(return_first) { if (LID == 31) return; SYNC; }  // divergent barrier
KERNEL(uneven_loop) { for (int i = 0; i < LID; ++i) SYNC; }  // divergent barrier
KERNEL(two_barriers) { if (LID < 16) SYNC; else SYNC; }  // divergent barrier
KERNEL(barrier_in_helper) { sync_some(); }

KERNEL(one_sum) { a[0] += ID; }  // data race
KERNEL(different_values) { a[0] = ID; }  // data race
KERNEL(shift_left) { a[ID] = a[min(ID + 1, 63)] + 1; }  // data race
KERNEL(shift_right) { a[ID] = a[max(ID - 1, 0)] + 1; }  // data race
KERNEL(across_groups) { a[ID] = 1; SYNC; b[ID] = a[63 - ID]; }  // data race
KERNEL(missing_barrier) { t[LID] = 0; SYNC; t[LID] = ID; a[ID] = t[0]; }  // data race
KERNEL(missing_second_barrier) { for (int i = 0; i < 2; ++i) { t[LID] = i; SYNC; a[ID] = t[31 - LID]; } }  // data race
KERNEL(atomic_and_plain) { atomic_inc(a); b[ID] = a[0]; }  // data race
KERNEL(bytes_and_words) { if (ID == 0) a[0] = -1; if (ID == 1) b[0] = ((global char*)a)[3]; }  // data race

KERNEL(never_written) { a[ID] = t[LID]; }  // uninitialised local memory
KERNEL(half_written) { if (LID < 16) t[LID] = 1; SYNC; a[ID] = t[LID]; }  // uninitialised local memory
KERNEL(counter_not_cleared) { local int count; atomic_inc(&count); }  // uninitialised local memory
KERNEL(left_by_last_group) { if (ID < 32) t[LID] = 1; a[ID] = t[LID]; }  // uninitialised local memory

// These have no fault.
KERNEL(same_value) { a[0] = 7; }
KERNEL(neighbouring_bytes) { ((global char*)a)[ID] = ID; }
KERNEL(only_atomics) { atomic_add(a, b[0]); }
KERNEL(guarded) { b[ID] = ID < 63 ? a[ID + 1] : 0; }
KERNEL(exchange) { t[LID] = ID; SYNC; a[ID] = t[31 - LID]; }
KERNEL(within_sub_group) { t[LID] = ID; sub_group_barrier(CLK_LOCAL_MEM_FENCE); a[ID] = t[31 - LID]; }
