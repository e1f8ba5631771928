#pragma once

#include <map>
#include <set>

#include "rewriters/printing/names.h"
#include "translator/ir/module.h"

namespace kernport::printing {

/// What a file declares outside its kernels, each after what it needs.
class Declarations {
 public:
  explicit Declarations(Names::ReservedTest is_reserved) : names(is_reserved) {}

  Names names;
  std::vector<ir::TypePtr> records;
  std::vector<ir::ExprPtr> constants;  // that have names
  std::vector<const ir::Variable*> globals;
  std::vector<const ir::Function*> helpers;
  std::set<std::string_view> builtins;

  void collect(ir::TypePtr type);
  void collect(const ir::ExprPtr& expr);
  void collect(const ir::Function& function);

  const std::string& field(ir::TypePtr record, size_t position) const { return names.of(&record->fields[position]); }
  /// The declared constant that has the name and the value of `constant`, or null.
  const ir::Expr* named_constant(const ir::Expr& constant) const;

 private:
  void collect_node(const ir::ExprPtr& expr);

  std::set<ir::TypePtr> seen_;
  std::vector<ir::TypePtr> pointed_to_;
  size_t depth_ = 0;
  std::map<std::string_view, ir::ExprPtr> constants_by_name_;
};

/// Whether a field of `record` is less aligned than its type.
bool is_packed(ir::TypePtr record);

}  // namespace kernport::printing
