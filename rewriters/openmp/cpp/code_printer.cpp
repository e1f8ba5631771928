#include "rewriters/openmp/cpp/code_printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rewriters/openmp/cpp/expr_printer.h"
#include "rewriters/openmp/version.h"
#include "rewriters/printing/statement_printer.h"
#include "translator/ir/walk.h"
#include "translator/passes/remove_jumps.h"

namespace kernport::openmp {

using namespace ir;

namespace {

bool holds_array(TypePtr type) {
  return type->is_array() ||
         std::ranges::any_of(type->fields, [](const Field& field) { return holds_array(field.type); });
}

/// C++ cannot assign an array, and would build a large record on the stack first.
void assign_by_parts(const ExprPtr& target, const ExprPtr& value, Block& out) {
  if (value->op != Op::Construct || !holds_array(value->type)) return out.push_back(assign(target, value));
  if (value->type->is_union || value->args.size() < value->type->part_count())
    out.push_back(call_builtin("clear", {address_of(target)}));
  for (size_t i = 0; i < value->args.size(); ++i) {
    assign_by_parts(part(target, value->type->is_union ? value->indices[0] : i), value->args[i], out);
  }
}

/// Rewrites what C allows and C++ does not.
void to_dialect(Function& function) {
  if (contains(function.body, [](const Stmt& stmt) { return stmt.kind == StmtKind::Goto; })) {
    // A jump may not pass an initialization.
    const auto first = std::ranges::find_if(function.body, [](const Stmt& stmt) { return stmt.name != kAlias; });
    Block rest(std::make_move_iterator(first), std::make_move_iterator(function.body.end()));
    function.body.erase(first, function.body.end());
    hoist_all_declarations(rest, function.body);
    append(function.body, std::move(rest));
  }
  expand(function.body, [](Stmt stmt, Block& out) {
    const bool is_initialization = stmt.kind == StmtKind::Assign && stmt.value->op == Op::Construct;
    if (is_initialization) return assign_by_parts(stmt.target, stmt.value, out);
    if (stmt.kind != StmtKind::Scope || !stmt.body.empty()) out.push_back(std::move(stmt));
  });
}

class CodePrinter : printing::StatementPrinter {
 public:
  CodePrinter(const Function& function, Declarations& declarations)
      : StatementPrinter(function, declarations.names), declarations_(declarations), exprs_(declarations) {}

  std::string print(const std::string& name, FunctionStyle style) {
    const Names::Scope scope(names_);
    std::string parameters = style.takes_item ? "const kp::WorkItem& item" : "";
    for (const Variable* parameter : function_.parameters) {
      parameters += (parameters.empty() ? "" : ", ") +
                    declarations_.declarator(parameter->type, names_.add(parameter, parameter->name));
    }
    std::string text = function_.comment +
                       (style.has_source_lines ? printing::line_directive(function_.location) : "") + "inline " +
                       declarations_.declarator(function_.result, name + "(" + parameters + ")") + " {\n";
    text += print_body(style.has_source_lines);
    if (style.has_source_lines) text += printing::line_directive({"<kernport>", 1});
    const bool may_fall_off =
        !function_.result->is_void() && (function_.body.empty() || !is_jump(function_.body.back()));
    return text + (may_fall_off ? "  return {};\n}\n\n" : "}\n\n");
  }

 private:
  std::string value(const ExprPtr& expr) override { return exprs_.value(expr); }
  std::string assignment(const ExprPtr& target, const ExprPtr& value) override {
    return exprs_.assignment(target, value);
  }

  std::string declaration(const Stmt& stmt) override {
    const Variable& variable = *stmt.target->variable;
    const std::string& name = names_.add(&variable, variable.name);
    if (stmt.name == kAlias) return fmt::format("auto& {} = {}", name, exprs_.value(stmt.value));
    std::string text =
        variable.alignment > variable.type->alignment ? fmt::format("alignas({}) ", variable.alignment) : "";
    text += declarations_.declarator(variable.type, name, stmt.value && registers_.is_fixed(&variable));
    if (stmt.value) return text + " = " + exprs_.initializer(stmt.value);
    // A read before any assignment must give some value.
    return variable.type->is_array() ? text : text + "{}";
  }

  std::string call(const Stmt& stmt) override {
    const std::string arguments = exprs_.list(stmt.args);
    const std::string result = stmt.target ? exprs_.value(stmt.target) + " = " : "";
    if (stmt.callee == nullptr) return fmt::format("{}kp::{}({})", result, stmt.name, arguments);
    return fmt::format("{}{}(item{}{})", result, names_.of(stmt.callee), arguments.empty() ? "" : ", ", arguments);
  }

  Declarations& declarations_;
  ExprPrinter exprs_;
};

}  // namespace

std::string print_function(Function function, const std::string& name, Declarations& declarations,
                           FunctionStyle style) {
  to_dialect(function);
  return CodePrinter(function, declarations).print(name, style);
}

}  // namespace kernport::openmp
