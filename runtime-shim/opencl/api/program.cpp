#include "runtime-shim/opencl/core/program.h"

#include <algorithm>

#include "runtime-shim/opencl/api/entry.h"

namespace kernport::opencl {
namespace {

/// The callback of a build. Builds end before they return, so it is called at once.
struct Notify {
  void (*callback)(cl_program, void*);
  void* user_data;

  void check() const { require(callback != nullptr || user_data == nullptr, CL_INVALID_VALUE); }
  void send(cl_program program) const {
    if (callback != nullptr) callback(program, user_data);
  }
};

/// An empty list means all that are `allowed`.
Devices listed_devices(cl_uint count, const cl_device_id* devices, const Devices& allowed) {
  require((count == 0) == (devices == nullptr), CL_INVALID_VALUE);
  return count == 0 ? allowed : choose_devices({devices, count}, allowed);
}

cl_program create_with_source(cl_context handle, cl_uint count, const char** strings, const size_t* lengths) {
  Context& context = from<Context>(handle);
  require(count != 0 && strings != nullptr, CL_INVALID_VALUE);
  std::string source;
  for (size_t i = 0; i < count; ++i) {
    require(strings[i] != nullptr, CL_INVALID_VALUE);
    // Programs often count the terminator, or pass the size of a larger buffer.
    source.append(strings[i], lengths && lengths[i] != 0 ? strnlen(strings[i], lengths[i]) : std::strlen(strings[i]));
  }
  return new Program(context, context.devices, std::move(source));
}

cl_program create_with_binary(cl_context handle, cl_uint count, const cl_device_id* devices, const size_t* lengths,
                              const unsigned char** binaries, cl_int* statuses) {
  Context& context = from<Context>(handle);
  require(count != 0 && lengths != nullptr && binaries != nullptr, CL_INVALID_VALUE);
  auto program = Ref<Program>::make(context, listed_devices(count, devices, context.devices), std::nullopt);
  cl_int error = CL_SUCCESS;
  for (size_t i = 0; i < count; ++i) {
    cl_int status = CL_INVALID_VALUE;
    if (lengths[i] != 0 && binaries[i] != nullptr) {
      std::optional<Binary> binary = read_binary({reinterpret_cast<const char*>(binaries[i]), lengths[i]});
      status = binary ? CL_SUCCESS : CL_INVALID_BINARY;
      if (binary) program->set_binary(from<Device>(devices[i]), std::move(*binary));
    }
    if (statuses != nullptr) statuses[i] = status;
    if (status != CL_SUCCESS) error = status;
  }
  require(error == CL_SUCCESS, error);
  return program.give_away();
}

cl_program create_with_built_in_kernels(cl_context context, cl_uint count, const cl_device_id* devices, const char*) {
  listed_devices(count, devices, from<Context>(context).devices);
  throw ApiError{CL_INVALID_VALUE};
}

/// With no options at all the information is there too, as programs that were tested on PoCL expect.
bool asks_for_argument_info(const char* options) {
  return options == nullptr || std::string_view(options).find("-cl-kernel-arg-info") != std::string_view::npos;
}

void build(cl_program handle, cl_uint device_count, const cl_device_id* devices, const char* options,
           void (*callback)(cl_program, void*), void* user_data) {
  Program& program = from<Program>(handle);
  const Notify notify{callback, user_data};
  notify.check();
  bool succeeded = true;
  for (Device* device : listed_devices(device_count, devices, program.devices)) {
    succeeded &= program.build(*device, options ? options : "");
  }
  program.has_argument_info = asks_for_argument_info(options);
  notify.send(handle);
  require(succeeded, CL_BUILD_PROGRAM_FAILURE);
}

void compile(cl_program handle, cl_uint device_count, const cl_device_id* devices, const char* options,
             cl_uint header_count, const cl_program* header_programs, const char** header_names,
             void (*callback)(cl_program, void*), void* user_data) {
  Program& program = from<Program>(handle);
  const Notify notify{callback, user_data};
  notify.check();
  const Devices targets = listed_devices(device_count, devices, program.devices);
  require((header_count == 0) == (header_programs == nullptr) && (header_count == 0) == (header_names == nullptr),
          CL_INVALID_VALUE);
  std::vector<Header> headers;
  for (size_t i = 0; i < header_count; ++i) {
    const Program& header = from<Program>(header_programs[i]);
    require(header_names[i] != nullptr, CL_INVALID_VALUE);
    require(header.source.has_value(), CL_INVALID_OPERATION);
    headers.push_back({header_names[i], *header.source});
  }
  bool succeeded = true;
  for (Device* device : targets) succeeded &= program.compile(*device, options ? options : "", headers);
  notify.send(handle);
  require(succeeded, CL_COMPILE_PROGRAM_FAILURE);
}

/// All of the inputs were compiled for `device`, or else none was, and then there is nothing.
std::vector<Unit> units_to_link(const Context& context, const Device& device, cl_uint count, const cl_program* inputs) {
  require(count != 0 && inputs != nullptr, CL_INVALID_VALUE);
  std::vector<Unit> units;
  size_t usable = 0;
  for (cl_program handle : std::span(inputs, count)) {
    const Program& input = from<Program>(handle);
    require(input.context.get() == &context, CL_INVALID_PROGRAM);
    if (std::ranges::count(input.devices, &device) == 0) continue;
    const auto state = input.state(device);
    if (state->binary_type != CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT &&
        state->binary_type != CL_PROGRAM_BINARY_TYPE_LIBRARY)
      continue;
    ++usable;
    units.insert(units.end(), state->units.begin(), state->units.end());
  }
  require(usable == 0 || usable == count, CL_INVALID_OPERATION);
  return units;
}

/// Unlike other entry points, this one gives an object with its error, since the object has the log.
cl_program link(cl_context handle, cl_uint device_count, const cl_device_id* devices, const char* options,
                cl_uint input_count, const cl_program* inputs, void (*callback)(cl_program, void*), void* user_data,
                cl_int* error) noexcept {
  cl_program linked = nullptr;
  cl_int status = CL_SUCCESS;
  try {
    Context& context = from<Context>(handle);
    const Notify notify{callback, user_data};
    notify.check();
    auto program = Ref<Program>::make(context, listed_devices(device_count, devices, context.devices), std::nullopt);
    bool has_linked = false;
    for (Device* device : program->devices) {
      std::vector<Unit> units = units_to_link(context, *device, input_count, inputs);
      if (units.empty()) continue;
      has_linked = true;
      if (!program->link(*device, options ? options : "", std::move(units))) status = CL_LINK_PROGRAM_FAILURE;
    }
    require(has_linked, CL_INVALID_OPERATION);
    linked = program.give_away();
    notify.send(linked);
  } catch (...) {
    status = current_error();
  }
  if (error != nullptr) *error = status;
  return linked;
}

std::string kernel_names(const LinkedProgram& program) {
  std::string names;
  for (const KernelSignature& kernel : program.kernels) names += (names.empty() ? "" : ";") + kernel.name;
  return names;
}

std::vector<size_t> binary_sizes(const Program& program) {
  std::vector<size_t> sizes;
  sizes.reserve(program.devices.size());
  for (const Device* device : program.devices) sizes.push_back(program.binary(*device).size());
  return sizes;
}

/// The answer is a list of pointers that the caller has filled in, one for each device.
void give_binaries(const Program& program, const Answer& answer) {
  std::vector<char*> targets(program.devices.size());
  const size_t size = std::span(targets).size_bytes();
  if (answer.target != nullptr && answer.room >= size) std::memcpy(targets.data(), answer.target, size);
  answer.list(targets);
  for (size_t i = 0; i < targets.size(); ++i) {
    if (targets[i] != nullptr) program.binary(*program.devices[i]).copy(targets[i], std::string::npos);
  }
}

void get_program_info(cl_program handle, cl_program_info name, const Answer& answer) {
  Program& program = from<Program>(handle);
  switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT: return answer.value<cl_uint>(program.reference_count());
    case CL_PROGRAM_CONTEXT: return answer.value<cl_context>(program.context.get());
    case CL_PROGRAM_NUM_DEVICES: return answer.value<cl_uint>(program.devices.size());
    case CL_PROGRAM_DEVICES:
      return answer.list(std::vector<cl_device_id>(program.devices.begin(), program.devices.end()));
    case CL_PROGRAM_SOURCE: return answer.text(program.source.value_or(""));
    case CL_PROGRAM_IL: return answer.bytes(nullptr, 0);
    case CL_PROGRAM_BINARY_SIZES: return answer.list(binary_sizes(program));
    case CL_PROGRAM_BINARIES: return give_binaries(program, answer);
    case CL_PROGRAM_NUM_KERNELS: return answer.value<size_t>(program.executables().front()->linked->kernels.size());
    case CL_PROGRAM_KERNEL_NAMES: return answer.text(kernel_names(*program.executables().front()->linked));
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: return answer.value<cl_bool>(CL_FALSE);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

void get_build_info(cl_program handle, cl_device_id device, cl_program_build_info name, const Answer& answer) {
  const auto state = from<Program>(handle).state(from<Device>(device));
  switch (name) {
    case CL_PROGRAM_BUILD_STATUS: return answer.value<cl_build_status>(state->status);
    case CL_PROGRAM_BUILD_OPTIONS: return answer.text(state->options);
    case CL_PROGRAM_BUILD_LOG: return answer.text(state->log);
    case CL_PROGRAM_BINARY_TYPE: return answer.value<cl_program_binary_type>(state->binary_type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return answer.value<size_t>(state->executable ? state->executable->linked->global_variable_bytes : 0);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

}  // namespace

void add_program_entries(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = kEntry<create_with_source>;
  table.clCreateProgramWithBinary = kEntry<create_with_binary>;
  table.clCreateProgramWithBuiltInKernels = kEntry<create_with_built_in_kernels>;
  table.clRetainProgram = kEntry<retain<Program>>;
  table.clReleaseProgram = kEntry<release<Program>>;
  table.clBuildProgram = kEntry<build>;
  table.clCompileProgram = kEntry<compile>;
  table.clLinkProgram = link;
  table.clGetProgramInfo = kQuery<get_program_info>;
  table.clGetProgramBuildInfo = kQuery<get_build_info>;
}

}  // namespace kernport::opencl
