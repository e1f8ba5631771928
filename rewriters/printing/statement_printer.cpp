#include "rewriters/printing/statement_printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rewriters/printing/syntax.h"
#include "translator/ir/walk.h"

namespace kernport::printing {

using namespace ir;

namespace {

constexpr size_t kDeepestIndent = 40;

bool has_simple_step(const Stmt& loop) {
  return loop.other.size() <= 3 &&
         std::ranges::all_of(loop.other, [](const Stmt& step) { return step.kind == StmtKind::Assign; });
}

}  // namespace

std::string line_directive(const Location& location) {
  return fmt::format("#line {} {}\n", location.line, quoted(location.file));
}

StatementPrinter::StatementPrinter(const Function& function, Names& names)
    : function_(function), names_(names), registers_(function), labels_(names.reserved_test()) {
  visit_exprs(function.body, [&](const ExprPtr& expr) { ++mentions_[expr->variable]; });
}

std::string StatementPrinter::print_body(bool line_directives) {
  line_directives_ = line_directives;
  location_ = function_.location;
  block(function_.body);
  return std::exchange(text_, {});
}

void StatementPrinter::locate(const Location& location) {
  if (location.line != 0) location_ = location;
}

void StatementPrinter::line(const std::string& text) {
  if (line_directives_ && location_.line != 0 && !text.starts_with("//")) text_ += line_directive(location_);
  text_.append(2 * std::min(depth_, kDeepestIndent), ' ').append(text).push_back('\n');
}

void StatementPrinter::comment(std::string_view lines) {
  for (size_t end = 0; (end = lines.find('\n')) != std::string_view::npos; lines.remove_prefix(end + 1)) {
    line(std::string(lines.substr(0, end)));
  }
}

void StatementPrinter::block(std::span<const Stmt> body) {
  const Names::Scope scope(names_);
  ++depth_;
  for (size_t i = 0; i < body.size(); ++i) {
    comment(body[i].comment);
    locate(body[i].location);
    if (i + 1 < body.size() && starts_loop(body[i], body[i + 1])) {
      comment(body[i + 1].comment);
      locate(body[i + 1].location);
      print_loop(body[i + 1], &body[i]);
      ++i;
    } else {
      print(body[i]);
    }
  }
  --depth_;
}

bool StatementPrinter::starts_loop(const Stmt& declaration, const Stmt& loop) {
  if (!declaration.target || !declaration.value || loop.kind != StmtKind::Loop) return false;
  const Variable* counter = declaration.target->variable;
  if (!has_simple_step(loop) || !mentions(loop.value, counter) || !declaration.name.empty()) return false;
  if (declaration.kind == StmtKind::Assign) return counter != nullptr && !loop.other.empty();
  size_t within = 1;
  visit_exprs(loop, [&](const ExprPtr& expr) { within += expr->variable == counter ? 1 : 0; });
  return within == mentions_[counter] && registers_.contains(counter);
}

void StatementPrinter::print_if(const Stmt& stmt, const char* opening) {
  line(fmt::format("{}if ({}) {{", opening, value(stmt.value)));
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

void StatementPrinter::print_loop(const Stmt& stmt, const Stmt* start) {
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
    line(fmt::format("}} while ({});", value(unary(Op::Not, exit->value))));
  } else {
    line(loop_head(stmt, start) + " {");
    print_trip(stmt);
    locate(stmt.location);
    line("}");
  }
  continue_label_ = outer;
}

std::string StatementPrinter::loop_head(const Stmt& stmt, const Stmt* start) {
  const std::string first = start == nullptr                  ? ""
                            : start->kind == StmtKind::Assign ? assignment(start->target, start->value)
                                                              : declaration(*start);
  std::string steps;
  for (size_t i = 0; has_simple_step(stmt) && i < stmt.other.size(); ++i) {
    steps += (i == 0 ? "" : ", ") + assignment(stmt.other[i].target, stmt.other[i].value);
  }
  const std::string test = value(stmt.value);
  return first.empty() && steps.empty() ? "while (" + test + ")" : fmt::format("for ({}; {}; {})", first, test, steps);
}

void StatementPrinter::print_trip(const Stmt& stmt) {
  if (has_simple_step(stmt)) return block(stmt.body);
  if (continue_label_.empty()) {
    Block trip = stmt.body;
    append(trip, stmt.other);
    return block(trip);
  }
  line("  {");
  block(stmt.body);
  line("  }\n" + continue_label_ + ":;");
  block(stmt.other);
}

const std::string& StatementPrinter::label(std::string_view name) {
  return labels_.has(name.data()) ? labels_.of(name.data()) : labels_.add(name.data(), name);
}

void StatementPrinter::print_braced(const std::string& head, const Block& body) {
  line(head + "{");
  block(body);
  line("}");
}

void StatementPrinter::print(const Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::Declare: return line(declaration(stmt) + ";");
    case StmtKind::Assign: return line(assignment(stmt.target, stmt.value) + ";");
    case StmtKind::Call: return line(call(stmt) + ";");
    case StmtKind::If: return print_if(stmt, "");
    case StmtKind::Loop: return print_loop(stmt, nullptr);
    case StmtKind::Switch: return print_braced("switch (" + value(stmt.value) + ") ", stmt.body);
    case StmtKind::Case: return print_braced(stmt.value ? "case " + value(stmt.value) + ": " : "default: ", stmt.body);
    case StmtKind::Scope: return print_braced("", stmt.body);
    case StmtKind::Break: return line("break;");
    case StmtKind::Continue: return line(continue_label_.empty() ? "continue;" : "goto " + continue_label_ + ";");
    case StmtKind::Return: return line(stmt.value ? "return " + value(stmt.value) + ";" : "return;");
    case StmtKind::Goto: return line("goto " + label(stmt.name) + ";");
    case StmtKind::Label: return line(label(stmt.name) + ":;");
  }
}

}  // namespace kernport::printing
