// RGBA to luma, with the BT.601 weights.
__kernel void grayscale(__global const uchar4* rgba, __global uchar* gray, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height) {
    const float4 pixel = convert_float4(rgba[y * width + x]);
    gray[y * width + x] = convert_uchar_sat_rte(dot(pixel, (float4)(0.299f, 0.587f, 0.114f, 0.0f)));
  }
}
