// Kernel objects, their arguments, and what they say of themselves.
#include "runtime-shim/opencl/core/kernel.h"

#include <algorithm>

#include "runtime-shim/opencl/api/entry.h"
#include "runtime-shim/opencl/core/image.h"

namespace kernport::opencl {
namespace {

cl_kernel create_kernel(cl_program handle, const char* name) {
  Program& program = from<Program>(handle);
  program.executables();
  require(name != nullptr, CL_INVALID_VALUE);
  return new Kernel(program, name);
}

void create_kernels(cl_program handle, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  Program& program = from<Program>(handle);
  std::vector<Ref<Kernel>> made;
  for (const Executables executables = program.executables();
       const auto& kernel : executables.front()->linked->kernels) {
    try {
      made.push_back(Ref<Kernel>::make(program, kernel.name));
    } catch (const ApiError& error) {
      // The specification leaves out a kernel on which the devices disagree.
      if (error.code != CL_INVALID_KERNEL_DEFINITION) throw;
    }
  }
  require(kernels == nullptr || room >= made.size(), CL_INVALID_VALUE);
  for (size_t i = 0; kernels != nullptr && i < made.size(); ++i) kernels[i] = made[i].give_away();
  if (count != nullptr) *count = made.size();
}

cl_kernel clone_kernel(cl_kernel handle) {
  const Kernel& original = from<Kernel>(handle);
  auto clone = Ref<Kernel>::make(*original.program, original.signature.name);
  clone->arguments = original.arguments;
  return clone.give_away();
}

/// The handle that `value` points to, which need not be aligned.
template <class Handle>
Handle handle_at(const void* value, size_t size) {
  Handle handle = nullptr;
  require(size == sizeof(void*), CL_INVALID_ARG_SIZE);
  if (value != nullptr) std::memcpy(&handle, value, size);
  return handle;
}

void set_buffer(Kernel& kernel, cl_uint index, cl_mem handle) {
  char* data = nullptr;
  if (handle == nullptr) return kernel.arguments.set(index, &data, sizeof data);
  Memory& buffer = from<Memory>(handle);
  require(buffer.is_buffer() && buffer.context.get() == &kernel.context(), CL_INVALID_MEM_OBJECT);
  data = buffer.data();
  kernel.arguments.set(index, &data, sizeof data, std::span(data, buffer.size), &buffer);
}

void set_image(Kernel& kernel, cl_uint index, cl_mem handle) {
  const Parameter& parameter = kernel.parameter(index);
  Memory& memory = from<Memory>(handle);
  require(!memory.is_buffer() && memory.context.get() == &kernel.context(), CL_INVALID_MEM_OBJECT);
  const auto& image = static_cast<const ImageObject&>(memory);
  require(image.kind.name == parameter.image_type, CL_INVALID_ARG_VALUE);
  require(!(image.flags & CL_MEM_WRITE_ONLY) || parameter.access != "read_only", CL_INVALID_ARG_VALUE);
  require(!(image.flags & CL_MEM_READ_ONLY) || parameter.access != "write_only", CL_INVALID_ARG_VALUE);
  const Image* layout = &image.layout;
  kernel.arguments.set(index, &layout, sizeof(void*), std::span(image.data(), image.size), &memory);
}

void set_argument(cl_kernel handle, cl_uint index, size_t size, const void* value) {
  Kernel& kernel = from<Kernel>(handle);
  const Parameter& parameter = kernel.parameter(index);
  const bool takes_null = parameter.is_pointer() || parameter.kind == ParameterKind::Local;
  require(value != nullptr || takes_null,
          parameter.kind == ParameterKind::Sampler ? CL_INVALID_SAMPLER : CL_INVALID_ARG_VALUE);
  switch (parameter.kind) {
    case ParameterKind::Value:
      require(size == parameter.size, CL_INVALID_ARG_SIZE);
      return kernel.arguments.set(index, value, size);
    case ParameterKind::Local:
      require(value == nullptr, CL_INVALID_ARG_VALUE);
      require(size != 0, CL_INVALID_ARG_SIZE);
      return kernel.arguments.set(index, &size, sizeof size);
    case ParameterKind::Global:
    case ParameterKind::Constant: return set_buffer(kernel, index, handle_at<cl_mem>(value, size));
    case ParameterKind::Image: return set_image(kernel, index, handle_at<cl_mem>(value, size));
    case ParameterKind::Sampler:
      return kernel.arguments.set(index, &from<Sampler>(handle_at<cl_sampler>(value, size)).bits, sizeof(unsigned));
  }
}

void set_shared_pointer(cl_kernel handle, cl_uint index, const void* pointer) {
  Kernel& kernel = from<Kernel>(handle);
  require(kernel.parameter(index).is_pointer(), CL_INVALID_ARG_VALUE);
  // A kernel may reach the whole allocation from a pointer into it.
  kernel.arguments.set(index, &pointer, sizeof pointer,
                       pointer ? kernel.context().find_shared(pointer) : std::span<char>());
}

void set_execution_info(cl_kernel handle, cl_kernel_exec_info name, size_t size, const void* value) {
  from<Kernel>(handle);
  const bool is_list = name == CL_KERNEL_EXEC_INFO_SVM_PTRS && size % sizeof(void*) == 0;
  const bool is_flag = name == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM && size == sizeof(cl_bool);
  require((is_list || is_flag) && (value != nullptr || size == 0), CL_INVALID_VALUE);
  require(!is_flag || *static_cast<const cl_bool*>(value) == CL_FALSE, CL_INVALID_OPERATION);
}

void get_kernel_info(cl_kernel handle, cl_kernel_info name, const Answer& answer) {
  const Kernel& kernel = from<Kernel>(handle);
  switch (name) {
    case CL_KERNEL_FUNCTION_NAME: return answer.text(kernel.signature.name);
    case CL_KERNEL_NUM_ARGS: return answer.value<cl_uint>(kernel.signature.parameters.size());
    case CL_KERNEL_REFERENCE_COUNT: return answer.value<cl_uint>(kernel.reference_count());
    case CL_KERNEL_CONTEXT: return answer.value<cl_context>(&kernel.context());
    case CL_KERNEL_PROGRAM: return answer.value<cl_program>(kernel.program.get());
    case CL_KERNEL_ATTRIBUTES: return answer.text(kernel.signature.attributes);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

cl_kernel_arg_address_qualifier address_qualifier(ParameterKind kind) {
  switch (kind) {
    case ParameterKind::Global:
    case ParameterKind::Image: return CL_KERNEL_ARG_ADDRESS_GLOBAL;
    case ParameterKind::Constant: return CL_KERNEL_ARG_ADDRESS_CONSTANT;
    case ParameterKind::Local: return CL_KERNEL_ARG_ADDRESS_LOCAL;
    default: return CL_KERNEL_ARG_ADDRESS_PRIVATE;
  }
}

cl_kernel_arg_access_qualifier access_qualifier(const std::string& access) {
  if (access == "read_only") return CL_KERNEL_ARG_ACCESS_READ_ONLY;
  if (access == "write_only") return CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
  return access == "read_write" ? CL_KERNEL_ARG_ACCESS_READ_WRITE : CL_KERNEL_ARG_ACCESS_NONE;
}

void get_argument_info(cl_kernel handle, cl_uint index, cl_kernel_arg_info name, const Answer& answer) {
  const Parameter& parameter = from<Kernel>(handle).parameter(index);
  require(from<Kernel>(handle).program->has_argument_info, CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
  switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER: return answer.value<cl_uint>(address_qualifier(parameter.kind));
    case CL_KERNEL_ARG_ACCESS_QUALIFIER: return answer.value<cl_uint>(access_qualifier(parameter.access));
    case CL_KERNEL_ARG_TYPE_NAME: return answer.text(parameter.type_name);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
      return answer.value<cl_kernel_arg_type_qualifier>((parameter.is_const ? CL_KERNEL_ARG_TYPE_CONST : 0) |
                                                        (parameter.is_volatile ? CL_KERNEL_ARG_TYPE_VOLATILE : 0) |
                                                        (parameter.is_restrict ? CL_KERNEL_ARG_TYPE_RESTRICT : 0));
    case CL_KERNEL_ARG_NAME: return answer.text(parameter.name);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

/// The device may be left out where there is only one.
const Kernel::Build& build_on(const Kernel& kernel, cl_device_id device) {
  if (device == nullptr && kernel.builds.size() == 1) return kernel.builds.front();
  return kernel.build_for(from<Device>(device), CL_INVALID_DEVICE);
}

void get_work_group_info(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info name, const Answer& answer) {
  const Kernel& kernel = from<Kernel>(handle);
  const Kernel::Build& build = build_on(kernel, device);
  switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE: return answer.value<size_t>(build.device().max_group_size);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE: return answer.value<Extent>(build.signature().required_local_size);
    case CL_KERNEL_LOCAL_MEM_SIZE: return answer.value<cl_ulong>(kernel.local_bytes(build));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return answer.value<size_t>(kPreferredGroupMultiple);
    case CL_KERNEL_PRIVATE_MEM_SIZE: return answer.value<cl_ulong>(build.signature().private_bytes);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

size_t group_size_in(const void* input, size_t size) {
  require(input != nullptr && size != 0 && size <= sizeof(Extent) && size % sizeof(size_t) == 0, CL_INVALID_VALUE);
  Extent local = {1, 1, 1};
  std::memcpy(local.data(), input, size);
  return local[0] * local[1] * local[2];
}

void get_sub_group_info(cl_kernel handle, cl_device_id device, cl_kernel_sub_group_info name, size_t input_size,
                        const void* input, size_t room, void* target, size_t* size) {
  const DeviceProperties& properties = build_on(from<Kernel>(handle), device).device();
  require(properties.has("__opencl_c_subgroups"), CL_INVALID_OPERATION);
  const Answer answer{room, target, size};
  const size_t max_count = properties.max_group_size / kSubGroupSize;
  switch (name) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
      return answer.value<size_t>(std::min(group_size_in(input, input_size), kSubGroupSize));
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
      return answer.value<size_t>((group_size_in(input, input_size) + kSubGroupSize - 1) / kSubGroupSize);
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
      require(input_size == sizeof(size_t) && (target == nullptr || room >= sizeof(size_t)), CL_INVALID_VALUE);
      const size_t count = group_size_in(input, input_size);
      const Extent local = count != 0 && count <= max_count ? Extent{count * kSubGroupSize, 1, 1} : Extent{};
      return answer.bytes(local.data(), target ? std::min(room, sizeof local) : sizeof local);
    }
    case CL_KERNEL_MAX_NUM_SUB_GROUPS: return answer.value<size_t>(max_count);
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS: return answer.value<size_t>(0);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

}  // namespace

void add_kernel_entries(cl_icd_dispatch& table) {
  table.clCreateKernel = kEntry<create_kernel>;
  table.clCreateKernelsInProgram = kEntry<create_kernels>;
  table.clCloneKernel = kEntry<clone_kernel>;
  table.clRetainKernel = kEntry<retain<Kernel>>;
  table.clReleaseKernel = kEntry<release<Kernel>>;
  table.clSetKernelArg = kEntry<set_argument>;
  table.clSetKernelArgSVMPointer = kEntry<set_shared_pointer>;
  table.clSetKernelExecInfo = kEntry<set_execution_info>;
  table.clGetKernelInfo = kQuery<get_kernel_info>;
  table.clGetKernelArgInfo = kQuery<get_argument_info>;
  table.clGetKernelWorkGroupInfo = kQuery<get_work_group_info>;
  table.clGetKernelSubGroupInfo = kEntry<get_sub_group_info>;
  table.clGetKernelSubGroupInfoKHR = kEntry<get_sub_group_info>;
}

}  // namespace kernport::opencl
