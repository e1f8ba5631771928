#include "harness/hsa-sim/isa/vector_unit.h"

#include <algorithm>
#include <cmath>

namespace kernport::sim {
namespace {

using Kind = Operand::Kind;
using Column = std::array<u64, 64>;

constexpr Field kLowHalf = {0, 16};
constexpr Field kHighHalf = {16, 16};

bool has_bit(u64 bits, size_t index) { return (bits >> index & 1) != 0; }

double to_real(u64 bits, Type type) {
  return type.width == 16   ? static_cast<double>(from_bits<f16>(bits))
         : type.width == 32 ? from_bits<float>(bits)
                            : from_bits<double>(bits);
}

u64 from_real(double value, Type type) {
  return type.width == 16   ? to_bits(static_cast<f16>(value))
         : type.width == 32 ? to_bits(static_cast<float>(value))
                            : to_bits(value);
}

/// The lane that DPP reads the first source from, or -1 for one outside the row of 16.
int dpp_source(unsigned control, int lane) {
  const int row = lane & ~15;
  const int column = lane & 15;
  const int amount = static_cast<int>(control & 15);
  if (control < 0x100) return (lane & ~3) | static_cast<int>(control >> (lane % 4 * 2) & 3);
  switch (control & ~15U) {
    case 0x100: return column + amount < 16 ? lane + amount : -1;
    case 0x110: return column >= amount ? lane - amount : -1;
    case 0x120: return row | ((column - amount) & 15);
    case 0x140: return lane ^ (control == 0x140 ? 15 : 7);
    case 0x150: return row | amount;
    case 0x160: return lane ^ amount;
    default: not_simulated("this DPP control");
  }
}

/// One execution of one instruction.
class Step {
 public:
  Step(Wave& wave, const Instruction& in, const Formula& formula)
      : wave_(wave), in_(in), formula_(formula), active_(wave.exec()) {}

  void run_plain() {
    fetch_all(formula_.is_flagged ? 2 : 1, in_.op_sel, 0);
    compute();
    if (in_.is_sdwa) {
      store(in_.result_field, in_.rest_of_result);
    } else if (formula_.result.width == 16) {
      store(has_bit(in_.op_sel, formula_.sources.size()) ? kHighHalf : kLowHalf, Instruction::Rest::Preserve);
    } else {
      store_whole();
    }
    if (formula_.is_flagged) write_mask(in_.operands[1], flags_);
  }

  void run_packed() {
    fetch_all(1, in_.op_sel, in_.neg_lo);
    compute();
    const Column low = results_;
    fetch_all(1, in_.op_sel_hi, in_.neg_hi);
    compute();
    each([&](unsigned lane) { results_[lane] = (low[lane] & 0xFFFF) | results_[lane] << 16; });
    store_whole();
  }

  void run_comparison(u32 condition, bool writes_exec) {
    fetch_all(writes_exec ? 0 : 1, in_.op_sel, 0);
    compute();
    u64 mask = 0;
    each([&](unsigned lane) { mask |= u64{(results_[lane] & condition) != 0} << lane; });
    write_mask(writes_exec ? Operand{Kind::Scalar, kExec} : in_.operands[0], mask);
  }

  void run_mixed(Field result) {
    for (size_t i = 0; i < 3; ++i) {
      const Type type = has_bit(in_.op_sel_hi, i) ? kTypeOf<f16> : kTypeOf<float>;
      fetch(i, in_.operands[i + 1], type, has_bit(in_.op_sel, i), false);
      each([&](unsigned lane) { sources_[i][lane] = from_real(to_real(sources_[i][lane], type), kTypeOf<float>); });
    }
    compute();
    store(result, Instruction::Rest::Preserve);
  }

 private:
  template <class Function>
  void each(Function function) const {
    for (u64 rest = active_; rest != 0; rest &= rest - 1) function(static_cast<unsigned>(std::countr_zero(rest)));
  }

  void write_mask(const Operand& target, u64 mask) {
    if (target.kind == Kind::Scalar) wave_.write_mask(target.index, mask);
  }

  void fetch_all(size_t first, unsigned high_halves, unsigned negations) {
    for (size_t i = 0; i < formula_.sources.size(); ++i) {
      const Type type = formula_.sources[i];
      const Operand implied = type.width == 1 ? Operand{Kind::Scalar, kVcc} : in_.operands[0];
      fetch(i, first + i < in_.operands.size() ? in_.operands[first + i] : implied, type, has_bit(high_halves, i),
            has_bit(negations, i));
    }
  }

  void fetch(size_t position, const Operand& operand, Type type, bool takes_high_half, bool negates) {
    Column& column = sources_[position];
    if (type.width == 1) {
      const u64 mask = wave_.read(operand, 0, {wave_.size});
      return each([&](unsigned lane) { column[lane] = mask >> lane & 1; });
    }
    if (in_.is_dpp && position == 0) {
      fetch_from_other_lanes(operand);
    } else if (operand.kind != Kind::Vector) {
      std::fill_n(column.begin(), wave_.size, wave_.read(operand, 0, type));
    } else if (type.width == 64) {
      each([&](unsigned lane) { column[lane] = wave_.read(operand, lane, type); });
    } else {
      std::copy_n(wave_.vector(operand.index), wave_.size, column.begin());
    }

    if (takes_high_half && type.width == 16) each([&](unsigned lane) { column[lane] >>= 16; });
    if (in_.is_sdwa && position < 2) {
      const Field field = in_.source_fields[position];
      each([&](unsigned lane) {
        const u64 bits = column[lane] >> field.shift;
        column[lane] = operand.extends_sign ? extend_sign(bits, field.width) : bits & low_bits(field.width);
      });
    }
    const u64 sign = u64{1} << (type.width - 1);
    if (operand.takes_absolute) each([&](unsigned lane) { column[lane] &= ~sign; });
    if (operand.negates != negates) each([&](unsigned lane) { column[lane] ^= sign; });
    flush_denormals(column, type, 1);
  }

  /// DPP also switches off the lanes that its masks leave out, and those with no source.
  void fetch_from_other_lanes(const Operand& operand) {
    const u32 word = in_.words[1];
    const bool reads_inactive = has_bit(word, 18);
    const bool missing_is_zero = has_bit(word, 19);
    const u64 exec = active_;
    each([&](unsigned lane) {
      const int from = dpp_source(word >> 8 & 0x1FF, static_cast<int>(lane));
      const bool exists = from >= 0 && (reads_inactive || has_bit(exec, from));
      sources_[0][lane] = exists ? wave_.read(operand, from) : 0;
      const bool is_enabled = has_bit(word, 28 + lane / 16) && has_bit(word, 24 + lane / 4 % 4);
      if (!is_enabled || (!exists && !missing_is_zero)) active_ &= ~(u64{1} << lane);
    });
  }

  /// `direction` is the bit of the mode that keeps denormals: 1 for sources, 2 for results.
  void flush_denormals(Column& column, Type type, unsigned direction) const {
    if (!type.is_float || (wave_.mode >> (type.width == 32 ? 4 : 6) & direction) != 0) return;
    const u64 fraction = low_bits(type.width == 16 ? 10 : type.width == 32 ? 23 : 52);
    each([&](unsigned lane) {
      if ((column[lane] & low_bits(type.width - 1)) <= fraction) column[lane] &= ~fraction;
    });
  }

  void compute() {
    each([&](unsigned lane) {
      const u64 sources[] = {sources_[0][lane], sources_[1][lane], sources_[2][lane], sources_[3][lane]};
      bool flag = false;
      results_[lane] = formula_.compute(sources, flag);
      flags_ |= u64{flag} << lane;
    });
    if (in_.clamps || in_.output_scale != 1) each([&](unsigned lane) { results_[lane] = modified(results_[lane]); });
    flush_denormals(results_, formula_.result, 2);
  }

  u64 modified(u64 result) const {
    const Type type = formula_.result;
    if (type.is_float) {
      const double scaled = to_real(result, type) * in_.output_scale;
      return from_real(in_.clamps ? (scaled > 0 ? std::min(scaled, 1.0) : 0) : scaled, type);
    }
    if (!formula_.is_exact) not_simulated("an output modifier on this opcode");
    const auto highest = static_cast<i64>(low_bits(type.width - type.is_signed));
    return std::clamp(static_cast<i64>(result), type.is_signed ? -highest - 1 : 0, highest);
  }

  void store_whole() {
    for (unsigned i = 0; i < in_.operands[0].count; ++i) {
      u32* target = wave_.vector(in_.operands[0].index + i);
      each([&](unsigned lane) { target[lane] = results_[lane] >> (32 * i); });
    }
  }

  void store(Field field, Instruction::Rest rest) {
    u32* target = wave_.vector(in_.operands[0].index);
    const u64 mask = low_bits(field.width) << field.shift;
    each([&](unsigned lane) {
      const u64 value = results_[lane] & low_bits(std::min(field.width, formula_.result.width));
      const u64 widened = rest == Instruction::Rest::ExtendSign ? extend_sign(value, field.width) : value;
      target[lane] = (rest == Instruction::Rest::Preserve ? target[lane] & ~mask : 0) | widened << field.shift;
    });
  }

  Wave& wave_;
  const Instruction& in_;
  const Formula& formula_;
  u64 active_;
  u64 flags_ = 0;
  // Kept from one step to the next, since clearing them would cost more than most instructions do.
  static inline thread_local std::array<Column, 4> storage;
  std::array<Column, 4>& sources_ = storage;
  Column results_;
};

}  // namespace

void VectorRows::add(const std::string& name, const Formula& formula, const std::string& packed_name) {
  opcodes_[name] = [=](Wave& wave, const Instruction& in) { Step(wave, in, formula).run_plain(); };
  if (packed_name.empty()) return;
  opcodes_[packed_name] = [=](Wave& wave, const Instruction& in) { Step(wave, in, formula).run_packed(); };
}

void VectorRows::compare(const std::string& name, const Formula& formula, u32 condition) {
  for (const bool writes_exec : {false, true}) {
    opcodes_[(writes_exec ? "v_cmpx_" : "v_cmp_") + name] = [=](Wave& wave, const Instruction& in) {
      Step(wave, in, formula).run_comparison(condition, writes_exec);
    };
  }
}

void VectorRows::mixed_precision() {
  const auto add = [&](const char* name, const Formula& formula, Field result) {
    opcodes_[name] = [=](Wave& wave, const Instruction& in) { Step(wave, in, formula).run_mixed(result); };
  };
  const Formula to_half = formula_of([](float a, float b, float c) { return static_cast<f16>(std::fma(a, b, c)); });
  add("v_fma_mix_f32", formula_of([](float a, float b, float c) { return std::fma(a, b, c); }), {});
  add("v_fma_mixlo_f16", to_half, kLowHalf);
  add("v_fma_mixhi_f16", to_half, kHighHalf);
}

}  // namespace kernport::sim
