// Expected values for the cases in this folder.
#include "../common/reference.h"

static uint32_t rotr(uint32_t x, int n) { return x >> n | x << (32 - n); }

static int is_prime(uint32_t n) {
  for (uint64_t d = 2; d * d <= n; d += d == 2 ? 1 : 2)
    if (n % (uint32_t)d == 0) return 0;
  return 1;
}

static uint32_t fraction_bits(double x) { return ldexp(x - floor(x), 32); }

// The constants come from their definition: the roots of the first primes.
void sha256(const uint32_t (*messages)[8], uint32_t (*digests)[8], int count) {
  uint32_t initial[8], k[64];
  for (int i = 0, p = 2; i < 64; p++) {
    if (!is_prime(p)) continue;
    if (i < 8) initial[i] = fraction_bits(sqrt(p));
    k[i++] = fraction_bits(cbrt(p));
  }
  EACH (m, count) {
    uint32_t w[64] = {[8] = 1u << 31, [15] = 256}, s[8];
    memcpy(w, messages[m], sizeof messages[m]);
    for (int i = 16; i < 64; i++) {
      uint32_t x = w[i - 15], y = w[i - 2];
      w[i] = w[i - 16] + (rotr(x, 7) ^ rotr(x, 18) ^ x >> 3) + w[i - 7] + (rotr(y, 17) ^ rotr(y, 19) ^ y >> 10);
    }
    memcpy(s, initial, sizeof s);
    EACH (i, 64) {
      uint32_t a = s[0], e = s[4];
      uint32_t t1 = s[7] + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & s[5]) ^ (~e & s[6])) + k[i] + w[i];
      uint32_t t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & s[1]) ^ (a & s[2]) ^ (s[1] & s[2]));
      memmove(s + 1, s, 7 * sizeof *s);
      s[4] += t1;
      s[0] = t1 + t2;
    }
    EACH (i, 8) digests[m][i] = s[i] + initial[i];
  }
}

// A bit at a time, with no table.
void crc32(const uint8_t* packets, const uint16_t* lengths, uint32_t* checksums, int count, int pitch) {
  EACH (p, count) {
    uint32_t crc = ~0u;
    EACH (bit, 8 * lengths[p]) crc = crc >> 1 ^ (0xEDB88320 & -((crc ^ packets[p * pitch + bit / 8] >> bit % 8) & 1));
    checksums[p] = ~crc;
  }
}

static void quarter_round(uint32_t* x, int a, int b, int c, int d) {
  x[d] = rotr(x[d] ^ (x[a] += x[b]), 16);
  x[b] = rotr(x[b] ^ (x[c] += x[d]), 20);
  x[d] = rotr(x[d] ^ (x[a] += x[b]), 24);
  x[b] = rotr(x[b] ^ (x[c] += x[d]), 25);
}

void chacha20(uint32_t (*data)[16], const uint32_t* key, const uint32_t* start, int blocks) {
  uint32_t state[16], x[16];
  memcpy(state, "expand 32-byte k", 16);
  memcpy(state + 4, key, 32);
  memcpy(state + 12, start, 16);
  EACH (block, blocks) {
    memcpy(x, state, sizeof x);
    EACH (round, 20)
      EACH (i, 4) {
        const int slant = round % 2;
        quarter_round(x, i, 4 + (i + slant) % 4, 8 + (i + 2 * slant) % 4, 12 + (i + 3 * slant) % 4);
      }
    EACH (i, 16) data[block][i] ^= x[i] + state[i];
    state[12]++;
  }
}

static uint32_t bloom_bit(uint64_t z, int probe, uint32_t bits) {
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  z ^= z >> 31;
  return (z + probe * (z >> 32)) % bits;
}

void bloom_filter(const uint64_t* keys, const uint64_t* queries, int n, uint32_t* filter, uint32_t bits,
                  uint8_t* present) {
  EACH (i, n)
    EACH (probe, 4) {
      uint32_t bit = bloom_bit(keys[i], probe, bits);
      filter[bit / 32] |= 1u << bit % 32;
    }
  memset(present, 1, n);
  EACH (i, n)
    EACH (probe, 4) {
      uint32_t bit = bloom_bit(queries[i], probe, bits);
      present[i] &= filter[bit / 32] >> bit % 32;
    }
}

// Keys are at most `range`, so an array counts them.
void hash_table(const uint32_t* keys, const uint32_t* queries, int n, int range, uint32_t* counts) {
  uint32_t* tally = calloc(range + 1, sizeof *tally);
  EACH (i, n) tally[keys[i]]++;
  EACH (i, n) counts[i] = tally[queries[i]];
  free(tally);
}

void miller_rabin(uint32_t first, uint8_t* prime, int n) {
  EACH (i, n) prime[i] = is_prime(first + 2 * i);
}
