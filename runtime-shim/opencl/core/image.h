#pragma once

#include "kernport/builtins/image_layout.h"
#include "runtime-shim/opencl/core/transfer.h"

namespace kernport::opencl {

inline constexpr size_t kMaxImage2dSide = 16384;
inline constexpr size_t kMaxImage3dSide = 2048;
inline constexpr size_t kMaxImageLayers = 2048;
inline constexpr size_t kMaxImageBufferPixels = size_t{1} << 27;

/// What tells the kinds of image apart.
struct ImageKind {
  cl_mem_object_type type;
  std::string_view name;  // in OpenCL C
  unsigned dimensions;    // of one layer
  bool has_layers;
  size_t max_side;

  bool has_slices() const { return has_layers || dimensions == 3; }
  /// Null if `type` is not that of an image.
  static const ImageKind* of(cl_mem_object_type type);
};

class ImageObject : public Memory {
 public:
  /// A part of an image.
  struct Part {
    Box box;
    Extent extent;
  };

  /// Checks everything that clCreateImage takes.
  static Ref<Memory> create(Context& context, cl_mem_flags flags, const cl_image_format* format,
                            const cl_image_desc* description, void* host_pointer);

  template <class... Storage>
  ImageObject(const ImageKind& kind, const Image& shape, Storage&&... storage)
      : Memory(std::forward<Storage>(storage)...), kind(kind), layout(placed(shape)) {}

  /// Throws CL_INVALID_VALUE unless `origin` and `region`, as the API gives them, are within the image.
  Part part(const size_t* origin, const size_t* region);

  const ImageKind& kind;
  const Image layout;

 private:
  Image placed(Image shape) const {
    shape.data = data();
    return shape;
  }
};

class Sampler : public Object<_cl_sampler, CL_INVALID_SAMPLER> {
 public:
  /// Throws CL_INVALID_VALUE for modes that are unknown.
  Sampler(Context& context, cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter,
          std::vector<cl_sampler_properties> properties);

  const Ref<Context> context;
  const cl_bool normalized;
  const cl_addressing_mode addressing;
  const cl_filter_mode filter;
  const std::vector<cl_sampler_properties> properties;
  const unsigned bits;  // as a kernel takes it
};

}  // namespace kernport::opencl
