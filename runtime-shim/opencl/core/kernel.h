#pragma once

#include <span>

#include "runtime-shim/opencl/core/memory.h"
#include "runtime-shim/opencl/core/program.h"

namespace kernport::opencl {

/// The values of a kernel's arguments.
class Arguments {
 public:
  explicit Arguments(const KernelSignature& signature);

  /// `buffer` is what a pointer or image argument reaches. As the specification asks, its `owner` is not retained.
  void set(size_t index, const void* value, size_t size, std::optional<std::span<char>> buffer = std::span<char>(),
           const Memory* owner = nullptr);
  /// The sizes given to `local` pointers, together.
  size_t local_bytes() const;
  /// A copy, which later calls of set() do not change. Throws if some argument has no value.
  std::shared_ptr<const Dispatch> bind(const Range& range, size_t largest_shared_bytes) const;

 private:
  struct Slot {
    size_t offset = 0;  // in values_
    bool is_set = false;
    std::optional<std::span<char>> buffer;  // unknown for a pointer that the driver did not allocate
    std::optional<std::weak_ptr<Memory>> owner;
  };
  struct Bound;

  const KernelSignature* signature_;
  std::vector<Slot> slots_;
  std::vector<Block> values_;
};

class Kernel : public Object<_cl_kernel, CL_INVALID_KERNEL> {
 public:
  /// The kernel as it was built for one device.
  struct Build {
    std::shared_ptr<const Executable> executable;
    size_t index;

    const KernelSignature& signature() const { return executable->linked->kernels[index]; }
    const DeviceProperties& device() const { return executable->device->properties(); }
  };

  /// Throws unless every device for which `program` was built has the kernel, with the same parameters.
  Kernel(Program& program, const std::string& name);
  ~Kernel() override { --program->kernel_count; }

  Context& context() const { return *program->context; }
  const Parameter& parameter(size_t position) const;
  /// Throws `error` when there is none.
  const Build& build_for(const Device& device, cl_int error) const;
  size_t local_bytes(const Build& build) const { return build.signature().local_bytes + arguments.local_bytes(); }
  Work prepare(const Build& build, const Range& range) const;

  const Ref<Program> program;
  const std::vector<Build> builds;
  const KernelSignature& signature;  // that of the first build
  Arguments arguments;               // as in the specification, not for two threads at once
};

}  // namespace kernport::opencl
