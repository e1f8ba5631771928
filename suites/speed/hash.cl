kernel void k(global uint* out, int rounds) {
  uint a = get_global_id(0), b = 0x9e3779b9u;
  for (int r = 0; r < rounds; ++r) {
    a += b;
    b = rotate(b, 13u) ^ a;
    a = a * 0x85ebca6bu + r;
  }
  out[get_global_id(0)] = a ^ b;
}
