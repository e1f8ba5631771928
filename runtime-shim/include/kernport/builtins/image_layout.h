// How images and samplers are held in memory: what the driver and compiled kernels agree on.
#pragma once

namespace kernport {

// The values are those of cl_channel_order and cl_channel_type.
enum class ChannelOrder : unsigned {
  R = 0x10B0,
  A = 0x10B1,
  RG = 0x10B2,
  RA = 0x10B3,
  RGBA = 0x10B5,
  BGRA = 0x10B6,
  ARGB = 0x10B7,
  Intensity = 0x10B8,
  Luminance = 0x10B9,
};

enum class ChannelType : unsigned {
  Snorm8 = 0x10D0,
  Snorm16 = 0x10D1,
  Unorm8 = 0x10D2,
  Unorm16 = 0x10D3,
  Int8 = 0x10D7,
  Int16 = 0x10D8,
  Int32 = 0x10D9,
  Uint8 = 0x10DA,
  Uint16 = 0x10DB,
  Uint32 = 0x10DC,
  Half = 0x10DD,
  Float = 0x10DE,
};

inline constexpr ChannelOrder kChannelOrders[] = {ChannelOrder::R,    ChannelOrder::A,         ChannelOrder::RG,
                                                  ChannelOrder::RA,   ChannelOrder::RGBA,      ChannelOrder::BGRA,
                                                  ChannelOrder::ARGB, ChannelOrder::Intensity, ChannelOrder::Luminance};
inline constexpr ChannelType kChannelTypes[] = {ChannelType::Snorm8,  ChannelType::Snorm16, ChannelType::Unorm8,
                                                ChannelType::Unorm16, ChannelType::Int8,    ChannelType::Int16,
                                                ChannelType::Int32,   ChannelType::Uint8,   ChannelType::Uint16,
                                                ChannelType::Uint32,  ChannelType::Half,    ChannelType::Float};

struct ImageFormat {
  ChannelOrder order = ChannelOrder::RGBA;
  ChannelType type = ChannelType::Float;

  /// 0 for an order that is not supported.
  constexpr unsigned channels() const {
    switch (order) {
      case ChannelOrder::R:
      case ChannelOrder::A:
      case ChannelOrder::Intensity:
      case ChannelOrder::Luminance: return 1;
      case ChannelOrder::RG:
      case ChannelOrder::RA: return 2;
      case ChannelOrder::RGBA:
      case ChannelOrder::BGRA:
      case ChannelOrder::ARGB: return 4;
    }
    return 0;
  }

  /// 0 for a type that is not supported.
  constexpr unsigned channel_bytes() const {
    switch (type) {
      case ChannelType::Snorm8:
      case ChannelType::Unorm8:
      case ChannelType::Int8:
      case ChannelType::Uint8: return 1;
      case ChannelType::Snorm16:
      case ChannelType::Unorm16:
      case ChannelType::Int16:
      case ChannelType::Uint16:
      case ChannelType::Half: return 2;
      case ChannelType::Int32:
      case ChannelType::Uint32:
      case ChannelType::Float: return 4;
    }
    return 0;
  }

  constexpr unsigned pixel_bytes() const { return channels() * channel_bytes(); }
  /// Whether kernels see the channels as integers.
  constexpr bool is_integer() const { return type >= ChannelType::Int8 && type <= ChannelType::Uint32; }

  /// For every kind of image, and for reading, writing and both.
  constexpr bool is_supported() const {
    if (order == ChannelOrder::BGRA || order == ChannelOrder::ARGB) return channel_bytes() == 1;
    if (order == ChannelOrder::Intensity || order == ChannelOrder::Luminance)
      return pixel_bytes() != 0 && !is_integer();
    return pixel_bytes() != 0;
  }
};

/// A kernel's image argument is a pointer to this.
struct Image {
  char* data = nullptr;
  unsigned long row_pitch = 0;    // in bytes
  unsigned long slice_pitch = 0;  // between the slices of a 3D image, or the layers of a 1D or 2D array
  int width = 1;
  int height = 1;  // 1 in a 1D image or array
  int depth = 1;   // the number of slices or layers
  ImageFormat format;
};

// A kernel's sampler argument is an unsigned with these bits, which are OpenCL C's CLK_ constants.
inline constexpr unsigned kSamplerNormalized = 0x1;
inline constexpr unsigned kSamplerAddressNone = 0x0;
inline constexpr unsigned kSamplerClampToEdge = 0x2;
inline constexpr unsigned kSamplerClamp = 0x4;
inline constexpr unsigned kSamplerRepeat = 0x6;
inline constexpr unsigned kSamplerMirroredRepeat = 0x8;
inline constexpr unsigned kSamplerAddressMask = 0xE;
inline constexpr unsigned kSamplerNearest = 0x10;
inline constexpr unsigned kSamplerLinear = 0x20;

/// The bits of red, green, blue and alpha: floats, or 32-bit integers if the format is_integer().
struct Color {
  unsigned bits[4];
};

namespace detail {

/// For each of red, green, blue and alpha, the channel that holds it, or -1.
struct ChannelMap {
  signed char of[4];
};

constexpr ChannelMap channel_map(ChannelOrder order) {
  switch (order) {
    case ChannelOrder::R: return {{0, -1, -1, -1}};
    case ChannelOrder::A: return {{-1, -1, -1, 0}};
    case ChannelOrder::RG: return {{0, 1, -1, -1}};
    case ChannelOrder::RA: return {{0, -1, -1, 1}};
    case ChannelOrder::BGRA: return {{2, 1, 0, 3}};
    case ChannelOrder::ARGB: return {{1, 2, 3, 0}};
    case ChannelOrder::Intensity: return {{0, 0, 0, 0}};
    case ChannelOrder::Luminance: return {{0, 0, 0, -1}};
    case ChannelOrder::RGBA: break;
  }
  return {{0, 1, 2, 3}};
}

template <class T>
inline constexpr long kChannelMax = (1L << (sizeof(T) * 8 - (T(-1) < 0 ? 1 : 0))) - 1;

// Each codec turns a channel as it is stored into the bits that kernels see, and back.
template <class T>
struct IntegerChannel {
  using Stored = T;
  static unsigned decode(T stored) { return static_cast<unsigned>(static_cast<long>(stored)); }
  static T encode(unsigned bits) {
    const long value = T(-1) < 0 ? long{static_cast<int>(bits)} : long{bits};
    return static_cast<T>(value > kChannelMax<T> ? kChannelMax<T> : value < ~kChannelMax<T> ? ~kChannelMax<T> : value);
  }
};

template <class T>
struct NormalizedChannel {
  using Stored = T;
  static unsigned decode(T stored) {
    const float value = static_cast<float>(stored) / kChannelMax<T>;
    return __builtin_bit_cast(unsigned, value < -1 ? -1.0F : value);
  }
  static T encode(unsigned bits) {
    constexpr float kHigh = kChannelMax<T>;
    constexpr float kLow = T(-1) < 0 ? -kHigh - 1 : 0;
    const float value = __builtin_rintf(__builtin_bit_cast(float, bits) * kHigh);
    return static_cast<T>(__builtin_isnan(value) ? 0 : value > kHigh ? kHigh : value < kLow ? kLow : value);
  }
};

template <class T>
struct FloatChannel {
  using Stored = T;
  static unsigned decode(T stored) { return __builtin_bit_cast(unsigned, static_cast<float>(stored)); }
  static T encode(unsigned bits) { return static_cast<T>(__builtin_bit_cast(float, bits)); }
};

template <class Action>
auto with_codec(ChannelType type, Action action) {
  switch (type) {
    case ChannelType::Snorm8: return action(NormalizedChannel<signed char>{});
    case ChannelType::Snorm16: return action(NormalizedChannel<short>{});
    case ChannelType::Unorm8: return action(NormalizedChannel<unsigned char>{});
    case ChannelType::Unorm16: return action(NormalizedChannel<unsigned short>{});
    case ChannelType::Int8: return action(IntegerChannel<signed char>{});
    case ChannelType::Int16: return action(IntegerChannel<short>{});
    case ChannelType::Uint8: return action(IntegerChannel<unsigned char>{});
    case ChannelType::Uint16: return action(IntegerChannel<unsigned short>{});
    case ChannelType::Half: return action(FloatChannel<_Float16>{});
    case ChannelType::Int32:
    case ChannelType::Uint32:
    case ChannelType::Float: break;
  }
  return action(IntegerChannel<unsigned>{});
}

}  // namespace detail

/// What a kernel reads outside an image, and in the channels that a format lacks.
inline Color border_color(ImageFormat format) {
  const unsigned one = format.is_integer() ? 1 : __builtin_bit_cast(unsigned, 1.0F);
  return {{0, 0, 0, detail::channel_map(format.order).of[3] < 0 ? one : 0}};
}

inline Color unpack_pixel(ImageFormat format, const char* pixel) {
  return detail::with_codec(format.type, [=](auto codec) {
    const detail::ChannelMap map = detail::channel_map(format.order);
    Color color = border_color(format);
    for (int i = 0; i < 4; ++i) {
      if (map.of[i] < 0) continue;
      typename decltype(codec)::Stored stored;
      __builtin_memcpy(&stored, pixel + map.of[i] * sizeof stored, sizeof stored);
      color.bits[i] = codec.decode(stored);
    }
    return color;
  });
}

/// Writes format.pixel_bytes() bytes. The fill colour of clEnqueueFillImage is a Color.
inline void pack_pixel(ImageFormat format, const Color& color, char* pixel) {
  detail::with_codec(format.type, [&](auto codec) {
    const detail::ChannelMap map = detail::channel_map(format.order);
    for (int i = 3; i >= 0; --i) {  // red comes last, for intensity and luminance
      if (map.of[i] < 0) continue;
      const auto stored = codec.encode(color.bits[i]);
      __builtin_memcpy(pixel + map.of[i] * sizeof stored, &stored, sizeof stored);
    }
  });
}

}  // namespace kernport
