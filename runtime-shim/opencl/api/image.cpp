// Images, their commands, and samplers.
#include "runtime-shim/opencl/core/image.h"

#include "runtime-shim/opencl/api/command.h"

namespace kernport::opencl {
namespace {

bool has_images(const Context& context) { return context.has("__opencl_c_images"); }

ImageObject& as_image(Memory& memory) {
  require(!memory.is_buffer(), CL_INVALID_MEM_OBJECT);
  return static_cast<ImageObject&>(memory);
}

cl_mem create_image_with_properties(cl_context handle, const cl_mem_properties* properties, cl_mem_flags flags,
                                    const cl_image_format* format, const cl_image_desc* description,
                                    void* host_pointer) {
  Context& context = from<Context>(handle);
  require(has_images(context), CL_INVALID_OPERATION);
  std::vector<cl_mem_properties> kept = checked_memory_properties(properties);
  Ref<Memory> image = ImageObject::create(context, flags, format, description, host_pointer);
  image->properties = std::move(kept);
  return image.give_away();
}

cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                    const cl_image_desc* description, void* host_pointer) {
  return create_image_with_properties(context, nullptr, flags, format, description, host_pointer);
}

cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t row_pitch, void* host_pointer) {
  const cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, width, height, 1, 1, row_pitch};
  return create_image(context, flags, format, &description, host_pointer);
}

cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t depth, size_t row_pitch, size_t slice_pitch, void* host_pointer) {
  require(depth > 1, CL_INVALID_IMAGE_SIZE);
  const cl_image_desc description{CL_MEM_OBJECT_IMAGE3D, width, height, depth, 1, row_pitch, slice_pitch};
  return create_image(context, flags, format, &description, host_pointer);
}

cl_image_format to_api(ImageFormat format) {
  return {static_cast<cl_channel_order>(format.order), static_cast<cl_channel_type>(format.type)};
}

void get_supported_formats(cl_context handle, cl_mem_flags flags, cl_mem_object_type type, cl_uint room,
                           cl_image_format* formats, cl_uint* count) {
  const Context& context = from<Context>(handle);
  check_memory_flags(flags & ~cl_mem_flags{CL_MEM_KERNEL_READ_AND_WRITE});
  require(ImageKind::of(type) != nullptr && (formats == nullptr || room != 0), CL_INVALID_VALUE);
  const bool has_any =
      context.has((flags & CL_MEM_KERNEL_READ_AND_WRITE) ? "__opencl_c_read_write_images" : "__opencl_c_images");
  cl_uint found = 0;
  for (const ChannelOrder order : kChannelOrders) {
    for (const ChannelType channel_type : kChannelTypes) {
      const ImageFormat format{order, channel_type};
      if (!has_any || !format.is_supported()) continue;
      if (formats != nullptr && found < room) formats[found] = to_api(format);
      ++found;
    }
  }
  if (count != nullptr) *count = found;
}

void get_image_info(cl_mem handle, cl_image_info name, const Answer& answer) {
  const ImageObject& image = as_image(from<Memory>(handle));
  const Image& layout = image.layout;
  switch (name) {
    case CL_IMAGE_FORMAT: return answer.value<cl_image_format>(to_api(layout.format));
    case CL_IMAGE_ELEMENT_SIZE: return answer.value<size_t>(layout.format.pixel_bytes());
    case CL_IMAGE_ROW_PITCH: return answer.value<size_t>(layout.row_pitch);
    case CL_IMAGE_SLICE_PITCH: return answer.value<size_t>(image.kind.has_slices() ? layout.slice_pitch : 0);
    case CL_IMAGE_WIDTH: return answer.value<size_t>(layout.width);
    case CL_IMAGE_HEIGHT: return answer.value<size_t>(image.kind.dimensions >= 2 ? layout.height : 0);
    case CL_IMAGE_DEPTH: return answer.value<size_t>(image.kind.dimensions == 3 ? layout.depth : 0);
    case CL_IMAGE_ARRAY_SIZE: return answer.value<size_t>(image.kind.has_layers ? layout.depth : 0);
    case CL_IMAGE_BUFFER: return answer.value<cl_mem>(image.parent.get());
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES: return answer.value<cl_uint>(0);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

/// With a const `Host` pointer this writes the image, and otherwise reads it.
template <class Host>
void enqueue_transfer(cl_command_queue handle, cl_mem object, cl_bool blocking, const size_t* origin,
                      const size_t* region, size_t row_pitch, size_t slice_pitch, Host* host, cl_uint count,
                      const cl_event* wait_list, cl_event* event) {
  constexpr bool kWrites = std::is_const_v<Host>;
  Queue& queue = from<Queue>(handle);
  const auto [box, extent] = as_image(memory_for(queue, object)).part(origin, region);
  if (row_pitch == 0) row_pitch = extent[0];
  if (slice_pitch == 0) slice_pitch = row_pitch * extent[1];
  require(host != nullptr && row_pitch >= extent[0] && (extent[2] == 1 || slice_pitch >= row_pitch * extent[1]),
          CL_INVALID_VALUE);
  Events{count, wait_list, event}.enqueue(queue, kWrites ? CL_COMMAND_WRITE_IMAGE : CL_COMMAND_READ_IMAGE,
                                          host_transfer(box, host_box(host, row_pitch, slice_pitch), extent, kWrites),
                                          blocking);
}

void enqueue_copy(cl_command_queue handle, cl_mem source, cl_mem target, const size_t* source_origin,
                  const size_t* target_origin, const size_t* region, cl_uint count, const cl_event* wait_list,
                  cl_event* event) {
  Queue& queue = from<Queue>(handle);
  ImageObject& source_image = as_image(memory_for(queue, source));
  ImageObject& target_image = as_image(memory_for(queue, target));
  require(source_image.layout.format.order == target_image.layout.format.order &&
              source_image.layout.format.type == target_image.layout.format.type,
          CL_IMAGE_FORMAT_MISMATCH);
  auto from = source_image.part(source_origin, region);
  auto to = target_image.part(target_origin, region);
  if (from.extent != to.extent) {
    // The layers of a 1D array meet the rows of another kind of image.
    auto& layered = from.extent[2] > 1 ? from : to;
    std::swap(layered.extent[1], layered.extent[2]);
    layered.box.row_pitch = layered.box.slice_pitch;
  }
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_COPY_IMAGE,
                                          separate_copy(queue.device, to.box, from.box, to.extent));
}

/// Where the pixels of `extent` lie in a buffer that holds them without gaps.
Box packed_box(Memory& buffer, size_t offset, const Extent& extent) {
  Box box = buffer_box(buffer, offset, extent[0] * extent[1] * extent[2]);
  box.row_pitch = extent[0];
  box.slice_pitch = extent[0] * extent[1];
  return box;
}

void enqueue_copy_to_buffer(cl_command_queue handle, cl_mem source, cl_mem target, const size_t* origin,
                            const size_t* region, size_t offset, cl_uint count, const cl_event* wait_list,
                            cl_event* event) {
  Queue& queue = from<Queue>(handle);
  Memory& buffer = buffer_for(queue, target);
  const auto [box, extent] = as_image(memory_for(queue, source)).part(origin, region);
  require(box.owner->parent.get() != &buffer, CL_INVALID_MEM_OBJECT);
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER,
                                          separate_copy(queue.device, packed_box(buffer, offset, extent), box, extent));
}

void enqueue_copy_from_buffer(cl_command_queue handle, cl_mem source, cl_mem target, size_t offset,
                              const size_t* origin, const size_t* region, cl_uint count, const cl_event* wait_list,
                              cl_event* event) {
  Queue& queue = from<Queue>(handle);
  Memory& buffer = buffer_for(queue, source);
  const auto [box, extent] = as_image(memory_for(queue, target)).part(origin, region);
  require(box.owner->parent.get() != &buffer, CL_INVALID_MEM_OBJECT);
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE,
                                          separate_copy(queue.device, box, packed_box(buffer, offset, extent), extent));
}

void enqueue_fill(cl_command_queue handle, cl_mem object, const void* fill_color, const size_t* origin,
                  const size_t* region, cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  ImageObject& image = as_image(memory_for(queue, object));
  require(fill_color != nullptr, CL_INVALID_VALUE);
  const auto [box, extent] = image.part(origin, region);
  Color color;
  std::memcpy(&color, fill_color, sizeof color);
  std::array<char, sizeof color> pixel;
  pack_pixel(image.layout.format, color, pixel.data());
  Events{count, wait_list, event}.enqueue(queue, CL_COMMAND_FILL_IMAGE,
                                          fill_work(box, {pixel.data(), image.layout.format.pixel_bytes()}, extent));
}

void* enqueue_map_image(cl_command_queue handle, cl_mem object, cl_bool blocking, cl_map_flags flags,
                        const size_t* origin, const size_t* region, size_t* row_pitch, size_t* slice_pitch,
                        cl_uint count, const cl_event* wait_list, cl_event* event) {
  Queue& queue = from<Queue>(handle);
  ImageObject& image = as_image(memory_for(queue, object));
  const Box box = image.part(origin, region).box;
  require(row_pitch != nullptr && (slice_pitch != nullptr || !image.kind.has_slices()), CL_INVALID_VALUE);
  *row_pitch = box.row_pitch;
  if (slice_pitch != nullptr) *slice_pitch = image.kind.has_slices() ? box.slice_pitch : 0;
  return enqueue_map(queue, CL_COMMAND_MAP_IMAGE, image, box.start, flags, blocking, {count, wait_list, event});
}

cl_sampler new_sampler(cl_context handle, cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter,
                       std::vector<cl_sampler_properties> properties) {
  Context& context = from<Context>(handle);
  require(has_images(context), CL_INVALID_OPERATION);
  return new Sampler(context, normalized, addressing, filter, std::move(properties));
}

cl_sampler create_sampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                          cl_filter_mode filter) {
  return new_sampler(context, normalized, addressing, filter, {});
}

cl_sampler create_sampler_with_properties(cl_context context, const cl_sampler_properties* list) {
  std::vector<cl_sampler_properties> properties = copy_properties(list, CL_INVALID_VALUE);
  cl_bool normalized = CL_TRUE;
  cl_addressing_mode addressing = CL_ADDRESS_CLAMP;
  cl_filter_mode filter = CL_FILTER_NEAREST;
  for (size_t i = 0; i + 1 < properties.size(); i += 2) {
    switch (properties[i]) {
      case CL_SAMPLER_NORMALIZED_COORDS: normalized = properties[i + 1]; break;
      case CL_SAMPLER_ADDRESSING_MODE: addressing = properties[i + 1]; break;
      case CL_SAMPLER_FILTER_MODE: filter = properties[i + 1]; break;
      default: throw ApiError{CL_INVALID_VALUE};
    }
  }
  return new_sampler(context, normalized, addressing, filter, std::move(properties));
}

void get_sampler_info(cl_sampler handle, cl_sampler_info name, const Answer& answer) {
  const Sampler& sampler = from<Sampler>(handle);
  switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT: return answer.value<cl_uint>(sampler.reference_count());
    case CL_SAMPLER_CONTEXT: return answer.value<cl_context>(sampler.context.get());
    case CL_SAMPLER_NORMALIZED_COORDS: return answer.value<cl_bool>(sampler.normalized);
    case CL_SAMPLER_ADDRESSING_MODE: return answer.value<cl_addressing_mode>(sampler.addressing);
    case CL_SAMPLER_FILTER_MODE: return answer.value<cl_filter_mode>(sampler.filter);
    case CL_SAMPLER_PROPERTIES: return answer.list(sampler.properties);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

}  // namespace

void add_image_entries(cl_icd_dispatch& table) {
  table.clCreateImage = kEntry<create_image>;
  table.clCreateImageWithProperties = kEntry<create_image_with_properties>;
  table.clCreateImage2D = kEntry<create_image_2d>;
  table.clCreateImage3D = kEntry<create_image_3d>;
  table.clGetSupportedImageFormats = kEntry<get_supported_formats>;
  table.clGetImageInfo = kQuery<get_image_info>;
  table.clEnqueueReadImage = kEntry<enqueue_transfer<void>>;
  table.clEnqueueWriteImage = kEntry<enqueue_transfer<const void>>;
  table.clEnqueueCopyImage = kEntry<enqueue_copy>;
  table.clEnqueueCopyImageToBuffer = kEntry<enqueue_copy_to_buffer>;
  table.clEnqueueCopyBufferToImage = kEntry<enqueue_copy_from_buffer>;
  table.clEnqueueFillImage = kEntry<enqueue_fill>;
  table.clEnqueueMapImage = kEntry<enqueue_map_image>;
  table.clCreateSampler = kEntry<create_sampler>;
  table.clCreateSamplerWithProperties = kEntry<create_sampler_with_properties>;
  table.clRetainSampler = kEntry<retain<Sampler>>;
  table.clReleaseSampler = kEntry<release<Sampler>>;
  table.clGetSamplerInfo = kQuery<get_sampler_info>;
}

}  // namespace kernport::opencl
