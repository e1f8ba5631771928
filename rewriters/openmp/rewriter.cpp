#include "rewriters/openmp/rewriter.h"

#include <fmt/core.h>

#include <algorithm>

#include "rewriters/openmp/checks.h"
#include "rewriters/openmp/cpp/files.h"
#include "rewriters/openmp/program_variables.h"
#include "rewriters/openmp/scratch.h"
#include "rewriters/openmp/serial.h"
#include "rewriters/openmp/simd/lower.h"
#include "translator/builtins/expand.h"
#include "translator/ir/validate.h"
#include "translator/passes/contract.h"
#include "translator/passes/counted_loops.h"
#include "translator/passes/simplify.h"
#include "translator/passes/split_vectors.h"

namespace kernport::openmp {

using namespace ir;

namespace {

/// For a debugger's conditions, as in `break 7 if global_id[0] == 100`.
void name_the_work_item(Module& module, Function& function) {
  const TypePtr type = array_type(uint_type(64), 3);
  for (const std::string name : {"group_id", "local_id", "global_id"}) {
    const ExprPtr ids = construct(type, {query("get_" + name, 0), query("get_" + name, 1), query("get_" + name, 2)});
    function.body.insert(function.body.begin(), declare(module.new_variable(name, type), ids));
  }
}

/// Brings the module to the scalar code that both lowerings start from.
Program prepare(Module& module, Lowering lowering) {
  expand_builtins(module);
  Program program{.initialize_globals = gather_program_variables(module),
                  .has_source_lines = lowering == Lowering::Debug};
  for (Function& function : module.functions) {
    if (lowering == Lowering::Debug) name_the_work_item(module, function);
  }
  const auto to_scalars = [&](Function& function) {
    validate(function, "expanding built-ins");
    contract(function);  // first, while each product still stands in its sum
    split_vectors(module, function);
    simplify(function.body);
    mark_safe_steps(function);
    validate(function, "splitting vectors");
  };
  std::ranges::for_each(module.functions, to_scalars);
  if (program.initialize_globals) to_scalars(*program.initialize_globals);
  return program;
}

Version lower(Module& module, const Function& kernel, const Facts& facts, const LoweringOptions& options) {
  if (options.lowering == Lowering::Checked) return lower_with_checks(module, kernel);
  if (options.lowering != Lowering::Simd) return lower_serially(module, kernel);
  auto result = lower_to_lanes(module, kernel, facts, options);
  if (auto* version = std::get_if<Version>(&result)) return std::move(*version);
  Version version = lower_serially(module, kernel);
  Note& reason = version.notes.emplace_back(std::get<Note>(result));
  reason.text.insert(0, "serial code: ");
  return version;
}

/// From the fastest to the one that takes every launch.
std::vector<Version> versions_for_any_launch(Module& module, const Function& kernel, const LibraryOptions& options) {
  const auto& required = kernel.kernel->required_local_size;
  Facts general{.narrow = true};
  if (required) std::ranges::copy(*required, general.local);
  Facts likely = general;
  likely.disjoint = true;
  if (!required && options.local_size) std::ranges::copy(*options.local_size, likely.local);

  std::vector<Version> versions;
  versions.push_back(lower(module, kernel, likely, options.code));
  const Facts first = versions[0].assumes;
  if (first.disjoint || (first.local[0] != 0 && !required))
    versions.push_back(lower(module, kernel, general, {options.code.lowering, options.code.vector_bits}));
  if (first.narrow) versions.push_back(lower_serially(module, kernel));
  for (Version& version : versions) {
    if (required) std::ranges::copy(*required, version.assumes.local);
  }
  return versions;
}

std::string explain(const Function& kernel, const Version& version) {
  std::string text = fmt::format("{}: kernel '{}': {}\n", to_string(kernel.location), kernel.name, version.summary);
  std::vector<Note> notes = version.notes;
  std::ranges::sort(notes);
  notes.erase(std::unique(notes.begin(), notes.end()), notes.end());
  for (const Note& note : notes) text += fmt::format("{}: {}\n", to_string(note.location), note.text);
  return text;
}

}  // namespace

std::string write_loadable(Module module, const std::string& kernel, const Facts& facts,
                           const LoweringOptions& options) {
  Program program = prepare(module, options.lowering);
  const Function* function = module.find_kernel(kernel);
  if (function == nullptr) throw InternalError("there is no kernel '" + kernel + "'");
  program.kernels.push_back({function, {lower(module, *function, facts, options)}});
  return print_loadable(program);
}

void check_supported(Module module) {
  prepare(module, Lowering::Serial);
  for (const Function& function : module.functions) {
    if (function.kernel) lower_serially(module, function);
  }
}

Library write_library(Module module, const LibraryOptions& options) {
  Program program = prepare(module, options.code.lowering);
  std::string explanation;
  for (const Function& function : module.functions) {
    if (!function.kernel) continue;
    program.kernels.push_back({&function, versions_for_any_launch(module, function, options)});
    explanation += explain(function, program.kernels.back().versions[0]);
  }
  auto [header, source] = print_library(program, options.source_name, options.stem);
  return {std::move(header), std::move(source), std::move(explanation)};
}

bool is_generated(std::string_view text) { return text.starts_with(kNoticeStart); }

}  // namespace kernport::openmp
