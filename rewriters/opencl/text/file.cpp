#include "rewriters/opencl/text/file.h"

#include <fmt/core.h>

#include <algorithm>

#include "rewriters/opencl/calls.h"
#include "rewriters/opencl/lockstep.h"
#include "rewriters/opencl/text/expr_printer.h"
#include "rewriters/opencl/text/prelude.h"
#include "rewriters/opencl/tidy.h"
#include "rewriters/printing/statement_printer.h"

namespace kernport::opencl {

using namespace ir;

namespace {

constexpr size_t kLineLength = 120;

bool has_effect(const Stmt& stmt) {
  if (stmt.kind == StmtKind::Call) return stmt.callee == nullptr;
  if (stmt.kind != StmtKind::Assign) return false;
  const Variable* variable = place_root(*stmt.target).variable;
  return variable == nullptr || !variable->is_private();
}

/// Puts calls back into the expressions that they came from.
void nest_calls(Function& function, const printing::Names& names) {
  std::unordered_map<const Variable*, size_t> mentions;
  visit_exprs(function.body, [&](const ExprPtr& expr) { ++mentions[expr->variable]; });
  const auto is_unread = [&](const Stmt& stmt) {
    return stmt.target->variable->location.line == 0 && mentions[stmt.target->variable] == 2;
  };
  std::unordered_set<const Variable*> unread;
  visit(function.body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::Call && stmt.target && is_unread(stmt)) unread.insert(stmt.target->variable);
  });
  expand(function.body, [&](Stmt stmt, Block& out) {
    if (stmt.target && unread.contains(stmt.target->variable)) {
      if (stmt.kind == StmtKind::Declare) return;
      stmt.target = nullptr;
    }
    if (stmt.kind != StmtKind::Call || !stmt.target) return out.push_back(std::move(stmt));
    std::string name = stmt.callee != nullptr ? names.of(stmt.callee) : std::string(stmt.name);
    if (stmt.callee == nullptr || reaches(*stmt.callee, has_effect)) name.insert(0, 1, kHasEffects);
    out.push_back(assign(stmt.target, builtin(name, stmt.target->type, std::move(stmt.args))));
  });
  fold_temporaries(function);
}

/// `items` with commas between them, on lines that are not too long.
std::string wrapped(const std::string& start, const std::vector<std::string>& items) {
  std::string text = start;
  size_t column = start.size();
  for (size_t i = 0; i < items.size(); ++i) {
    const bool fits = i == 0 || column + items[i].size() + 5 <= kLineLength;
    text += (i == 0 ? "" : fits ? ", " : ",\n    ") + items[i];
    column = (fits ? column + 2 : 4) + items[i].size();
  }
  return text;
}

class FunctionPrinter : printing::StatementPrinter {
 public:
  FunctionPrinter(const Function& function, Declarations& declarations)
      : StatementPrinter(function, declarations.names),
        declarations_(declarations),
        exprs_(declarations, function.body) {}

  std::string print(const std::string& name, bool line_directives) {
    const printing::Names::Scope scope(names_);
    std::vector<std::string> parameters;
    for (const Variable* parameter : function_.parameters) {
      const bool is_restrict = function_.kernel && function_.kernel->parameters[parameters.size()].is_restrict;
      parameters.push_back(declarator(*parameter, is_restrict ? "restrict " : "", !function_.kernel));
    }
    if (parameters.empty()) parameters.emplace_back("void");
    // The result's type can go on after the name, if it points to an array.
    const std::string head = function_.result->is_bool() ? "bool \t" : declarations_.declarator(function_.result, "\t");
    const size_t gap = head.find('\t');
    const std::string start = (function_.kernel ? "kernel " : "static ") + head.substr(0, gap) + name + "(";
    return function_.comment + wrapped(start, parameters) + ")" + head.substr(gap + 1) + " {\n" +
           print_body(line_directives) + "}\n\n";
  }

 private:
  std::string declarator(const Variable& variable, const std::string& qualifiers, bool may_be_bool) {
    const std::string& name = names_.add(&variable, variable.name);
    if (may_be_bool && variable.type->is_bool() && registers_.contains(&variable)) return "bool " + name;
    return declarations_.declarator(variable.type, name, qualifiers);
  }

  std::string value(const ExprPtr& expr) override { return exprs_.value(expr); }
  std::string assignment(const ExprPtr& target, const ExprPtr& value) override {
    return exprs_.assignment(target, value);
  }

  std::string declaration(const Stmt& stmt) override {
    const Variable& variable = *stmt.target->variable;
    std::string text = declarator(variable, variable.is_private() ? "" : spell(variable.qualifiers), true);
    if (variable.alignment > variable.type->alignment)
      text += fmt::format(" __attribute__((aligned({})))", variable.alignment);
    return stmt.value ? text + " = " + exprs_.initializer(stmt.value) : text;
  }

  std::string call(const Stmt& stmt) override {
    return exprs_.call(stmt.callee != nullptr ? names_.of(stmt.callee) : stmt.name, stmt.args);
  }

  Declarations& declarations_;
  ExprPrinter exprs_;
};

class FilePrinter {
 public:
  explicit FilePrinter(bool line_directives) : line_directives_(line_directives) {}

  File print(const std::vector<KernelVersions>& kernels) {
    File file;
    for (const KernelVersions& kernel : kernels)
      file.kernel_names.push_back(declarations_.names.add(kernel.native, kernel.native->name));
    std::vector<size_t> helper_ends;
    for (const KernelVersions& kernel : kernels) {
      declarations_.collect(*kernel.native);
      if (kernel.lockstep) declarations_.collect(*kernel.lockstep);
      helper_ends.push_back(declarations_.helpers.size());
    }
    file.text = prelude(declarations_.builtins) + declarations_.define_records();
    file.text += constants();
    std::string lockstep;
    for (size_t i = 0, helper = 0; i < kernels.size(); ++i) {
      for (; helper < helper_ends[i]; ++helper) {
        const Function& function = *declarations_.helpers[helper];
        file.text +=
            only_with_warps(reaches(function, is_warp_operation), print(function, declarations_.names.of(&function)));
      }
      file.text += only_with_warps(kernels[i].lockstep.has_value(), print(*kernels[i].native, file.kernel_names[i]));
      if (kernels[i].lockstep) lockstep += print_lockstep(*kernels[i].lockstep, file.kernel_names[i]);
    }
    if (!lockstep.empty()) {
      file.text += fmt::format(
          "// For other devices: the same kernels, with every work-item reaching every barrier.\n#if "
          "!({})\n\n{}#endif\n\n",
          kHasWarps, lockstep);
    }
    file.text.pop_back();
    return file;
  }

 private:
  static std::string only_with_warps(bool needs_them, const std::string& text) {
    return needs_them ? fmt::format("#if {}\n{}#endif\n\n", kHasWarps, text.substr(0, text.size() - 1)) : text;
  }

  std::string print(Function function, const std::string& name) {
    nest_calls(function, declarations_.names);
    return FunctionPrinter(function, declarations_).print(name, line_directives_);
  }

  std::string print_lockstep(const Function& kernel, const std::string& name) {
    if (!kernel.body.empty()) return print(kernel, name);
    return fmt::format(
        "#error \"the kernel {} has a goto, and warp operations or a return before a barrier: it needs Kernport's or "
        "NVIDIA's OpenCL\"\n\n",
        name);
  }

  std::string constants() const {
    const ExprPrinter exprs(declarations_, {});
    std::string text;
    for (const ExprPtr& constant : declarations_.constants) {
      text += fmt::format("#define {} {}\n", declarations_.names.of(constant.get()),
                          within(ExprPrinter::literal(*constant), printing::kPostfix));
    }
    if (!text.empty()) text += "\n";
    for (const Variable* table : declarations_.globals) {
      const std::string start =
          declarations_.declarator(table->type, declarations_.names.of(table), "constant ") + " = ";
      if (!table->type->is_array()) {
        text += start + exprs.initializer(table->initializer) + ";\n\n";
        continue;
      }
      std::vector<std::string> items;
      for (const ExprPtr& element : table->initializer->args) items.push_back(exprs.initializer(element));
      text += wrapped(start + "{", items) + "};\n\n";
    }
    return text;
  }

  Declarations declarations_;
  bool line_directives_;
};

}  // namespace

File print_file(const std::vector<KernelVersions>& kernels, bool line_directives) {
  return FilePrinter(line_directives).print(kernels);
}

}  // namespace kernport::opencl
