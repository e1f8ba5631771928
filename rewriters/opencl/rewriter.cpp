#include "rewriters/opencl/rewriter.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <filesystem>

#include "rewriters/opencl/address_spaces.h"
#include "rewriters/opencl/calls.h"
#include "rewriters/opencl/dialect.h"
#include "rewriters/opencl/hidden_parameters.h"
#include "rewriters/opencl/kernel_parameters.h"
#include "rewriters/opencl/lockstep.h"
#include "rewriters/opencl/space_graph.h"
#include "rewriters/opencl/text/file.h"
#include "rewriters/opencl/tidy.h"
#include "rewriters/printing/syntax.h"
#include "translator/frontend/cuda_reader.h"
#include "translator/ir/validate.h"

namespace kernport::opencl {

using namespace ir;

namespace {

void store_constant(const ExprPtr& value, size_t offset, std::vector<unsigned char>& bytes) {
  const TypePtr type = value->type;
  for (size_t i = 0; i < value->args.size(); ++i)
    store_constant(value->args[i], offset + (type->is_union ? 0 : type->part_offset(i)), bytes);
  if (value->op != Op::Constant || is_zero(value)) return;
  auto bits = static_cast<uint64_t>(value->bits);
  if (type->is_float())
    bits = type->bits() == 64 ? std::bit_cast<uint64_t>(value->real)
                              : std::bit_cast<uint32_t>(static_cast<float>(value->real));
  bytes.resize(std::max(bytes.size(), offset + type->size));
  for (size_t i = 0; i < type->size; ++i) bytes[offset + i] = bits >> (8 * i);
}

/// Whether the statement gets a pointer from memory that others can write, or from an integer.
bool finds_pointers(const Stmt& stmt) {
  bool finds = false;
  for_each_operand(stmt, [&](const ExprPtr& operand) {
    finds =
        finds || contains(operand, [](const Expr& expr) {
          if (expr.op == Op::Cast)
            return expr.type->is_pointer() &&
                   (expr.args[0]->type->is_int() ||
                    (holds_pointers(expr.type->element) && expr.type->pointee.space == AddressSpace::Private));
          return is_place(expr) && holds_pointers(expr.type) && place_qualifiers(expr).space != AddressSpace::Private;
        });
  });
  return finds;
}

/// Says what the runtime must know of the kernels and the variables.
class Describer {
 public:
  Describer(const CudaProgram& source, const Variable* assert_flag, DeviceProgram& program)
      : assert_flag_(assert_flag), program_(program) {
    for (const CudaProgram::Symbol& symbol : source.symbols) {
      DeviceVariable& described = program.variables[position(*symbol.variable)];
      described.mangled_name = symbol.mangled_name;
      described.unit = symbol.unit;
      described.is_managed = symbol.is_managed;
    }
  }

  void add(const CudaProgram::Kernel& source, const Function& function, const std::vector<const Variable*>& hidden) {
    Kernel kernel{.mangled_name = source.mangled_name,
                  .unit = source.unit,

                  .loads_pointers = reaches(function, finds_pointers),
                  .max_threads = source.max_threads};
    for (const Variable* parameter : std::span(function.parameters).first(function.parameters.size() - hidden.size())) {
      const TypePtr type = parameter->type;
      kernel.parameters.push_back(
          {parameter->name, type->size, type->is_pointer(), holds_pointers(type->is_pointer() ? type->element : type)});
      kernel.loads_pointers |= !type->is_pointer() && holds_pointers(type);
    }
    for (const Variable* variable : hidden) {
      using Kind = HiddenParameter::Kind;
      kernel.hidden.push_back(variable == nullptr        ? HiddenParameter{Kind::DynamicShared}
                              : variable == assert_flag_ ? HiddenParameter{Kind::AssertFlag}
                                                         : HiddenParameter{Kind::Variable, position(*variable)});
    }
    for (const Stmt& stmt : function.body) {
      if (stmt.kind == StmtKind::Declare && !stmt.target->variable->is_private())
        kernel.static_shared_size += stmt.target->type->size;
    }
    program_.kernels.push_back(std::move(kernel));
  }

 private:
  size_t position(const Variable& variable) {
    const auto [entry, is_new] = positions_.try_emplace(&variable, program_.variables.size());
    if (!is_new) return entry->second;
    DeviceVariable& described = program_.variables.emplace_back(
        DeviceVariable{.name = variable.name,
                       .size = variable.type->size,
                       .alignment = std::max(variable.alignment, variable.type->alignment)});
    store_constant(variable.initializer, 0, described.initial_bytes);
    return entry->second;
  }

  const Variable* assert_flag_;
  DeviceProgram& program_;
  std::map<const Variable*, size_t> positions_;
};

std::string file_name(std::string_view path) {
  return printing::quoted(std::string_view(std::filesystem::path(path).filename().native()));
}

std::string notice(std::span<const CudaUnit> units, const CudaProgram& source) {
  std::string text = "// Translated from CUDA by Kernport:";
  for (const CudaUnit& unit : units) text += " " + file_name(unit.path);
  text += "\n";
  for (const Location& skipped : source.other_architectures) {
    text += fmt::format("// The branch at line {} of {} was left out, since __CUDA_ARCH__ is {}.\n", skipped.line,
                        file_name(skipped.file), kCudaArch);
  }
  return text + "\n";
}

void check(const std::vector<Function*>& kernels, std::string_view step) {
  for (const Function* function : callees_first(kernels)) validate(*function, step);
}

std::vector<KernelVersions> to_dialect(Module& module, const std::vector<Function*>& kernels) {
  for (Function* kernel : kernels) hide_pointers_in_parameters(module, *kernel);
  for (Function* function : callees_first(kernels)) {
    lower_builtins(module, *function);
    lower_array_copies(module, *function);
  }
  check(kernels, "inferring address spaces");

  std::vector<KernelVersions> versions;
  for (Function* kernel : kernels) {
    align_arrays(*kernel);
    std::optional<Function> lockstep = lockstep_version(module, *kernel);  // after the passes that add warp operations
    if (lockstep) {
      lower_array_copies(module, *lockstep);
      validate(*lockstep, "making the lockstep version");
    }
    versions.push_back({kernel, std::move(lockstep)});
  }
  return versions;
}

}  // namespace

DeviceProgram translate_cuda(std::span<const CudaUnit> units, const Options& options) {
  std::vector<CudaUnit> configured(units.begin(), units.end());
  for (CudaUnit& unit : configured) {
    if (options.fast_math) unit.options.emplace_back("-D__KERNPORT_FAST_MATH__");
  }
  CudaProgram source = read_cuda(configured);
  Module& module = source.module;
  std::vector<Function*> originals;  // units can share a kernel, if it is an instance of a template
  for (const CudaProgram::Kernel& kernel : source.kernels) {
    if (std::ranges::count(originals, kernel.function) == 0) originals.push_back(kernel.function);
  }

  tidy(module, source.library);  // first, so that the other passes see built-ins in the user's own functions
  check(originals, "tidying");
  Variable* assert_flag = module.new_variable("has_failed", int_type(), {AddressSpace::Global});
  for (Function& function : module.functions) lower_traps(function, assert_flag);
  HiddenVariables hidden =
      add_hidden_parameters(module, originals);  // before the spaces, which these pointers need too
  const std::vector<Function*> kernels = infer_address_spaces(module, originals);
  DeviceProgram program;
  Describer describer(source, assert_flag, program);
  const auto position = [&](const CudaProgram::Kernel& kernel) {
    return std::ranges::find(originals, kernel.function) - originals.begin();
  };
  for (const CudaProgram::Kernel& kernel : source.kernels)
    describer.add(kernel, *kernels[position(kernel)], hidden[kernel.function]);

  const File file = print_file(to_dialect(module, kernels), options.line_directives);
  program.source = notice(units, source) + file.text;
  for (size_t i = 0; i < source.kernels.size(); ++i)
    program.kernels[i].name = file.kernel_names[position(source.kernels[i])];
  return program;
}

}  // namespace kernport::opencl
