// Max pooling that remembers where each maximum was. The flat id is taken apart into channel, row and column.
#define FOR_EACH_ITEM(i, n) for (int i = get_global_id(0); i < (n); i += get_global_size(0))

__kernel void max_pool(const int outputs, __global const float* input, const int side, const int pooled_side,
                       const int window, const int stride, __global float* output, __global int* source) {
  FOR_EACH_ITEM(index, outputs) {
    const int px = index % pooled_side;
    const int py = (index / pooled_side) % pooled_side;
    const int channel = index / pooled_side / pooled_side;
    const int x_end = min(px * stride + window, side), y_end = min(py * stride + window, side);
    __global const float* plane = input + channel * side * side;

    float best = -FLT_MAX;
    int where = -1;
    for (int y = py * stride; y < y_end; ++y) {
      for (int x = px * stride; x < x_end; ++x) {
        if (plane[y * side + x] > best) {
          where = y * side + x;
          best = plane[where];
        }
      }
    }
    output[index] = best;
    source[index] = where;
  }
}
