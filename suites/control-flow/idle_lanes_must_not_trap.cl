kernel void k(global const int* in, global int* out, int n) {
  long i = get_global_id(0);
  int d = i < n ? in[i] : 0;
  out[i] = d != 0 ? 100 / d : i > 300 ? in[i << 32] : -1;
}
