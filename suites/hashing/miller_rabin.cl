// Tests odd 32-bit numbers above 61 for primality. The bases 2, 7 and 61 decide every one of them.
uint mulmod(uint a, uint b, uint m) { return (ulong)a * b % m; }

uint powmod(uint base, uint exponent, uint m) {
  uint result = 1;
  for (; exponent; exponent >>= 1) {
    if (exponent & 1) result = mulmod(result, base, m);
    base = mulmod(base, base, m);
  }
  return result;
}

bool passes(uint n, uint base) {
  const int twos = 31 - clz((n - 1) & -(n - 1));
  uint x = powmod(base, (n - 1) >> twos, n);
  if (x == 1) return true;
  for (int i = 0; i < twos; i++, x = mulmod(x, x, n))
    if (x == n - 1) return true;
  return false;
}

__kernel void miller_rabin(uint first, __global uchar* is_prime) {
  const uint n = first + 2 * get_global_id(0);
  is_prime[get_global_id(0)] = passes(n, 2) && passes(n, 7) && passes(n, 61);
}
