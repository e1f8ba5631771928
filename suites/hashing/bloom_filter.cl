// Inserts 64-bit keys into a Bloom filter, then tests others against it. The number of bits is a power of two.
#define PROBES 4

inline ulong mix64(ulong z) {
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9UL;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebUL;
  return z ^ (z >> 31);
}

inline uint probe(ulong hash, uint i, uint bits) { return ((uint)hash + i * (uint)(hash >> 32)) & (bits - 1); }

__kernel void insert_keys(__global const ulong* keys, uint n, __global uint* filter, uint bits) {
  if (get_global_id(0) >= n) return;
  const ulong hash = mix64(keys[get_global_id(0)]);
  for (uint i = 0; i < PROBES; i++) {
    const uint bit = probe(hash, i, bits);
    atomic_or(&filter[bit / 32], 1u << (bit % 32));
  }
}

__kernel void test_keys(__global const ulong* keys, uint n, __global const uint* filter, uint bits,
                        __global uchar* present) {
  if (get_global_id(0) >= n) return;
  const ulong hash = mix64(keys[get_global_id(0)]);
  bool found = true;
  for (uint i = 0; i < PROBES && found; i++) {
    const uint bit = probe(hash, i, bits);
    found = filter[bit / 32] >> (bit % 32) & 1;
  }
  present[get_global_id(0)] = found;
}
