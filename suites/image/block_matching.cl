// Motion search: the sum of absolute differences of each 8 x 8 block at each displacement.
// The reference frame has a margin of RANGE pixels all round.
#define BLOCK 8
#define RANGE 4
#define SIDE (2 * RANGE + 1)

// Dimension 0 is the displacement; dimensions 1 and 2 are the block.
__kernel void block_matching(__global const uchar* frame, __global const uchar* reference, __global ushort* cost,
                             int width) {
  const int candidate = get_global_id(0), bx = get_global_id(1), by = get_global_id(2);
  const int pitch = width + 2 * RANGE;
  frame += BLOCK * (by * width + bx);
  reference += (BLOCK * by + candidate / SIDE) * pitch + BLOCK * bx + candidate % SIDE;

  ushort8 sum = 0;
  for (int row = 0; row < BLOCK; row++)
    sum += convert_ushort8(abs_diff(vload8(0, frame + row * width), vload8(0, reference + row * pitch)));

  const ushort4 four = sum.lo + sum.hi;
  const ushort2 two = four.lo + four.hi;
  cost[(by * get_global_size(1) + bx) * SIDE * SIDE + candidate] = two.x + two.y;
}
