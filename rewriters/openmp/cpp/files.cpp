#include "rewriters/openmp/cpp/files.h"

#include <fmt/format.h>

#include "rewriters/openmp/cpp/code_printer.h"
#include "rewriters/openmp/cpp/expr_printer.h"
#include "translator/ir/validate.h"
#include "translator/ir/walk.h"
#include "translator/passes/simplify.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr const char* kShortNames = "namespace kp = kernport;\nusing namespace kernport::numbers;\n\n";

/// What is harmless in a kernel should not trouble those who compile its translation with warnings on.
constexpr const char* kQuiet = R"(#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wignored-attributes"
#pragma GCC diagnostic ignored "-Wimplicit-fallthrough"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wpsabi"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#pragma clang diagnostic ignored "-Wc++20-designator"
#else
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

)";

bool is_local_pointer(TypePtr type) { return type->is_pointer() && type->pointee.space == AddressSpace::Local; }

class FilePrinter {
 public:
  explicit FilePrinter(const Program& program) : program_(program), names_(declarations_.names), exprs_(declarations_) {
    // Users see the launch functions and the types in their signatures, so those are named first.
    for (const Program::Kernel& kernel : program.kernels) names_.add(&kernel, kernel.source->name);
    for (const Program::Kernel& kernel : program.kernels) {
      for (const Variable* parameter : kernel.source->parameters) declarations_.collect(parameter->type);
    }
    public_records_ = declarations_.define_records();
    public_record_count_ = declarations_.records.size();
    for (const Program::Kernel& kernel : program.kernels) {
      for (const Version& version : kernel.versions) {
        names_.add(&version, kernel.source->name + (version.unit == Version::Unit::Group ? "_simd" : "_serial"));
        for (const ScratchArea& area : version.scratch) declarations_.collect(area.pointer->type);
        declarations_.collect(version.function);
      }
    }
    if (!program.initialize_globals) return;
    names_.add(&*program.initialize_globals, "initialize_globals");
    declarations_.collect(*program.initialize_globals);
  }

  std::string loadable() {
    std::string text =
        includes() + kShortNames + "namespace {\n\n" + public_records_ + definitions() + "}  // namespace\n\n";
    return text + fmt::format("extern \"C\" const kp::KernelCode kernport_kernel = {};\n",
                              code(program_.kernels[0].versions[0]));
  }

  std::string header(const std::string& space) {
    std::string text = fmt::format("#pragma once\n\n#include <kernport/host.h>\n\nnamespace {} {{\n\n{}{}", space,
                                   kShortNames, public_records_);
    for (const Program::Kernel& kernel : program_.kernels) {
      const Names::Scope scope(names_);
      text += kernel.source->comment + signature(kernel) + ";\n\n";
    }
    return text + "}  // namespace " + space + "\n";
  }

  std::string source(const std::string& stem, const std::string& space) {
    std::string text =
        fmt::format("#include \"{}.h\"\n\n{}{}namespace {} {{\nnamespace {{\n\n", stem, includes(), kQuiet, space);
    text += definitions();
    const std::string globals = names_.take("program_variables");
    if (program_.initialize_globals) text += globals_accessor(globals);
    std::string entries;
    for (const Program::Kernel& kernel : program_.kernels) {
      const std::string versions = names_.take(kernel.source->name + "_versions");
      text += fmt::format("constexpr kp::KernelCode {}[] = {{\n", versions);
      for (const Version& version : kernel.versions) text += "    " + code(version) + ",\n";
      text += "};\n\n";
      entries += fmt::format("    {{\"{}\", {}::{}, {}, {}}},\n", kernel.source->name, space, versions,
                             kernel.versions.size(), program_.initialize_globals ? space + "::" + globals : "nullptr");
    }
    const std::string table = "kernport_kernels_" + to_identifier(stem);
    text += fmt::format(R"(}}  // namespace
}}  // namespace {0}

// For callers that know a kernel only by its name.
extern "C" const kernport::KernelEntry {1}[] = {{
{2}    {{}},
}};

namespace {0} {{

)",
                        space, table, entries);
    for (size_t i = 0; i < program_.kernels.size(); ++i)
      text += launch_function(program_.kernels[i], fmt::format("{}[{}]", table, i));
    return text + "}  // namespace " + space + "\n";
  }

 private:
  FunctionStyle style() const { return {.has_source_lines = program_.has_source_lines}; }

  std::string includes() const {
    std::string text = "#include <kernport/kernel.h>\n";
    for (const std::string_view header : declarations_.headers()) text += fmt::format("#include <{}>\n", header);
    return text + "\n";
  }

  std::string definitions() {
    std::string text = declarations_.define_records(public_record_count_);
    for (const ExprPtr& constant : declarations_.constants) {
      text += fmt::format("constexpr {} = {};\n", declarations_.declarator(constant->type, names_.of(constant.get())),
                          exprs_.literal(*constant));
    }
    text += define_globals() + "\n";
    for (const Function* helper : declarations_.helpers)
      text += print_function(*helper, names_.of(helper), declarations_, style());
    if (const auto& initialize = program_.initialize_globals)
      text += print_function(*initialize, names_.of(&*initialize), declarations_, {.takes_item = false});
    for (const Program::Kernel& kernel : program_.kernels) {
      for (const Version& version : kernel.versions) text += define_version(version);
    }
    return text;
  }

  std::string define_globals() const {
    std::string text;
    std::set<const Variable*> declared;
    const auto declarator = [&](const Variable* variable) {
      const std::string aligned =
          variable->alignment != 0 ? fmt::format(" __attribute__((aligned({})))", variable->alignment) : "";
      return declarations_.declarator(variable->type, names_.of(variable), true) + aligned;
    };
    for (const Variable* variable : declarations_.globals) {
      declared.insert(variable);
      visit(variable->initializer, [&](const ExprPtr& expr) {
        if (expr->variable != nullptr && declared.insert(expr->variable).second)
          text += "extern " + declarator(expr->variable) + ";\n";
      });
      text += fmt::format("{} = {};\n", declarator(variable), exprs_.initializer(variable->initializer));
    }
    return text;
  }

  std::string define_version(const Version& version) {
    Function function = version.function;
    for (const ScratchArea& area : version.scratch) function.parameters.push_back(area.pointer);
    validate(function, "lowering");
    const char* unit = version.unit == Version::Unit::Group ? "group" : "work_item";
    std::string text =
        fmt::format("// {}: {}.\nnamespace {} {{\n\n", function.name, version.summary, names_.of(&version));
    text += print_function(function, unit, declarations_, style());
    text += fmt::format("constexpr kp::Grid grid = {{{{{}}}, {{{}}}}};\n\n", fmt::join(version.group, ", "),
                        fmt::join(version.order, ", "));

    const Names::Scope scope(names_);
    std::string scratch_bytes = "0";
    std::string setup;
    std::string call = std::string(unit) + "(item";
    for (size_t i = 0; i < function.parameters.size(); ++i) {
      const Variable* parameter = function.parameters[i];
      const std::string& name = names_.add(parameter, parameter->name);
      const std::string type = declarations_.type(parameter->type);
      const size_t area = i - version.function.parameters.size();
      std::string value = fmt::format("kp::argument<{}>(launch, {})", type, i);
      if (area < version.scratch.size() || is_local_pointer(parameter->type)) {
        const std::string bytes = area < version.scratch.size()
                                      ? exprs_.converted(simplify(version.scratch[area].bytes))
                                      : fmt::format("kp::argument<kp::size_t>(launch, {})", i);
        scratch_bytes = (scratch_bytes == "0" ? "" : scratch_bytes + " + ") + "kp::padded(" + bytes + ")";
        value = fmt::format("static_cast<{}>(kp::take(scratch, {}))", type, bytes);
      }
      setup += fmt::format("  const auto {} = {};\n", name, value);
      call += ", " + name;
    }
    call += ");";
    if (version.unit == Version::Unit::Item) call = "kp::for_each_item(item, [&] { " + call + " });";
    if (version.unit == Version::Unit::ResumableItem) {
      call = fmt::format("kp::take_turns(item, {}, [&] {{ {} }});", names_.of(version.scratch[0].pointer), call);
    }
    return text + fmt::format(R"(kp::Plan plan(const kp::Launch& launch) {{
  const kp::WorkItem item(launch, grid);
  return kp::make_plan(item, {}, {});
}}

void run(const kp::Launch& launch, kp::size_t first_task, kp::size_t end_task, char* scratch) {{
  kp::WorkItem item(launch, grid);
{}  kp::for_each_group(item, grid, first_task, end_task, [&] {{ {} }});
}}

}}  // namespace {}

)",
                              scratch_bytes, version.light_items, setup, call, names_.of(&version));
  }

  std::string globals_type() const {
    return declarations_.type(program_.initialize_globals->parameters[0]->type->element);
  }

  std::string code(const Version& version) const {
    const Facts& facts = version.assumes;
    std::string text = fmt::format("{{{{{{{0}}}, /*disjoint=*/{1}, /*narrow=*/{2}, {{{4}}}}}, {3}::plan, {3}::run",
                                   fmt::join(facts.local, ", "), facts.disjoint, facts.narrow, names_.of(&version),
                                   fmt::join(facts.short_side, ", "));
    if (program_.initialize_globals) {
      text += fmt::format(", sizeof({0}), [](char* memory) {{ {1}(({0}*)memory); }}", globals_type(),
                          names_.of(&*program_.initialize_globals));
    }
    return text + "}";
  }

  std::string globals_accessor(const std::string& name) const {
    return fmt::format(
        "char* {}() {{\n  static {} variables;\n  static const bool is_ready = ({}(&variables), true);\n  return "
        "(char*)&variables;\n}}\n\n",
        name, globals_type(), names_.of(&*program_.initialize_globals));
  }

  std::string signature(const Program::Kernel& kernel) {
    std::string text = fmt::format("kp::Status {}(const kp::Range& range", names_.of(&kernel));
    for (const Variable* parameter : kernel.source->parameters) {
      const TypePtr type = parameter->type;
      std::string spelled = declarations_.type(type);
      if (type->is_pointer()) {
        spelled = fmt::format("kp::Buffer<{}{}>", is_read_only(type->pointee) ? "const " : "",
                              declarations_.template_argument(type->element));
      }
      if (is_local_pointer(type)) spelled = "kp::LocalMemory";
      text += fmt::format(", {} {}", spelled, names_.add(parameter, parameter->name));
    }
    return text + ")";
  }

  std::string launch_function(const Program::Kernel& kernel, const std::string& entry) {
    const Names::Scope scope(names_);
    const std::string head = signature(kernel);
    std::vector<std::string> arguments;
    std::vector<std::string> buffers;
    for (const Variable* parameter : kernel.source->parameters) {
      const std::string& name = names_.of(parameter);
      const bool is_buffer = parameter->type->is_pointer() && !is_local_pointer(parameter->type);
      arguments.push_back("&" + name + (is_buffer ? ".data" : ""));
      if (is_buffer)
        buffers.push_back(fmt::format("{{{0}.data, {0}.bytes, {1}}}", name, is_read_only(parameter->type->pointee)));
    }
    return fmt::format(R"({} {{
  void* const arguments[] = {{{}}};
  const kp::BufferSpan buffers[] = {{{}}};
  kp::Job job({}, {{range, arguments}}, buffers, {});
#pragma omp parallel if (job.wants_threads())
  job.run_groups();
  return job.status();
}}

)",
                       head, arguments.empty() ? "nullptr" : fmt::to_string(fmt::join(arguments, ", ")),
                       buffers.empty() ? "{}" : fmt::to_string(fmt::join(buffers, ", ")), entry, buffers.size());
  }

  const Program& program_;
  Declarations declarations_;
  Names& names_;
  ExprPrinter exprs_;
  std::string public_records_;
  size_t public_record_count_ = 0;
};

}  // namespace

std::string print_loadable(const Program& program) { return FilePrinter(program).loadable(); }

std::pair<std::string, std::string> print_library(const Program& program, const std::string& source_name,
                                                  const std::string& stem) {
  const std::string notice = fmt::format("{}{:?}. Edit that file, not this one.\n", kNoticeStart, source_name);
  const std::string space = to_identifier(stem) + "_kernels";
  FilePrinter printer(program);
  std::string header = notice + printer.header(space);
  return {std::move(header), notice + printer.source(stem, space)};
}

}  // namespace kernport::openmp
