// A kernel here hashes what it computes, in numbered sections. Section s of work-item i is out[s * items + i], so the
// first wrong index names both.
#define ITEMS (get_global_size(0) * get_global_size(1) * get_global_size(2))
#define FROM_OFFSET(d) (get_global_id(d) - get_global_offset(d))
#define ITEM ((FROM_OFFSET(2) * get_global_size(1) + FROM_OFFSET(1)) * get_global_size(0) + FROM_OFFSET(0))

// Declares `id`, a random number `r` that belongs to it, and the hash `h`.
#define BEGIN           \
  const int id = ITEM;  \
  const int r = in[id]; \
  uint h = 0
#define END_SECTION(s) (out[(s) * ITEMS + id] = (ushort)(h >> 16), h = 0)

#define SEE(x) (h = fold(h, (long)(x)))
#define SEE2(v) (h = fold2(h, convert_long2(v)))
#define SEE3(v) (h = fold3(h, convert_long3(v)))
#define SEE4(v) (h = fold4(h, convert_long4(v)))
#define SEE8(v) (h = fold8(h, convert_long8(v)))
#define SEE16(v) (h = fold16(h, convert_long16(v)))

uint fold(uint h, long x) { return ((h ^ h >> 15) + (uint)x + (uint)(x >> 32) * 7u + 1u) * 0x9e3779b1u; }
uint fold2(uint h, long2 v) { return fold(fold(h, v.x), v.y); }
uint fold3(uint h, long3 v) { return fold(fold2(h, v.xy), v.z); }
uint fold4(uint h, long4 v) { return fold2(fold2(h, v.lo), v.hi); }
uint fold8(uint h, long8 v) { return fold4(fold4(h, v.lo), v.hi); }
uint fold16(uint h, long16 v) { return fold8(fold8(h, v.lo), v.hi); }
