// ChaCha20 encryption, one 64-byte block per work-item. The state's rows are vectors, so diagonals are swizzles.
#define QUARTER_ROUNDS(a, b, c, d) \
  a += b;                          \
  d = rotate(d ^ a, (uint4)16);    \
  c += d;                          \
  b = rotate(b ^ c, (uint4)12);    \
  a += b;                          \
  d = rotate(d ^ a, (uint4)8);     \
  c += d;                          \
  b = rotate(b ^ c, (uint4)7)

__kernel void chacha20(__global uint4* data, const uint8 key, const uint4 start,  // counter, then nonce
                       const uint blocks) {
  const uint block = get_global_id(0);
  if (block >= blocks) return;

  const uint4 sigma = (uint4)(0x61707865, 0x3320646e, 0x79622d32, 0x6b206574);
  uint4 position = start;
  position.x += block;

  uint4 a = sigma, b = key.lo, c = key.hi, d = position;
  for (int i = 0; i < 10; i++) {
    QUARTER_ROUNDS(a, b, c, d);
    b = b.yzwx;
    c = c.zwxy;
    d = d.wxyz;
    QUARTER_ROUNDS(a, b, c, d);
    b = b.wxyz;
    c = c.zwxy;
    d = d.yzwx;
  }
  data[4 * block + 0] ^= a + sigma;
  data[4 * block + 1] ^= b + key.lo;
  data[4 * block + 2] ^= c + key.hi;
  data[4 * block + 3] ^= d + position;
}
