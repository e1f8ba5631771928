// A direct 3 x 3 convolution layer with zero padding, bias and ReLU. Tensors are laid out as channel, row, column.
#define KSIZE 3
#define PAD (KSIZE / 2)

__kernel void conv2d(__global const float* restrict input, __global const float* restrict weights,
                     __global const float* restrict bias, __global float* restrict output, const int channels,
                     const int height, const int width) {
  const int x = get_global_id(0), y = get_global_id(1), filter = get_global_id(2);
  if (x >= width || y >= height) return;

  float acc = bias[filter];
  for (int c = 0; c < channels; ++c) {
    for (int ky = 0; ky < KSIZE; ++ky) {
      for (int kx = 0; kx < KSIZE; ++kx) {
        const int iy = y + ky - PAD, ix = x + kx - PAD;
        if (iy >= 0 && iy < height && ix >= 0 && ix < width)
          acc += input[(c * height + iy) * width + ix] * weights[((filter * channels + c) * KSIZE + ky) * KSIZE + kx];
      }
    }
  }
  output[(filter * height + y) * width + x] = fmax(acc, 0.0f);
}
