kernel void k(global int* v) {
  int mine[4096], id = get_local_id(0);
  for (int i = 0; i < 4096; i++) mine[i] = i ^ v[id];
  barrier(CLK_GLOBAL_MEM_FENCE);
  int pick = v[1023 - id];
  barrier(CLK_GLOBAL_MEM_FENCE);
  v[id] = mine[pick];
}
