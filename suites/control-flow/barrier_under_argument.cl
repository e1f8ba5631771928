kernel void k(global int* v, int n) {
  local int t[32];
  int id = get_local_id(0), mine = v[get_global_id(0)];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      mine++;
      if (i + get_group_id(0) > j) {
        t[id] = mine;
        barrier(CLK_LOCAL_MEM_FENCE);
        mine += t[31 - id] & 7;
        barrier(CLK_LOCAL_MEM_FENCE);
      }
    }
  v[get_global_id(0)] = mine;
}
