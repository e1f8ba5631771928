kernel void k(global int* v) {
  local int again;
  int mine = v[get_global_id(0)] + 1, rounds = 0;
  for (;;) {
    if (get_local_id(0) == 0) again = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (mine > 1) { mine /= 2; atomic_or(&again, 1); }
    barrier(CLK_LOCAL_MEM_FENCE);
    int stop = !again;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (stop) break;
    rounds++;
  }
  v[get_global_id(0)] = rounds;
}
