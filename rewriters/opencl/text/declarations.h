#pragma once

#include "rewriters/printing/declarations.h"

namespace kernport::opencl {

/// How an OpenCL C file spells its types and declares its records.
/// A bool in memory is a uchar, since OpenCL gives bool no size and allows none in the arguments of a kernel.
class Declarations : public printing::Declarations {
 public:
  Declarations();

  std::string type(ir::TypePtr type) const { return declarator(type, ""); }
  /// As in "local float (*name)[4]". `qualifiers` are those of the declared object itself, and end with a space.
  std::string declarator(ir::TypePtr type, const std::string& name, const std::string& qualifiers = "") const;
  std::string define_records();

 private:
  std::string define_record(ir::TypePtr record);
};

/// As in "global const ".
std::string spell(const ir::Qualifiers& memory);
/// Whether the fields of `record` are where C puts them without being told.
bool has_natural_layout(ir::TypePtr record);

}  // namespace kernport::opencl
