#pragma once

#include <clang/AST/DeclCXX.h>

#include <memory>
#include <optional>

#include "translator/frontend/bit_fields.h"
#include "translator/frontend/cuda_reader.h"
#include "translator/frontend/unit_reader.h"

namespace clang {
class MangleContext;
}

namespace kernport {

/// What the readers of expressions and statements know of the C++ function that they are in.
struct CxxFunction {
  struct Temporary {
    const ir::Block* block;  // that declares it
    ir::Block destruction;
    clang::SourceLocation where;
  };

  const clang::FunctionDecl* declaration = nullptr;
  clang::SourceLocation user;  // for a function of a library, the user's code that led to it
  ir::ExprPtr self;            // `this`, or the address of a lambda's closure
  ir::ExprPtr result;          // the address of the result, if the caller gives one
  ir::ExprPtr defaulted;       // `this` in the default member initializers of an aggregate
  ir::ExprPtr array_position;  // in the array that is being copied
  llvm::DenseMap<const clang::ValueDecl*, clang::FieldDecl*> captures;
  clang::FieldDecl* captured_this = nullptr;
  std::map<const clang::OpaqueValueExpr*, ir::ExprPtr> opaque_values;
  std::map<ir::ExprPtr, std::pair<BitField, ir::ExprPtr>> bit_fields;  // that a value was read from, and its object
  std::vector<Temporary> temporaries;                                  // of the full expressions that are being read
  std::vector<ir::Block> scope_cleanups;  // of the temporaries that the declaration being read keeps alive
};

/// Reads the classes, variables and functions of the device side of one CUDA translation unit.
class CudaUnitReader : public UnitReader {
 public:
  CudaUnitReader(clang::ASTContext& context, Linker& linker, size_t unit_number, CudaProgram& program);
  ~CudaUnitReader() override;

  CxxFunction current;

  /// `for_other_units` also reads the device functions that no kernel of this unit uses.
  void read_device_code(bool for_other_units);

  CudaUnitReader* cuda() override { return this; }
  /// Throws UnsupportedError for a row of the table.
  [[noreturn]] void reject(std::string_view feature, clang::SourceLocation where, const std::string& detail) const;
  void report(const UnsupportedError& error);
  bool is_library(const clang::Decl& declaration) const;

  ir::TypePtr type(clang::QualType type, clang::SourceLocation use) override;
  ir::Function* function(const clang::FunctionDecl& declaration, clang::SourceLocation use) override;
  ir::Variable* variable(const clang::VarDecl& declaration, clang::SourceLocation use) override;

  /// Where a field or a direct base is in the IR's record. Nothing for one that is empty or has no IR type.
  std::optional<unsigned> position(const clang::RecordDecl& owner, const clang::Decl& part);
  BitField bit_field(const clang::FieldDecl& field);
  /// A value of the class `type` from those of its fields and bases. The others are zero.
  ir::ExprPtr record_value(clang::QualType type, const std::vector<std::pair<const clang::Decl*, ir::ExprPtr>>& parts);
  /// The value that `variable` starts with, or null if Clang cannot compute it or it holds an address.
  ir::ExprPtr initial_value(const clang::VarDecl& variable);
  /// Whether `declaration` is read through a pointer: a reference, or a parameter of a class that cannot be moved.
  bool is_indirect(const clang::VarDecl& declaration) const;
  /// What Kernport's headers define in place of the C library's `name`.
  std::vector<const clang::FunctionDecl*> replacements(std::string_view name) const;

 private:
  ir::TypePtr record_type(const clang::RecordDecl& declaration, clang::SourceLocation use) override;
  ir::Qualifiers qualifiers(clang::QualType type) const override;
  std::string link_name(const clang::ValueDecl& declaration) const override;
  void define(const clang::FunctionDecl& definition) override;
  std::exception_ptr refusal(clang::SourceLocation where, const std::string& reason) const override;

  void add_bases(const clang::CXXRecordDecl& definition, ir::Type& record, clang::SourceLocation use);
  void add_fields(const clang::RecordDecl& definition, ir::Type& record, clang::SourceLocation use);
  ir::ExprPtr constant_value(const clang::APValue& value, clang::QualType type);
  ir::Variable* program_variable(const clang::VarDecl& declaration, ir::Variable variable, clang::SourceLocation use);
  void read_signature(const clang::FunctionDecl& definition, ir::Function& result);
  void read_declaration(const clang::Decl& declaration, bool for_other_units);
  void add_kernel(const clang::FunctionDecl& definition);
  std::string mangled_name(const clang::ValueDecl& declaration) const;

  CudaProgram& program_;
  std::unique_ptr<clang::MangleContext> mangler_;
  std::map<std::pair<const clang::RecordDecl*, const clang::Decl*>, unsigned> positions_;
  std::map<const clang::FunctionDecl*, clang::SourceLocation> users_;
  std::set<const clang::Decl*> visited_;
};

/// Whether objects of `type`, or its elements, must stay where they were made: copying or destroying them runs code.
bool stays_in_place(clang::QualType type);
bool is_empty_class(clang::QualType type);
bool has_annotation(const clang::Decl& declaration, std::string_view text);

}  // namespace kernport
