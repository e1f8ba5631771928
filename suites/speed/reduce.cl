kernel void k(global const float* in, global float* out, local float* part, int n) {
  int id = get_local_id(0), i = get_global_id(0);
  part[id] = i < n ? in[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int half_ = get_local_size(0) / 2; half_ > 0; half_ /= 2) {
    if (id < half_) part[id] += part[id + half_];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id == 0) out[get_group_id(0)] = part[0];
}
