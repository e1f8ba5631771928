kernel void k(global float* out) {
  local uint total;
  if (get_local_id(0) == 0) total = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint seen;
  do seen = atomic_or(&total, 0);
  while (atomic_cmpxchg(&total, seen, as_uint(as_float(seen) + get_global_id(0))) != seen);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) out[get_group_id(0)] = as_float(total);
}
