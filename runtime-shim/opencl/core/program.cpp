#include "runtime-shim/opencl/core/program.h"

#include <algorithm>

#include "runtime-shim/opencl/compiler/client.h"
#include "runtime-shim/opencl/compiler/options.h"

namespace kernport::opencl {
namespace {

Unit source_unit(const std::string& source, const std::string& options, cl_int error) {
  const ParsedOptions parsed = parse_compile_options(options);
  if (!parsed.error.empty()) throw ApiError{error, parsed.error};
  return {.name = "<source>", .text = source, .options = parsed.words};
}

}  // namespace

Program::Program(Context& context, Binary binary) : context(context) {
  set_state({.binary_type = binary.type, .units = std::move(binary.units)});
}

bool Program::build(const std::string& options) {
  BuildRequest request{.units = {source_unit(source.value_or(""), options, CL_INVALID_BUILD_OPTIONS)}};
  if (!source) request.units = state()->units;
  require(!request.units.empty(), CL_INVALID_BINARY);
  return translate(options, std::move(request), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

bool Program::compile(const std::string& options, std::vector<Header> headers) {
  require(source.has_value(), CL_INVALID_OPERATION);
  return translate(options, {{source_unit(*source, options, CL_INVALID_COMPILER_OPTIONS)}, std::move(headers)},
                   CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
}

bool Program::link(const std::string& options, std::vector<Unit> units) {
  const ParsedOptions parsed = parse_link_options(options);
  if (!parsed.error.empty()) throw ApiError{CL_INVALID_LINKER_OPTIONS, parsed.error};
  if (std::ranges::count(parsed.words, "-create-library") == 0) {
    return translate(options, {std::move(units)}, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  }
  set_state({CL_BUILD_SUCCESS, options, "", CL_PROGRAM_BINARY_TYPE_LIBRARY, std::move(units)});
  return true;
}

bool Program::translate(const std::string& options, BuildRequest request, cl_program_binary_type goal) {
  State next{.status = CL_BUILD_ERROR, .options = options};
  {
    const std::lock_guard lock(mutex_);
    require(kernel_count == 0 && state_->status != CL_BUILD_IN_PROGRESS, CL_INVALID_OPERATION);
    if (!source) {
      next.binary_type = state_->binary_type;
      next.units = state_->units;
    }
    state_ = std::make_shared<State>(State{.status = CL_BUILD_IN_PROGRESS, .options = options});
  }

  request.links = goal == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  BuildReply reply = build_program(request);
  next.log = std::move(reply.log);
  if (reply.succeeded) {
    next.status = CL_BUILD_SUCCESS;
    next.binary_type = goal;
    next.units = reply.program.units;
  }
  if (reply.succeeded && request.links) {
    const auto linked = std::make_shared<const LinkedProgram>(std::move(reply.program));
    next.executable = std::make_shared<Executable>(Executable{
        linked, context->device.load(linked),
        std::ranges::all_of(linked->units, [](const Unit& unit) { return allows_partial_groups(unit.options); })});
  }
  set_state(std::move(next));
  return reply.succeeded;
}

std::shared_ptr<const Program::State> Program::state() const {
  const std::lock_guard lock(mutex_);
  return state_;
}

void Program::set_state(State state) {
  const std::lock_guard lock(mutex_);
  state_ = std::make_shared<State>(std::move(state));
}

std::string Program::binary() const {
  const auto current = state();
  if (current->binary_type == CL_PROGRAM_BINARY_TYPE_NONE) return "";
  return write_binary({current->binary_type, current->units});
}

}  // namespace kernport::opencl
