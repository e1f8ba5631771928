#include "rewriters/openmp/cpp/code_printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "rewriters/openmp/cpp/expr_printer.h"
#include "rewriters/openmp/version.h"
#include "translator/analysis/registers.h"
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

class CodePrinter {
 public:
  CodePrinter(const Function& function, Declarations& declarations)
      : function_(function),
        declarations_(declarations),
        names_(declarations.names),
        exprs_(declarations),
        registers_(function) {
    visit_exprs(function.body, [&](const ExprPtr& expr) { ++mentions_[expr->variable]; });
  }

  std::string print(const std::string& name, bool takes_item) {
    const Names::Scope scope(names_);
    std::string parameters = takes_item ? "const kp::WorkItem& item" : "";
    for (const Variable* parameter : function_.parameters) {
      parameters += (parameters.empty() ? "" : ", ") +
                    declarations_.declarator(parameter->type, names_.add(parameter, parameter->name));
    }
    text_ = function_.comment + "inline " + declarations_.declarator(function_.result, name + "(" + parameters + ")") +
            " {\n";
    block(function_.body);
    const bool may_fall_off =
        !function_.result->is_void() && (function_.body.empty() || !is_jump(function_.body.back()));
    return text_ + (may_fall_off ? "  return {};\n}\n\n" : "}\n\n");
  }

 private:
  void line(const std::string& text) {
    text_.append(2 * std::min(depth_, kDeepestIndent), ' ').append(text).push_back('\n');
  }

  void comment(std::string_view lines) {
    for (size_t end = 0; (end = lines.find('\n')) != std::string_view::npos; lines.remove_prefix(end + 1)) {
      line(std::string(lines.substr(0, end)));
    }
  }

  void block(std::span<const Stmt> body) {
    const Names::Scope scope(names_);
    ++depth_;
    for (size_t i = 0; i < body.size(); ++i) {
      comment(body[i].comment);
      if (i + 1 < body.size() && starts_loop(body[i], body[i + 1])) {
        comment(body[i + 1].comment);
        print_loop(body[i + 1], &body[i]);
        ++i;
      } else {
        print(body[i]);
      }
    }
    --depth_;
  }

  /// Whether `declaration` can stand in the head of `loop`.
  bool starts_loop(const Stmt& declaration, const Stmt& loop) {
    if (declaration.kind != StmtKind::Declare || !declaration.value || loop.kind != StmtKind::Loop) return false;
    const Variable* counter = declaration.target->variable;
    if (!has_simple_step(loop) || !mentions(loop.value, counter) || declaration.name == kAlias) return false;
    size_t within = 1;
    visit_exprs(loop, [&](const ExprPtr& expr) { within += expr->variable == counter ? 1 : 0; });
    return within == mentions_[counter] && registers_.contains(counter);
  }

  static bool has_simple_step(const Stmt& loop) {
    return loop.other.size() <= 3 &&
           std::ranges::all_of(loop.other, [](const Stmt& step) { return step.kind == StmtKind::Assign; });
  }

  std::string declaration(const Stmt& stmt) {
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

  void print_if(const Stmt& stmt, const char* opening) {
    line(fmt::format("{}if ({}) {{", opening, exprs_.value(stmt.value)));
    block(stmt.body);
    if (stmt.other.size() == 1 && stmt.other[0].kind == StmtKind::If && stmt.other[0].comment.empty()) {
      return print_if(stmt.other[0], "} else ");
    }
    if (!stmt.other.empty()) {
      line("} else {");
      block(stmt.other);
    }
    line("}");
  }

  void print_loop(const Stmt& stmt, const Stmt* start) {
    const Names::Scope scope(names_);
    if (stmt.name.starts_with('#')) text_.append(stmt.name).push_back('\n');
    const bool is_endless = int_value(stmt.value) == 1;
    const Stmt* exit =
        is_endless && stmt.other.size() == 1 && stmt.other[0].kind == StmtKind::If ? &stmt.other[0] : nullptr;
    const bool tests_last =
        exit != nullptr && exit->other.empty() && exit->body.size() == 1 && exit->body[0].kind == StmtKind::Break;
    const bool needs_label = !tests_last && !has_simple_step(stmt) && jumps_out(stmt.body, StmtKind::Continue);
    const std::string outer = std::exchange(continue_label_, needs_label ? labels_.take("next_trip") : "");
    if (tests_last) {
      line("do {");
      block(stmt.body);
      line(fmt::format("}} while ({});", exprs_.value(unary(Op::Not, exit->value))));
    } else {
      line(loop_head(stmt, start) + " {");
      print_trip(stmt);
      line("}");
    }
    continue_label_ = outer;
  }

  std::string loop_head(const Stmt& stmt, const Stmt* start) {
    const std::string first = start != nullptr ? declaration(*start) : "";
    std::string steps;
    for (size_t i = 0; has_simple_step(stmt) && i < stmt.other.size(); ++i) {
      steps += (i == 0 ? "" : ", ") + exprs_.assignment(stmt.other[i].target, stmt.other[i].value);
    }
    const std::string test = exprs_.value(stmt.value);
    return first.empty() && steps.empty() ? "while (" + test + ")"
                                          : fmt::format("for ({}; {}; {})", first, test, steps);
  }

  void print_trip(const Stmt& stmt) {
    if (has_simple_step(stmt)) return block(stmt.body);
    line("  {");
    block(stmt.body);
    line(continue_label_.empty() ? "  }" : "  }\n" + continue_label_ + ":;");
    block(stmt.other);
  }

  const std::string& label(std::string_view name) {
    return labels_.has(name.data()) ? labels_.of(name.data()) : labels_.add(name.data(), name);
  }

  void print_call(const Stmt& stmt) {
    const std::string arguments = exprs_.list(stmt.args);
    const std::string result = stmt.target ? exprs_.value(stmt.target) + " = " : "";
    if (stmt.callee == nullptr) return line(fmt::format("{}kp::{}({});", result, stmt.name, arguments));
    line(fmt::format("{}{}(item{}{});", result, names_.of(stmt.callee), arguments.empty() ? "" : ", ", arguments));
  }

  void print_braced(const std::string& head, const Block& body) {
    line(head + "{");
    block(body);
    line("}");
  }

  void print(const Stmt& stmt) {
    switch (stmt.kind) {
      case StmtKind::Declare: return line(declaration(stmt) + ";");
      case StmtKind::Assign: return line(exprs_.assignment(stmt.target, stmt.value) + ";");
      case StmtKind::Call: return print_call(stmt);
      case StmtKind::If: return print_if(stmt, "");
      case StmtKind::Loop: return print_loop(stmt, nullptr);
      case StmtKind::Switch: return print_braced("switch (" + exprs_.value(stmt.value) + ") ", stmt.body);
      case StmtKind::Case:
        return print_braced(stmt.value ? "case " + exprs_.value(stmt.value) + ": " : "default: ", stmt.body);
      case StmtKind::Scope: return print_braced("", stmt.body);
      case StmtKind::Break: return line("break;");
      case StmtKind::Continue: return line(continue_label_.empty() ? "continue;" : "goto " + continue_label_ + ";");
      case StmtKind::Return: return line(stmt.value ? "return " + exprs_.value(stmt.value) + ";" : "return;");
      case StmtKind::Goto: return line("goto " + label(stmt.name) + ";");
      case StmtKind::Label: return line(label(stmt.name) + ":;");
    }
  }

  static constexpr size_t kDeepestIndent = 40;

  const Function& function_;
  Declarations& declarations_;
  Names& names_;
  Names labels_;  // by the address of their interned names
  ExprPrinter exprs_;
  Registers registers_;
  std::unordered_map<const Variable*, size_t> mentions_;
  std::string continue_label_;
  std::string text_;
  size_t depth_ = 0;
};

}  // namespace

std::string print_function(Function function, const std::string& name, Declarations& declarations, bool takes_item) {
  to_dialect(function);
  return CodePrinter(function, declarations).print(name, takes_item);
}

}  // namespace kernport::openmp
