#include "translator/ir/print.h"

#include <fmt/format.h>

#include <map>

namespace kernport::ir {
namespace {

class Printer {
 public:
  std::string function(const Function& function) {
    std::vector<std::string> parameters;
    parameters.reserve(function.parameters.size());
    for (const Variable* parameter : function.parameters) parameters.push_back(declaration(parameter));
    return fmt::format("{}{} {}({}) {}\n", function.kernel ? "kernel " : "", to_string(function.result), function.name,
                       fmt::join(parameters, ", "), block(function.body, ""));
  }

  std::string expr(const ExprPtr& e) {
    switch (e->op) {
      case Op::Constant:
        if (e->type->is_bool()) return e->bits != 0 ? "true" : "false";
        return e->type->is_float() ? fmt::format("{:#}", e->real) : std::to_string(e->bits);
      case Op::String: return fmt::format("{:?}", e->name);
      case Op::Variable: return name(e->variable);
      case Op::Index: return fmt::format("{}[{}]", operand(e->args[0]), expr(e->args[1]));
      case Op::Member: return operand(e->args[0]) + "." + e->args[0]->type->fields[e->indices[0]].name;
      case Op::Swizzle: return fmt::format("{}.s{:x}", operand(e->args[0]), fmt::join(e->indices, ""));
      case Op::AddressOf: return "&" + operand(e->args[0]);
      case Op::Construct: return fmt::format("{}{{{}}}", to_string(e->type), list(e->args));
      case Op::Cast: return fmt::format("({}){}", to_string(e->type), operand(e->args[0]));
      case Op::Bitcast: return fmt::format("as_{}({})", to_string(e->type), expr(e->args[0]));
      case Op::Builtin: return fmt::format("{}({})", e->name, list(e->args));
      case Op::Select:
        return fmt::format("{} ? {} : {}", operand(e->args[0]), operand(e->args[1]), operand(e->args[2]));
      default:
        if (e->args.size() == 1) return std::string(spelling(e->op)) + operand(e->args[0]);
        return fmt::format("{} {} {}", operand(e->args[0]), spelling(e->op), operand(e->args[1]));
    }
  }

 private:
  std::string operand(const ExprPtr& e) {
    const bool is_infix = e->op == Op::Select || (e->op > Op::Builtin && e->args.size() == 2);
    return is_infix || e->op == Op::Cast || e->op == Op::AddressOf ? "(" + expr(e) + ")" : expr(e);
  }

  std::string list(const std::vector<ExprPtr>& exprs) {
    std::string text;
    for (const ExprPtr& e : exprs) text += (text.empty() ? "" : ", ") + expr(e);
    return text;
  }

  std::string name(const Variable* variable) {
    const auto [entry, is_new] = names_.try_emplace(variable, variable->name);
    if (is_new && ++uses_[variable->name] > 1) entry->second += "." + std::to_string(uses_[variable->name]);
    return entry->second;
  }

  std::string declaration(const Variable* variable) {
    return (variable->is_private() ? "" : "local ") + to_string(variable->type) + " " + name(variable);
  }

  std::string block(const Block& body, const std::string& indent) {
    std::string text = "{\n";
    for (const Stmt& inner : body) text += indent + "  " + stmt(inner, indent + "  ") + "\n";
    return text + indent + "}";
  }

  std::string stmt(const Stmt& s, const std::string& indent) {
    const std::string value = s.value ? expr(s.value) : "";
    const std::string mark = s.name.empty() ? "" : fmt::format("[{}] ", s.name);
    const auto with_bodies = [&](const std::string& head, const char* second) {
      std::string text = mark + head + block(s.body, indent);
      return s.other.empty() ? text : text + second + block(s.other, indent);
    };
    switch (s.kind) {
      case StmtKind::Declare: return declaration(s.target->variable) + (s.value ? " = " + value : "") + ";";
      case StmtKind::Assign: return expr(s.target) + " = " + value + ";";
      case StmtKind::Call:
        return fmt::format("{}{}({});", s.target ? expr(s.target) + " = " : "",
                           s.callee != nullptr ? s.callee->name : s.name, list(s.args));
      case StmtKind::If: return with_bodies("if (" + value + ") ", " else ");
      case StmtKind::Loop: return with_bodies("while (" + value + ") ", " step ");
      case StmtKind::Switch: return with_bodies("switch (" + value + ") ", "");
      case StmtKind::Case: return with_bodies(s.value ? "case " + value + ": " : "default: ", "");
      case StmtKind::Scope: return with_bodies("", "");
      case StmtKind::Break: return "break;";
      case StmtKind::Continue: return "continue;";
      case StmtKind::Return: return s.value ? "return " + value + ";" : "return;";
      case StmtKind::Goto: return fmt::format("goto {};", s.name);
      case StmtKind::Label: break;
    }
    return fmt::format("{}:", s.name);
  }

  std::map<const Variable*, std::string> names_;
  std::map<std::string, int> uses_;
};

}  // namespace

std::string to_string(const Function& function) { return Printer().function(function); }
std::string to_string(const ExprPtr& expr) { return Printer().expr(expr); }

}  // namespace kernport::ir
