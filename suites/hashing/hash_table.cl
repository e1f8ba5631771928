// Counts keys in an open-addressing table, then looks some up. Slots depend on timing; the counts do not.
#define EMPTY 0u

typedef struct {
  uint key;
  uint count;
} Slot;

inline uint home(uint key, uint capacity) { return mul_hi(key * 2654435761u, capacity); }

__kernel void count_keys(__global const uint* keys, uint n, __global Slot* table, uint capacity) {
  const uint id = get_global_id(0);
  if (id >= n) return;

  const uint key = keys[id];
  uint slot = home(key, capacity);
  while (true) {
    const uint owner = atomic_cmpxchg(&table[slot].key, EMPTY, key);
    if (owner == EMPTY || owner == key) break;
    if (++slot == capacity) slot = 0;
  }
  atomic_inc(&table[slot].count);
}

__kernel void look_up(__global const uint* queries, uint n, __global const Slot* table, uint capacity,
                      __global uint* counts) {
  const uint id = get_global_id(0);
  if (id >= n) return;

  const uint key = queries[id];
  for (uint slot = home(key, capacity);; slot = (slot + 1) % capacity) {
    const Slot found = table[slot];
    if (found.key == key || found.key == EMPTY) {
      counts[id] = found.count;
      return;
    }
  }
}
