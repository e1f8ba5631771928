#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "rewriters/printing/names.h"
#include "translator/analysis/registers.h"

namespace kernport::printing {

std::string line_directive(const Location& location);

/// Prints the control flow and comments of one function, which C++ and OpenCL C spell alike.
class StatementPrinter {
 public:
  StatementPrinter(const ir::Function& function, Names& names);
  StatementPrinter(const StatementPrinter&) = delete;
  virtual ~StatementPrinter() = default;

 protected:
  /// The lines between the function's braces.
  std::string print_body(bool line_directives = false);

  // None of these ends with a semicolon.
  virtual std::string value(const ir::ExprPtr& expr) = 0;
  virtual std::string assignment(const ir::ExprPtr& target, const ir::ExprPtr& value) = 0;
  virtual std::string declaration(const ir::Stmt& stmt) = 0;
  virtual std::string call(const ir::Stmt& stmt) = 0;

  const ir::Function& function_;
  Names& names_;
  Registers registers_;

 private:
  void line(const std::string& text);
  void comment(std::string_view lines);
  void locate(const Location& location);
  void block(std::span<const ir::Stmt> body);
  /// Whether `declaration` can stand in the head of `loop`.
  bool starts_loop(const ir::Stmt& declaration, const ir::Stmt& loop);
  void print_if(const ir::Stmt& stmt, const char* opening);
  void print_loop(const ir::Stmt& stmt, const ir::Stmt* start);
  std::string loop_head(const ir::Stmt& stmt, const ir::Stmt* start);
  void print_trip(const ir::Stmt& stmt);
  const std::string& label(std::string_view name);
  void print_braced(const std::string& head, const ir::Block& body);
  void print(const ir::Stmt& stmt);

  Names labels_;  // by the address of their interned names
  std::unordered_map<const ir::Variable*, size_t> mentions_;
  std::string continue_label_;
  std::string text_;
  size_t depth_ = 0;
  bool line_directives_ = false;
  Location location_;
};

}  // namespace kernport::printing
