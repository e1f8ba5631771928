#include "harness/backends/host_function.h"

#include <fmt/format.h>

#include <array>

#include "harness/backends/worker_session.h"

namespace kernport::harness {
namespace {

/// In the order of Scalar.
constexpr std::array<std::string_view, 11> kCTypes = {"signed char", "unsigned char", "short", "unsigned short",
                                                      "int",         "unsigned",      "long",  "unsigned long",
                                                      "_Float16",    "float",         "double"};

/// C for an argument. `arguments[i]` points to its value.
std::string pass(const Argument& argument, size_t i) {
  if (argument.kind != Argument::Kind::Value) return fmt::format("*(void**)kernport_arguments[{}]", i);
  if (!argument.scalar) return fmt::format("kernport_arguments[{}]", i);
  return fmt::format("*({}*)kernport_arguments[{}]", kCTypes.at(static_cast<size_t>(*argument.scalar)), i);
}

class HostSession : public LibrarySession {
 public:
  using LibrarySession::LibrarySession;

 private:
  void compile(const Path& library) override {
    const KernelLaunch& call = context_.workload.launches.front();
    std::vector<std::string> arguments(call.arguments.size());
    for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = pass(call.arguments[i], i);
    const Path caller = library.parent_path() / "caller.c";
    write_file(caller, fmt::format(R"(__attribute__((visibility("default")))
const char* kernport_case_launch(const char* kernport_name, const void* kernport_range, void* const* kernport_arguments,
                                 const void* kernport_buffers, unsigned long kernport_count) {{
  {}({});
  return 0;
}}
)",
                                   call.kernel, fmt::join(arguments, ", ")));
    // Hidden, so that a function with a name that the C library has too, such as `select`, calls itself.
    run_tool({environment_variable("CC", "cc"), "-std=gnu17", "-O2", "-fwrapv", "-fno-strict-aliasing",
              "-ffp-contract=off", "-fvisibility=hidden", "-Werror=implicit-function-declaration",
              "-Werror=int-conversion", "-shared", "-fPIC", "-include", job_.source, caller, "-o", library, "-lm"},
             context_.workload.source.parent_path(), context_.time_limit);
  }
};

void run(const HostFunction& function, const SessionContext& context, const std::vector<Expectation>& outputs) {
  const Workload call{.source = function.source,
                      .buffers = context.workload.buffers,
                      .launches = {function.call},
                      .expectations = outputs};
  HostSession session({call, context.inputs, context.outputs, context.time_limit});
  session.build();
  session.first_run();
}

}  // namespace

void run_setup(const SessionContext& context) { run(*context.workload.setup, context, {}); }

void run_reference_function(const SessionContext& context) {
  std::vector<Expectation> outputs = context.workload.expectations;
  for (Expectation& output : outputs) output.final_buffer = output.buffer;  // swaps are steps of the launches alone
  run(*context.workload.reference_function, context, outputs);
}

}  // namespace kernport::harness
