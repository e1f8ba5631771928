#include "runtime-shim/opencl/core/program.h"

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

void check_devices(const Context& context, cl_uint count, const cl_device_id* devices) {
  require((count == 0) == (devices == nullptr), CL_INVALID_VALUE);
  for (cl_device_id device : std::span(devices, count)) require(device == &context.device, CL_INVALID_DEVICE);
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
  return new Program(context, std::move(source));
}

cl_program create_with_binary(cl_context handle, cl_uint count, const cl_device_id* devices, const size_t* lengths,
                              const unsigned char** binaries, cl_int* statuses) {
  Context& context = from<Context>(handle);
  require(count != 0 && lengths != nullptr && binaries != nullptr, CL_INVALID_VALUE);
  check_devices(context, count, devices);
  std::optional<Binary> binary;
  cl_int error = CL_SUCCESS;
  for (size_t i = 0; i < count; ++i) {
    cl_int status = CL_INVALID_VALUE;
    if (lengths[i] != 0 && binaries[i] != nullptr) {
      binary = read_binary({reinterpret_cast<const char*>(binaries[i]), lengths[i]});
      status = binary ? CL_SUCCESS : CL_INVALID_BINARY;
    }
    if (statuses != nullptr) statuses[i] = status;
    if (status != CL_SUCCESS) error = status;
  }
  require(error == CL_SUCCESS, error);
  return new Program(context, std::move(*binary));
}

cl_program create_with_built_in_kernels(cl_context context, cl_uint count, const cl_device_id* devices, const char*) {
  check_devices(from<Context>(context), count, devices);
  throw ApiError{CL_INVALID_VALUE};
}

void build(cl_program handle, cl_uint device_count, const cl_device_id* devices, const char* options,
           void (*callback)(cl_program, void*), void* user_data) {
  Program& program = from<Program>(handle);
  const Notify notify{callback, user_data};
  notify.check();
  check_devices(*program.context, device_count, devices);
  const bool succeeded = program.build(options ? options : "");
  notify.send(handle);
  require(succeeded, CL_BUILD_PROGRAM_FAILURE);
}

void compile(cl_program handle, cl_uint device_count, const cl_device_id* devices, const char* options,
             cl_uint header_count, const cl_program* header_programs, const char** header_names,
             void (*callback)(cl_program, void*), void* user_data) {
  Program& program = from<Program>(handle);
  const Notify notify{callback, user_data};
  notify.check();
  check_devices(*program.context, device_count, devices);
  require((header_count == 0) == (header_programs == nullptr) && (header_count == 0) == (header_names == nullptr),
          CL_INVALID_VALUE);
  std::vector<Header> headers;
  for (size_t i = 0; i < header_count; ++i) {
    const Program& header = from<Program>(header_programs[i]);
    require(header_names[i] != nullptr, CL_INVALID_VALUE);
    require(header.source.has_value(), CL_INVALID_OPERATION);
    headers.push_back({header_names[i], *header.source});
  }
  const bool succeeded = program.compile(options ? options : "", std::move(headers));
  notify.send(handle);
  require(succeeded, CL_COMPILE_PROGRAM_FAILURE);
}

std::vector<Unit> units_to_link(const Context& context, cl_uint count, const cl_program* inputs) {
  require(count != 0 && inputs != nullptr, CL_INVALID_VALUE);
  std::vector<Unit> units;
  for (cl_program handle : std::span(inputs, count)) {
    const Program& input = from<Program>(handle);
    require(input.context.get() == &context, CL_INVALID_PROGRAM);
    const auto state = input.state();
    require(state->binary_type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ||
                state->binary_type == CL_PROGRAM_BINARY_TYPE_LIBRARY,
            CL_INVALID_OPERATION);
    units.insert(units.end(), state->units.begin(), state->units.end());
  }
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
    check_devices(context, device_count, devices);
    auto program = Ref<Program>::make(context, std::nullopt);
    if (!program->link(options ? options : "", units_to_link(context, input_count, inputs))) {
      status = CL_LINK_PROGRAM_FAILURE;
    }
    linked = program.give_away();
    notify.send(linked);
  } catch (...) {
    status = current_error();
  }
  if (error != nullptr) *error = status;
  return linked;
}

const LinkedProgram& linked_in(const Program::State& state) {
  require(state.executable != nullptr, CL_INVALID_PROGRAM_EXECUTABLE);
  return *state.executable->linked;
}

std::string kernel_names(const LinkedProgram& program) {
  std::string names;
  for (const KernelSignature& kernel : program.kernels) names += (names.empty() ? "" : ";") + kernel.name;
  return names;
}

/// The answer is a list of pointers that the caller has filled in, one for each device.
void give_binary(const Program& program, const Answer& answer) {
  char* target = nullptr;
  if (answer.target != nullptr && answer.room >= sizeof target) std::memcpy(&target, answer.target, sizeof target);
  answer.value<char*>(target);
  if (target != nullptr) program.binary().copy(target, std::string::npos);
}

void get_program_info(cl_program handle, cl_program_info name, const Answer& answer) {
  const Program& program = from<Program>(handle);
  const auto state = program.state();
  switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT: return answer.value<cl_uint>(program.reference_count());
    case CL_PROGRAM_CONTEXT: return answer.value<cl_context>(program.context.get());
    case CL_PROGRAM_NUM_DEVICES: return answer.value<cl_uint>(1);
    case CL_PROGRAM_DEVICES: return answer.value<cl_device_id>(&program.context->device);
    case CL_PROGRAM_SOURCE: return answer.text(program.source.value_or(""));
    case CL_PROGRAM_IL: return answer.bytes(nullptr, 0);
    case CL_PROGRAM_BINARY_SIZES: return answer.value<size_t>(program.binary().size());
    case CL_PROGRAM_BINARIES: return give_binary(program, answer);
    case CL_PROGRAM_NUM_KERNELS: return answer.value<size_t>(linked_in(*state).kernels.size());
    case CL_PROGRAM_KERNEL_NAMES: return answer.text(kernel_names(linked_in(*state)));
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: return answer.value<cl_bool>(CL_FALSE);
    default: throw ApiError{CL_INVALID_VALUE};
  }
}

void get_build_info(cl_program handle, cl_device_id device, cl_program_build_info name, const Answer& answer) {
  const Program& program = from<Program>(handle);
  check_devices(*program.context, 1, &device);
  const auto state = program.state();
  switch (name) {
    case CL_PROGRAM_BUILD_STATUS: return answer.value<cl_build_status>(state->status);
    case CL_PROGRAM_BUILD_OPTIONS: return answer.text(state->options);
    case CL_PROGRAM_BUILD_LOG: return answer.text(state->log);
    case CL_PROGRAM_BINARY_TYPE: return answer.value<cl_program_binary_type>(state->binary_type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return answer.value<size_t>(state->executable ? linked_in(*state).global_variable_bytes : 0);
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
