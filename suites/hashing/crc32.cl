// The CRC-32 of packets of differing lengths, a byte at a time, with a table that each group builds in local memory.
#define POLYNOMIAL 0xEDB88320u

__kernel void crc32(__global const uchar* packets, __global const ushort* lengths, __global uint* checksums,
                    uint count, uint pitch) {
  __local uint table[256];
  for (uint i = get_local_id(0); i < 256; i += get_local_size(0)) {
    uint entry = i;
    for (int bit = 0; bit < 8; bit++) entry = (entry & 1) ? (entry >> 1) ^ POLYNOMIAL : entry >> 1;
    table[i] = entry;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint id = get_global_id(0);
  if (id >= count) return;

  __global const uchar* p = packets + id * pitch;
  uint crc = ~0u;
  for (uint left = lengths[id]; left--;) crc = table[(crc ^ *p++) & 0xFF] ^ (crc >> 8);
  checksums[id] = ~crc;
}
