#pragma once

#include <map>
#include <set>

#include "rewriters/openmp/cpp/names.h"
#include "translator/ir/module.h"

namespace kernport::openmp {

/// What a C++ file declares outside its kernels, each after what it needs, and how it spells types.
class Declarations {
 public:
  Names names;
  std::vector<ir::TypePtr> records;
  std::vector<ir::ExprPtr> constants;  // that have names
  std::vector<const ir::Variable*> globals;
  std::vector<const ir::Function*> helpers;
  std::set<std::string_view> headers;

  void collect(ir::TypePtr type);
  void collect(const ir::ExprPtr& expr);
  void collect(const ir::Function& function);

  std::string type(ir::TypePtr type) const { return declarator(type, ""); }
  /// As in "f32 (*name)[4]".
  std::string declarator(ir::TypePtr type, const std::string& name, bool is_const = false) const;
  /// A number by the name that C++ has for it, since a template drops `may_alias`, with a warning.
  std::string template_argument(ir::TypePtr type) const;
  const std::string& field(ir::TypePtr record, size_t position) const { return names.of(&record->fields[position]); }
  /// The declared constant that has the name and the value of `constant`, or null.
  const ir::Expr* named_constant(const ir::Expr& constant) const;
  /// The definitions of `records`, from `first` on.
  std::string define_records(size_t first = 0);

 private:
  std::string define_record(ir::TypePtr record);
  void collect_node(const ir::ExprPtr& expr);

  std::set<ir::TypePtr> seen_;
  std::vector<ir::TypePtr> pointed_to_;
  size_t depth_ = 0;
  std::map<std::string_view, ir::ExprPtr> constants_by_name_;
};

}  // namespace kernport::openmp
