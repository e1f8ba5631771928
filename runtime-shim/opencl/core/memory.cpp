#include "runtime-shim/opencl/core/memory.h"

#include <bit>

namespace kernport::opencl {
namespace {

cl_mem_flags inherit_flags(cl_mem_flags flags, cl_mem_flags parent) {
  require((flags & kHostPointerFlags) == 0, CL_INVALID_VALUE);
  if ((flags & kKernelAccessFlags) == 0) flags |= parent & kKernelAccessFlags;
  if ((flags & kHostAccessFlags) == 0) flags |= parent & kHostAccessFlags;
  // A view may give up access, but not gain any.
  const cl_mem_flags limits =
      CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | ((flags & CL_MEM_HOST_NO_ACCESS) ? 0 : kHostAccessFlags);
  require((parent & limits & ~flags) == 0, CL_INVALID_VALUE);
  return flags | (parent & kHostPointerFlags);
}

}  // namespace

Memory::Memory(Context& context, cl_mem_object_type type, cl_mem_flags flags, size_t size, void* host_pointer)
    : context(context),
      type(type),
      flags(flags == 0 ? CL_MEM_READ_WRITE : flags),
      size(size),
      data_(static_cast<char*>(host_pointer)) {
  if (flags & CL_MEM_USE_HOST_PTR) return;
  storage_ = context.allocator.allocate(size);
  data_ = storage_.get();
  require(data_ != nullptr, CL_MEM_OBJECT_ALLOCATION_FAILURE);
}

Memory::Memory(Memory& parent, cl_mem_object_type type, cl_mem_flags flags, size_t offset, size_t size)
    : context(parent.context),
      parent(parent),
      type(type),
      flags(inherit_flags(flags, parent.flags)),
      offset(offset),
      size(size),
      data_(parent.data() + offset) {}

void Memory::require_host_access(bool reads, bool writes) const {
  require(!reads || !(flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)), CL_INVALID_OPERATION);
  require(!writes || !(flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY)), CL_INVALID_OPERATION);
}

void Memory::add_mapping(void* pointer) {
  const std::lock_guard lock(mutex_);
  mappings_.insert(pointer);
}

bool Memory::remove_mapping(void* pointer) {
  const std::lock_guard lock(mutex_);
  return !mappings_.extract(pointer).empty();
}

size_t Memory::mapping_count() const {
  const std::lock_guard lock(mutex_);
  return mappings_.size();
}

std::vector<cl_mem_properties> checked_memory_properties(const cl_mem_properties* list) {
  if (list == nullptr) return {};
  require(list[0] == 0, CL_INVALID_PROPERTY);
  return {0};
}

void check_memory_flags(cl_mem_flags flags) {
  require((flags & ~(kKernelAccessFlags | kHostAccessFlags | kHostPointerFlags)) == 0, CL_INVALID_VALUE);
  require(std::popcount(flags & kKernelAccessFlags) <= 1, CL_INVALID_VALUE);
  require(std::popcount(flags & kHostAccessFlags) <= 1, CL_INVALID_VALUE);
  require(!(flags & CL_MEM_USE_HOST_PTR) || (flags & kHostPointerFlags) == CL_MEM_USE_HOST_PTR, CL_INVALID_VALUE);
}

void check_host_pointer(cl_mem_flags flags, const void* host_pointer) {
  const bool needs_pointer = (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0;
  require(needs_pointer == (host_pointer != nullptr), CL_INVALID_HOST_PTR);
}

}  // namespace kernport::opencl
