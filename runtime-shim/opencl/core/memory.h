#pragma once

#include <set>

#include "runtime-shim/opencl/core/context.h"

namespace kernport::opencl {

/// A buffer or sub-buffer, and the storage of an image.
class Memory : public Object<_cl_mem, CL_INVALID_MEM_OBJECT> {
 public:
  /// Uses `host_pointer` in place with CL_MEM_USE_HOST_PTR, and allocates otherwise.
  Memory(Context& context, cl_mem_object_type type, cl_mem_flags flags, size_t size, void* host_pointer);
  /// A view of `parent`, whose flags fill in those that `flags` leaves open.
  Memory(Memory& parent, cl_mem_object_type type, cl_mem_flags flags, size_t offset, size_t size);

  char* data() const { return data_; }
  bool is_buffer() const { return type == CL_MEM_OBJECT_BUFFER; }
  void require_host_access(bool reads, bool writes) const;

  /// Expires with the object, which it does not keep alive.
  std::weak_ptr<Memory> watch() const { return self_; }

  void add_mapping(void* pointer);
  /// False if `pointer` is not mapped.
  bool remove_mapping(void* pointer);
  size_t mapping_count() const;

  const Ref<Context> context;
  const Ref<Memory> parent;
  const cl_mem_object_type type;
  const cl_mem_flags flags;
  const size_t offset = 0;  // in the parent
  const size_t size;
  std::vector<cl_mem_properties> properties;

 private:
  const std::shared_ptr<Memory> self_{this, [](Memory*) {}};
  std::shared_ptr<char> storage_;
  char* data_;
  mutable std::mutex mutex_;
  std::multiset<void*> mappings_;
};

inline constexpr cl_mem_flags kKernelAccessFlags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
inline constexpr cl_mem_flags kHostAccessFlags = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
inline constexpr cl_mem_flags kHostPointerFlags = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

/// The list as CL_MEM_PROPERTIES gives it back. There are no properties, so it must be null or empty.
std::vector<cl_mem_properties> checked_memory_properties(const cl_mem_properties* list);
/// Throws for flags that are unknown or contradict each other.
void check_memory_flags(cl_mem_flags flags);
/// Throws unless the flags and the pointer agree that there is one, or that there is none.
void check_host_pointer(cl_mem_flags flags, const void* host_pointer);

}  // namespace kernport::opencl
