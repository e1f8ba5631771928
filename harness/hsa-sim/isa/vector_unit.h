// Applies formulas to the active lanes, with all the modifiers that vector instructions can have.
#pragma once

#include "harness/hsa-sim/isa/formula.h"

namespace kernport::sim {

class VectorRows {
 public:
  explicit VectorRows(Opcodes& opcodes) : opcodes_(opcodes) {}

  /// A last source that the text lacks is VCC if it is a `bool`, and otherwise the result's old value.
  /// `packed_name` is that of the form which computes both halves of a register.
  template <class Lambda>
  void operator()(const std::string& name, Lambda lambda, const std::string& packed_name = "") {
    add(name, formula_of(lambda), packed_name);
  }

  /// Adds v_cmp_`name` and v_cmpx_`name`, which hold where the formula gives one of the bits of `condition`.
  void compare(const std::string& name, const Formula& formula, u32 condition);

  /// Adds v_fma_mix and its like, each of whose sources is a float or a half.
  void mixed_precision();

 private:
  void add(const std::string& name, const Formula& formula, const std::string& packed_name);

  Opcodes& opcodes_;
};

}  // namespace kernport::sim
