// Rotates and scales an RGBA image about its centre, with bilinear sampling and a transparent outside.
float4 texel(__global const uchar4* image, int2 p, int2 size) {
  if (any(p < 0) || any(p >= size)) return (float4)(0.0f);
  return convert_float4(image[mad24(p.y, size.x, p.x)]);
}

__kernel void rotate_bilinear(__global const uchar4* src, __global uchar4* dst, int2 size, float angle, float scale) {
  const int2 pos = (int2)(get_global_id(0), get_global_id(1));
  if (any(pos >= size)) return;

  const float2 centre = 0.5f * convert_float2(size);
  const float2 d = (convert_float2(pos) - centre) * scale;
  const float c = cos(angle), s = sin(angle);
  const float2 from = centre + (float2)(c * d.x - s * d.y, s * d.x + c * d.y);

  const float2 corner = floor(from), f = from - corner;
  const int2 p = convert_int2(corner);
  const float4 top = mix(texel(src, p, size), texel(src, p + (int2)(1, 0), size), f.x);
  const float4 bottom = mix(texel(src, p + (int2)(0, 1), size), texel(src, p + 1, size), f.x);
  dst[pos.y * size.x + pos.x] = convert_uchar4_sat(mix(top, bottom, f.y) + 0.5f);
}
