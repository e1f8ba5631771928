#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// A bit-field of a record. The IR has none: the record has arrays of bytes in their place.
struct BitField {
  size_t first_bit;
  size_t width;
  ir::TypePtr type;

  ir::ExprPtr read(const ir::ExprPtr& object) const;
  void store(const ir::ExprPtr& object, const ir::ExprPtr& value, ir::Builder& out) const;
  /// The Construct `object`, in which this field is zero, with `value` in it.
  ir::ExprPtr insert(const ir::ExprPtr& object, const ir::ExprPtr& value) const;
};

}  // namespace kernport
