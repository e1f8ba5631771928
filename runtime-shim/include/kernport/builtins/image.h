// Reading and writing images. A pixel's offset in bytes is the sum of one offset for each axis. Those are computed in
// the lanes; only the pixels are then moved one work-item at a time.
#pragma once

#include "kernport/builtins/common.h"
#include "kernport/builtins/image_layout.h"

namespace kernport {

inline i32 get_image_width(const Image* image) { return image->width; }
inline i32 get_image_height(const Image* image) { return image->height; }
inline i32 get_image_depth(const Image* image) { return image->depth; }
inline i64 get_image_pixel_pitch(const Image* image) { return image->format.pixel_bytes(); }
inline i64 get_image_row_pitch(const Image* image) { return i64(image->row_pitch); }
inline i64 get_image_slice_pitch(const Image* image) { return i64(image->slice_pitch); }
inline i32 get_image_channel_order(const Image* image) { return i32(image->format.order); }
inline i32 get_image_channel_data_type(const Image* image) { return i32(image->format.type); }

namespace detail {

/// The offset of the border, which keeps a sum of offsets negative.
inline constexpr long kBorder = -(1L << 60);

/// `coordinate` in pixels, such that the pixel to read is at its floor.
KERNPORT_INLINE float in_pixels(u32 sampler, i32 size, float coordinate) {
  const u32 mode = sampler & kSamplerAddressMask;
  const float repeated = coordinate - floor(coordinate);
  const float mirrored = fabs(coordinate - 2 * rint(coordinate / 2));
  const float wrapped = mode == kSamplerRepeat ? repeated : mode == kSamplerMirroredRepeat ? mirrored : coordinate;
  const float scaled = (sampler & kSamplerNormalized) != 0 ? wrapped * float(size) : coordinate;
  return clamp(scaled - ((sampler & kSamplerLinear) != 0 ? 0.5F : 0.0F), -0x1p30F, 0x1p30F);
}

using Channels __attribute__((vector_size(16))) = float;
using Words __attribute__((vector_size(16))) = int;
using Bytes __attribute__((vector_size(4))) = unsigned char;

KERNPORT_INLINE bool has_format(const Image* image, ChannelOrder order, ChannelType type) {
  return bit_cast<u64>(image->format) == bit_cast<u64>(ImageFormat{order, type});
}

template <class T>
KERNPORT_INLINE T load(const char* address) {
  T value;
  __builtin_memcpy(&value, address, sizeof value);
  return value;
}

__attribute__((noinline, pure)) inline Channels load_any_pixel(const Image* image, long offset) {
  return bit_cast<Channels>(offset < 0 ? border_color(image->format)
                                       : unpack_pixel(image->format, image->data + offset));
}

/// The bits of a Color. The commonest formats take a short way.
KERNPORT_INLINE Channels load_pixel(const Image* image, long offset) {
  if (offset >= 0) {
    const char* pixel = image->data + offset;
    if (has_format(image, ChannelOrder::RGBA, ChannelType::Float)) return load<Channels>(pixel);
    if (has_format(image, ChannelOrder::R, ChannelType::Float)) return Channels{load<float>(pixel), 0, 0, 1};
    if (has_format(image, ChannelOrder::RGBA, ChannelType::Unorm8)) {
      return __builtin_convertvector(__builtin_convertvector(load<Bytes>(pixel), Words), Channels) * (1.0F / 255);
    }
  }
  return load_any_pixel(image, offset);
}

KERNPORT_INLINE Channels blend(const Image* image, long offset) { return load_pixel(image, offset); }

template <class... Axes>
KERNPORT_INLINE Channels blend(const Image* image, long offset, long first, long second, float weight, Axes... more) {
  return blend(image, offset + first, more...) * (1 - weight) + blend(image, offset + second, more...) * weight;
}

KERNPORT_INLINE long first_offset(long offset) { return offset; }

template <class... Axes>
KERNPORT_INLINE long first_offset(long offset, long first, long, float, Axes... more) {
  return first_offset(offset + first, more...);
}

__attribute__((noinline)) inline void store_any_pixel(const Image* image, char* pixel, Channels color) {
  pack_pixel(image->format, bit_cast<Color>(color), pixel);
}

}  // namespace detail

/// Only CLK_ADDRESS_CLAMP leaves the image. Without an addressing mode that is undefined, and the edge is as good.
KERNPORT_INLINE i64 pixel_offset(u32 sampler, i32 size, i64 pitch, i32 position) {
  const i32 inside = clamp(position, 0, size - 1);
  return (sampler & kSamplerAddressMask) == kSamplerClamp && inside != position ? detail::kBorder : inside * pitch;
}

/// A linear filter blends the taps 0 and 1.
KERNPORT_INLINE i64 tap_offset(u32 sampler, i32 size, i64 pitch, f32 coordinate, i32 tap) {
  const i32 position = i32(floor(detail::in_pixels(sampler, size, coordinate))) + tap;
  const i32 wrap = position < 0 ? size : (position >= size ? -size : 0);
  return pixel_offset(sampler, size, pitch, position + ((sampler & kSamplerAddressMask) == kSamplerRepeat ? wrap : 0));
}

/// That of tap 1.
KERNPORT_INLINE f32 tap_weight(u32 sampler, i32 size, f32 coordinate) {
  const float position = detail::in_pixels(sampler, size, coordinate);
  return position - floor(position);
}

/// `axes` are the offsets of both taps, and the weight, for each axis that the sampler may filter along.
template <class... Axes>
KERNPORT_INLINE vec<float, 4> read_imagef(const Image* image, u32 sampler, i64 offset, Axes... axes) {
  if ((sampler & kSamplerLinear) != 0) return bit_cast<vec<float, 4>>(detail::blend(image, offset, axes...));
  return bit_cast<vec<float, 4>>(detail::load_pixel(image, detail::first_offset(offset, axes...)));
}

KERNPORT_INLINE vec<int, 4> read_imagei(const Image* image, i64 offset) {
  return bit_cast<vec<int, 4>>(detail::load_any_pixel(image, offset));
}

/// A write to the border is dropped.
template <class T>
KERNPORT_INLINE void write_image(const Image* image, i64 offset, T red, T green, T blue, T alpha) {
  using namespace detail;
  if (offset < 0) return;
  char* pixel = image->data + offset;
  const Channels color{bit_cast<float>(red), bit_cast<float>(green), bit_cast<float>(blue), bit_cast<float>(alpha)};
  if (has_format(image, ChannelOrder::RGBA, ChannelType::Float)) {
    __builtin_memcpy(pixel, &color, sizeof color);
  } else if (has_format(image, ChannelOrder::R, ChannelType::Float)) {
    __builtin_memcpy(pixel, &red, sizeof red);
  } else if (has_format(image, ChannelOrder::RGBA, ChannelType::Unorm8)) {
    const Channels positive = color > 0 ? color : Channels{};
    // The sum is rounded to an integer, which is left in the low bits.
    const Channels rounded = (positive < 1 ? positive : Channels{} + 1) * 255 + 0x1p23F;
    const Bytes bytes = __builtin_convertvector(bit_cast<Words>(rounded), Bytes);
    __builtin_memcpy(pixel, &bytes, sizeof bytes);
  } else {
    store_any_pixel(image, pixel, color);
  }
}

}  // namespace kernport
