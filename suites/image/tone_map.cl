// Maps high-dynamic-range pixels, stored as halves, to packed sRGB: exposure, Reinhard's curve, then gamma.
inline float3 encode_srgb(float3 c) {
  return select(1.055f * pow(c, (float3)(1.0f / 2.4f)) - 0.055f, 12.92f * c, c <= 0.0031308f);
}

__kernel void tone_map(__global const half* hdr, __global uchar4* ldr, float stops, uint pixels) {
  const uint i = get_global_id(0);
  if (i >= pixels) return;

  float3 colour = vload_half4(i, hdr).xyz * exp2(stops);
  colour = encode_srgb(colour / (1.0f + colour));
  ldr[i] = (uchar4)(convert_uchar3_sat_rte(255.0f * colour), (uchar)255);
}
