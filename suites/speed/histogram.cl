kernel void k(global const int* data, global int* bins, int n) {
  local int mine[256];
  int id = get_local_id(0);
  mine[id] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&mine[data[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&bins[id], mine[id]);
}
