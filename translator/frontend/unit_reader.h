#pragma once

#include <clang/AST/Decl.h>

#include <deque>
#include <exception>
#include <map>
#include <set>

#include "translator/frontend/comments.h"
#include "translator/frontend/linker.h"

namespace kernport {

class CudaUnitReader;

/// Reads the types and declarations of one translation unit. It reads only what kernels, or other units, can reach.
class UnitReader {
 public:
  UnitReader(clang::ASTContext& context, Linker& linker, size_t unit_number)
      : context_(context), linker_(linker), unit_number_(unit_number), comments_(context) {}
  UnitReader(const UnitReader&) = delete;
  virtual ~UnitReader() = default;

  /// `for_other_units` also reads what no kernel of this unit uses.
  void read(bool for_other_units);

  /// Null for OpenCL C.
  virtual CudaUnitReader* cuda() { return nullptr; }
  clang::ASTContext& context() const { return context_; }
  ir::Module& module() const { return linker_.module(); }
  Comments& comments() { return comments_; }
  Location location(clang::SourceLocation where) const;
  [[noreturn]] void refuse(clang::SourceLocation where, const std::string& reason) const;

  virtual ir::TypePtr type(clang::QualType type, clang::SourceLocation use);
  virtual ir::Function* function(const clang::FunctionDecl& declaration, clang::SourceLocation use);
  virtual ir::Variable* variable(const clang::VarDecl& declaration, clang::SourceLocation use);

 protected:
  ir::TypePtr builtin_type(const clang::BuiltinType& type, clang::SourceLocation use);
  virtual ir::TypePtr record_type(const clang::RecordDecl& declaration, clang::SourceLocation use);
  virtual ir::Qualifiers qualifiers(clang::QualType type) const;
  virtual std::string link_name(const clang::ValueDecl& declaration) const;
  /// Units that declare the same record must get the same type, to pass it to each other.
  ir::TypePtr shared_record(ir::TypePtr record);
  virtual void define(const clang::FunctionDecl& definition);
  void define_reached();
  virtual std::exception_ptr refusal(clang::SourceLocation where, const std::string& reason) const;

  clang::ASTContext& context_;
  Linker& linker_;
  size_t unit_number_;
  Comments comments_;
  std::map<const clang::RecordDecl*, ir::TypePtr> records_;
  std::map<const clang::VarDecl*, ir::Variable*> variables_;
  std::set<const clang::FunctionDecl*> reached_;
  std::deque<const clang::FunctionDecl*> unread_;
};

Location to_location(const clang::SourceManager& sources, clang::SourceLocation where);

/// Whether the variable lives as long as the program, wherever it is declared.
bool is_program_variable(const clang::VarDecl& declaration);

}  // namespace kernport
