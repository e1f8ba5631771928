#pragma once

#include "rewriters/printing/declarations.h"

namespace kernport::openmp {

using printing::Names;
using printing::to_identifier;

/// How a C++ file spells its types and declares its records.
class Declarations : public printing::Declarations {
 public:
  Declarations();

  /// Those that the built-ins in use need.
  std::set<std::string_view> headers() const;
  std::string type(ir::TypePtr type) const { return declarator(type, ""); }
  /// As in "f32 (*name)[4]".
  std::string declarator(ir::TypePtr type, const std::string& name, bool is_const = false) const;
  /// A number by the name that C++ has for it, since a template drops `may_alias`, with a warning.
  std::string template_argument(ir::TypePtr type) const;
  /// The definitions of `records`, from `first` on.
  std::string define_records(size_t first = 0);

 private:
  std::string define_record(ir::TypePtr record);
};

}  // namespace kernport::openmp
