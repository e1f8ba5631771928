// SHA-256 of many 32-byte messages, given as big-endian words. Each fits one block with its padding.
#define ROTR(x, n) rotate((x), 32u - (n))
#define CH(x, y, z) bitselect((z), (y), (x))
#define MAJ(x, y, z) bitselect((x), (y), (x) ^ (z))
#define BIG0(x) (ROTR(x, 2u) ^ ROTR(x, 13u) ^ ROTR(x, 22u))
#define BIG1(x) (ROTR(x, 6u) ^ ROTR(x, 11u) ^ ROTR(x, 25u))
#define SMALL0(x) (ROTR(x, 7u) ^ ROTR(x, 18u) ^ ((x) >> 3))
#define SMALL1(x) (ROTR(x, 17u) ^ ROTR(x, 19u) ^ ((x) >> 10))

__constant uint INITIAL[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                              0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

__constant uint K[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

__kernel void sha256(__global const uint* messages, __global uint* digests, uint count) {
  const uint id = get_global_id(0);
  if (id >= count) return;

  uint w[16] = {0};  // the schedule, as a ring
  for (int i = 0; i < 8; i++) w[i] = messages[id * 8 + i];
  w[8] = 0x80000000;
  w[15] = 256;

  uint a = INITIAL[0], b = INITIAL[1], c = INITIAL[2], d = INITIAL[3];
  uint e = INITIAL[4], f = INITIAL[5], g = INITIAL[6], h = INITIAL[7];
#pragma unroll
  for (int i = 0; i < 64; i++) {
    if (i >= 16) w[i & 15] += SMALL1(w[(i - 2) & 15]) + w[(i - 7) & 15] + SMALL0(w[(i - 15) & 15]);
    const uint t1 = h + BIG1(e) + CH(e, f, g) + K[i] + w[i & 15];
    const uint t2 = BIG0(a) + MAJ(a, b, c);
    h = g;
    g = f;
    f = e;
    e = d + t1;
    d = c;
    c = b;
    b = a;
    a = t1 + t2;
  }
  vstore8((uint8)(a, b, c, d, e, f, g, h) + vload8(0, INITIAL), id, digests);
}
