#include "runtime-shim/opencl/core/image.h"

#include <algorithm>

namespace kernport::opencl {
namespace {

constexpr ImageKind kKinds[] = {
    {CL_MEM_OBJECT_IMAGE1D, "image1d_t", 1, false, kMaxImage2dSide},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, "image1d_buffer_t", 1, false, kMaxImageBufferPixels},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array_t", 1, true, kMaxImage2dSide},
    {CL_MEM_OBJECT_IMAGE2D, "image2d_t", 2, false, kMaxImage2dSide},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_t", 2, true, kMaxImage2dSide},
    {CL_MEM_OBJECT_IMAGE3D, "image3d_t", 3, false, kMaxImage3dSide},
};

ImageFormat checked_format(const cl_image_format* given) {
  require(given != nullptr, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  require(given->image_channel_order >= CL_R && given->image_channel_order <= CL_ABGR &&
              given->image_channel_data_type >= CL_SNORM_INT8 &&
              given->image_channel_data_type <= CL_UNORM_INT_101010_2,
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  const ImageFormat format{ChannelOrder{given->image_channel_order}, ChannelType{given->image_channel_data_type}};
  require(format.is_supported(), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  return format;
}

int checked_side(size_t side, size_t limit) {
  require(side != 0 && side <= limit, CL_INVALID_IMAGE_SIZE);
  return static_cast<int>(side);
}

/// The shape with the given pitches, each of which may be 0 for the smallest.
Image with_pitches(Image shape, size_t row_pitch, size_t slice_pitch) {
  constexpr size_t kBeyondAnyMemory = size_t{1} << 47;
  const size_t row_bytes = size_t{shape.format.pixel_bytes()} * shape.width;
  shape.row_pitch = row_pitch == 0 ? row_bytes : row_pitch;
  require(shape.row_pitch >= row_bytes && shape.row_pitch < kBeyondAnyMemory &&
              shape.row_pitch % shape.format.pixel_bytes() == 0,
          CL_INVALID_IMAGE_DESCRIPTOR);
  const size_t slice_bytes = shape.row_pitch * shape.height;
  shape.slice_pitch = slice_pitch == 0 ? slice_bytes : slice_pitch;
  require(shape.slice_pitch >= slice_bytes && shape.slice_pitch < kBeyondAnyMemory, CL_INVALID_IMAGE_DESCRIPTOR);
  return shape;
}

unsigned sampler_bits(cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter) {
  require(normalized == CL_TRUE || normalized == CL_FALSE, CL_INVALID_VALUE);
  require(filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR, CL_INVALID_VALUE);
  const unsigned bits =
      (normalized ? kSamplerNormalized : 0) | (filter == CL_FILTER_LINEAR ? kSamplerLinear : kSamplerNearest);
  switch (addressing) {
    case CL_ADDRESS_NONE: return bits | kSamplerAddressNone;
    case CL_ADDRESS_CLAMP_TO_EDGE: return bits | kSamplerClampToEdge;
    case CL_ADDRESS_CLAMP: return bits | kSamplerClamp;
    case CL_ADDRESS_REPEAT: return bits | kSamplerRepeat;
    case CL_ADDRESS_MIRRORED_REPEAT: return bits | kSamplerMirroredRepeat;
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

}  // namespace

const ImageKind* ImageKind::of(cl_mem_object_type type) {
  const auto* found = std::ranges::find(kKinds, type, &ImageKind::type);
  return found == std::end(kKinds) ? nullptr : found;
}

Ref<Memory> ImageObject::create(Context& context, cl_mem_flags flags, const cl_image_format* format,
                                const cl_image_desc* description, void* host_pointer) {
  check_memory_flags(flags);
  Image shape{.format = checked_format(format)};
  const ImageKind* kind = description ? ImageKind::of(description->image_type) : nullptr;
  require(kind != nullptr && description->num_mip_levels == 0 && description->num_samples == 0,
          CL_INVALID_IMAGE_DESCRIPTOR);
  shape.width = checked_side(description->image_width, kind->max_side);
  if (kind->dimensions >= 2) shape.height = checked_side(description->image_height, kind->max_side);
  if (kind->dimensions == 3) shape.depth = checked_side(description->image_depth, kind->max_side);
  if (kind->has_layers) shape.depth = checked_side(description->image_array_size, kMaxImageLayers);
  const Image packed = with_pitches(shape, 0, 0);

  if (kind->type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    Memory& buffer = from<Memory>(description->buffer, CL_INVALID_IMAGE_DESCRIPTOR);
    require(buffer.is_buffer() && buffer.context.get() == &context && packed.row_pitch <= buffer.size,
            CL_INVALID_IMAGE_DESCRIPTOR);
    return Ref<Memory>(*Ref<ImageObject>::make(*kind, packed, buffer, kind->type, flags, 0, packed.row_pitch));
  }

  // A 2D image of a buffer is an optional feature.
  require(description->buffer == nullptr,
          kind->type == CL_MEM_OBJECT_IMAGE2D ? CL_INVALID_OPERATION : CL_INVALID_IMAGE_DESCRIPTOR);
  check_host_pointer(flags, host_pointer);
  const size_t slice_pitch = kind->has_slices() ? description->image_slice_pitch : 0;
  require(host_pointer != nullptr || (description->image_row_pitch == 0 && slice_pitch == 0),
          CL_INVALID_IMAGE_DESCRIPTOR);
  const Image on_host = with_pitches(shape, description->image_row_pitch, slice_pitch);
  shape = (flags & CL_MEM_USE_HOST_PTR) ? on_host : packed;
  require(packed.slice_pitch * shape.depth <= context.allocator.properties().max_allocation_bytes,
          CL_INVALID_IMAGE_SIZE);
  const auto image =
      Ref<ImageObject>::make(*kind, shape, context, kind->type, flags, shape.slice_pitch * shape.depth, host_pointer);
  if (flags & CL_MEM_COPY_HOST_PTR) {
    copy(context.allocator, {image->data(), shape.row_pitch, shape.slice_pitch},
         host_box(host_pointer, on_host.row_pitch, on_host.slice_pitch),
         {packed.row_pitch, static_cast<size_t>(shape.height), static_cast<size_t>(shape.depth)});
  }
  return Ref<Memory>(*image);
}

ImageObject::Part ImageObject::part(const size_t* origin, const size_t* region) {
  require(origin != nullptr && region != nullptr, CL_INVALID_VALUE);
  Extent start = {origin[0], origin[1], origin[2]};
  Extent extent = {region[0], region[1], region[2]};
  if (kind.type == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
    std::swap(start[1], start[2]);
    std::swap(extent[1], extent[2]);
  }
  const std::array sides = {layout.width, layout.height, layout.depth};
  for (size_t d = 0; d < 3; ++d) require(extent[d] != 0 && fits(start[d], extent[d], sides[d]), CL_INVALID_VALUE);

  const size_t pixel = layout.format.pixel_bytes();
  Box box{data(), layout.row_pitch, layout.slice_pitch, Ref<Memory>(*this)};
  box.start = box.row(start[1], start[2]) + start[0] * pixel;
  extent[0] *= pixel;
  return {box, extent};
}

Sampler::Sampler(Context& context, cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter,
                 std::vector<cl_sampler_properties> properties)
    : context(context),
      normalized(normalized),
      addressing(addressing),
      filter(filter),
      properties(std::move(properties)),
      bits(sampler_bits(normalized, addressing, filter)) {}

}  // namespace kernport::opencl
