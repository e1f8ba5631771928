// Reading and writing images. Every kind of image has the coordinates x, y and z. A sampler applies to the first
// `dimensions` of them; of the others, y is 0, and z is the layer of an array or 0.
#pragma once

#include "kernport/builtins/common.h"
#include "kernport/builtins/image_layout.h"

namespace kernport {

inline i32 get_image_width(const Image* image) { return image->width; }
inline i32 get_image_height(const Image* image) { return image->height; }
inline i32 get_image_depth(const Image* image) { return image->depth; }
inline i32 get_image_channel_order(const Image* image) { return i32(image->format.order); }
inline i32 get_image_channel_data_type(const Image* image) { return i32(image->format.type); }

namespace detail {

/// Null outside the image.
inline char* pixel_at(const Image* image, int x, int y, int z) {
  if (x < 0 || x >= image->width || y < 0 || y >= image->height || z < 0 || z >= image->depth) return nullptr;
  return image->data + z * image->slice_pitch + y * image->row_pitch + u64(x) * image->format.pixel_bytes();
}

inline Color texel(const Image* image, int x, int y, int z) {
  const char* pixel = pixel_at(image, x, y, z);
  return pixel == nullptr ? border_color(image->format) : unpack_pixel(image->format, pixel);
}

/// Only CLK_ADDRESS_CLAMP leaves the image. Without an addressing mode that is undefined, and the edge is as good.
KERNPORT_INLINE int address(int position, int size, u32 sampler) {
  return (sampler & kSamplerAddressMask) == kSamplerClamp ? position : clamp(position, 0, size - 1);
}

/// Of a whole number, which may be far outside any image.
KERNPORT_INLINE int to_position(float whole) { return int(clamp(whole, -0x1p30F, 0x1p30F)); }

/// Two texels along one axis, and the weight of the second.
struct Taps {
  int position[2];
  float weight;
};

KERNPORT_INLINE Taps taps(float coordinate, int size, u32 sampler) {
  const u32 mode = sampler & kSamplerAddressMask;
  float u = coordinate;
  if ((sampler & kSamplerNormalized) != 0) {
    if (mode == kSamplerRepeat) u -= floor(u);
    if (mode == kSamplerMirroredRepeat) u = fabs(u - 2 * rint(u / 2));
    u *= float(size);
  }
  if ((sampler & kSamplerLinear) != 0) u -= 0.5F;
  const int first = to_position(floor(u));
  Taps result{{first, first + 1}, isfinite(u) ? u - floor(u) : 0};
  for (int& position : result.position) {
    if (mode == kSamplerRepeat) position += position < 0 ? size : (position >= size ? -size : 0);
    position = address(position, size, sampler);
  }
  return result;
}

KERNPORT_INLINE Color sample(const Image* image, u32 sampler, int dimensions, int x, int y, int z) {
  return texel(image, address(x, image->width, sampler), address(y, image->height, sampler),
               address(z, image->depth, dimensions == 3 ? sampler : kSamplerClampToEdge));
}

KERNPORT_INLINE Color sample(const Image* image, u32 sampler, int dimensions, float x, float y, float z) {
  const Taps along[3] = {
      taps(x, image->width, sampler), dimensions >= 2 ? taps(y, image->height, sampler) : Taps{},
      dimensions == 3 ? taps(z, image->depth, sampler) : taps(rint(z), image->depth, kSamplerClampToEdge)};
  if ((sampler & kSamplerLinear) == 0 || image->format.is_integer()) {
    return texel(image, along[0].position[0], along[1].position[0], along[2].position[0]);
  }
  float sum[4] = {};
  for (int corner = 0; corner < 1 << dimensions; ++corner) {
    float weight = 1;
    for (int axis = 0; axis < dimensions; ++axis) {
      weight *= (corner >> axis & 1) != 0 ? along[axis].weight : 1 - along[axis].weight;
    }
    const Color color =
        texel(image, along[0].position[corner & 1], along[1].position[corner >> 1 & 1], along[2].position[corner >> 2]);
    for (int i = 0; i < 4; ++i) sum[i] = mad(weight, bit_cast<float>(color.bits[i]), sum[i]);
  }
  return __builtin_bit_cast(Color, sum);
}

}  // namespace detail

template <class Coordinate>
KERNPORT_INLINE vec<float, 4> read_imagef(const Image* image, u32 sampler, i32 dimensions, Coordinate x, Coordinate y,
                                          Coordinate z) {
  return bit_cast<vec<float, 4>>(detail::sample(image, sampler, dimensions, x, y, z));
}

template <class Coordinate>
KERNPORT_INLINE vec<int, 4> read_imagei(const Image* image, u32 sampler, i32 dimensions, Coordinate x, Coordinate y,
                                        Coordinate z) {
  return bit_cast<vec<int, 4>>(detail::sample(image, sampler, dimensions, x, y, z));
}

/// A write outside the image is dropped.
template <class T>
inline void write_image(const Image* image, i32 x, i32 y, i32 z, T red, T green, T blue, T alpha) {
  using detail::bits_of;
  char* pixel = detail::pixel_at(image, x, y, z);
  if (pixel != nullptr)
    pack_pixel(image->format, {{bits_of(red), bits_of(green), bits_of(blue), bits_of(alpha)}}, pixel);
}

}  // namespace kernport
