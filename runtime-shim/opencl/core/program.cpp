#include "runtime-shim/opencl/core/program.h"

#include <algorithm>

#include "runtime-shim/opencl/compiler/client.h"
#include "runtime-shim/opencl/compiler/options.h"
#include "runtime-shim/opencl/compiler/source_file.h"

namespace kernport::opencl {
namespace {

Unit source_unit(const std::string& source, const std::string& options, cl_int error) {
  const ParsedOptions parsed = parse_compile_options(options);
  if (!parsed.error.empty()) throw ApiError{error, parsed.error};
  return {.name = source_file_of(source), .text = source, .options = parsed.words};
}

std::shared_ptr<const Executable> load(Device& device, LinkedProgram program) {
  const auto linked = std::make_shared<const LinkedProgram>(std::move(program));
  return std::make_shared<Executable>(Executable{
      &device, linked, device.load(linked),
      std::ranges::all_of(linked->units, [](const Unit& unit) { return allows_partial_groups(unit.options); })});
}

}  // namespace

Program::Program(Context& context, Devices devices, std::optional<std::string> source)
    : context(context), devices(std::move(devices)), source(std::move(source)) {
  for (const Device* device : this->devices) set_state(*device, {});
}

void Program::set_binary(Device& device, Binary binary) {
  set_state(device, {.binary_type = binary.type, .units = std::move(binary.units)});
}

bool Program::build(Device& device, const std::string& options) {
  BuildRequest request{.units = {source_unit(source.value_or(""), options, CL_INVALID_BUILD_OPTIONS)}};
  if (!source) request.units = state(device)->units;
  require(!request.units.empty(), CL_INVALID_BINARY);
  return translate(device, options, std::move(request), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

bool Program::compile(Device& device, const std::string& options, std::vector<Header> headers) {
  require(source.has_value(), CL_INVALID_OPERATION);
  return translate(device, options, {{source_unit(*source, options, CL_INVALID_COMPILER_OPTIONS)}, std::move(headers)},
                   CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
}

bool Program::link(Device& device, const std::string& options, std::vector<Unit> units) {
  const ParsedOptions parsed = parse_link_options(options);
  if (!parsed.error.empty()) throw ApiError{CL_INVALID_LINKER_OPTIONS, parsed.error};
  if (std::ranges::count(parsed.words, "-create-library") == 0) {
    return translate(device, options, {std::move(units)}, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  }
  set_state(device, {CL_BUILD_SUCCESS, options, "", CL_PROGRAM_BINARY_TYPE_LIBRARY, std::move(units)});
  return true;
}

bool Program::translate(Device& device, const std::string& options, BuildRequest request, cl_program_binary_type goal) {
  State next{.status = CL_BUILD_ERROR, .options = options};
  {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const State>& current = states_.at(&device);
    require(kernel_count == 0 && current->status != CL_BUILD_IN_PROGRESS, CL_INVALID_OPERATION);
    if (!source) {
      next.binary_type = current->binary_type;
      next.units = current->units;
    }
    current = std::make_shared<State>(State{.status = CL_BUILD_IN_PROGRESS, .options = options});
  }

  try {
    request.links = goal == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    BuildReply reply = build_program(request);
    next.log = std::move(reply.log);
    if (reply.succeeded) {
      if (request.links) next.executable = load(device, reply.program);
      next.status = CL_BUILD_SUCCESS;
      next.binary_type = goal;
      next.units = std::move(reply.program.units);
    }
  } catch (const std::exception& error) {
    next.log += std::string("error: ") + error.what() + "\n";
  }
  const bool succeeded = next.status == CL_BUILD_SUCCESS;
  set_state(device, std::move(next));
  return succeeded;
}

std::shared_ptr<const Program::State> Program::state(const Device& device) const {
  const std::lock_guard lock(mutex_);
  const auto found = states_.find(&device);
  require(found != states_.end(), CL_INVALID_DEVICE);
  return found->second;
}

void Program::set_state(const Device& device, State state) {
  const std::lock_guard lock(mutex_);
  states_[&device] = std::make_shared<State>(std::move(state));
}

std::string Program::binary(const Device& device) const {
  const auto current = state(device);
  if (current->binary_type == CL_PROGRAM_BINARY_TYPE_NONE) return "";
  return write_binary({current->binary_type, current->units});
}

Executables Program::executables() {
  Executables found;
  for (Device* device : devices) {
    // Some applications take an executable binary as built already.
    const auto before = state(*device);
    if (before->status == CL_BUILD_NONE && before->binary_type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE) build(*device, "");
    if (auto executable = state(*device)->executable) found.push_back(std::move(executable));
  }
  require(!found.empty(), CL_INVALID_PROGRAM_EXECUTABLE);
  return found;
}

}  // namespace kernport::opencl
