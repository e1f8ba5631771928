// Scalar arithmetic and control flow.
#include <algorithm>

#include "harness/hsa-sim/isa/formula.h"
#include "harness/hsa-sim/isa/opcodes.h"

namespace kernport::sim {
namespace {

/// A `bool` source is SCC, and a source that the text lacks is the result's old value.
u64 compute(Wave& wave, const Instruction& instruction, const Formula& formula, size_t first_source) {
  u64 sources[3] = {};
  for (size_t i = 0; i < formula.sources.size(); ++i) {
    const size_t position = first_source + i < instruction.operands.size() ? first_source + i : 0;
    const Type type = formula.sources[i];
    sources[i] = type.width == 1 ? wave.scc : wave.read(instruction.operands[position], 0, type);
  }
  return formula.compute(sources, wave.scc);
}

template <class T>
Flagged<T> nonzero(T value) {
  return {value, value != 0};
}

Flagged<i32> with_overflow(i64 wide) { return {static_cast<i32>(wide), wide != static_cast<i32>(wide)}; }

class ScalarRows {
 public:
  explicit ScalarRows(Opcodes& opcodes) : opcodes_(opcodes) {}

  template <class Lambda>
  void operator()(const std::string& name, Lambda lambda) {
    add(name, formula_of(lambda));
  }

  void compare(const std::string& name, const Formula& formula, u32 condition) {
    opcodes_[name] = [=](Wave& wave, const Instruction& in) {
      wave.scc = (compute(wave, in, formula, 0) & condition) != 0;
    };
  }

  /// Also adds the form that applies the operation to EXEC, and saves its old value.
  template <class Lambda>
  void logic(const std::string& name, unsigned width, Lambda lambda) {
    const Formula formula = formula_of(lambda);
    const std::string suffix = "_b" + std::to_string(width);
    add("s_" + name + suffix, formula);
    opcodes_["s_" + name + "_saveexec" + suffix] = [=](Wave& wave, const Instruction& in) {
      const Operand exec{Operand::Kind::Scalar, kExec, width / 32};
      const u64 sources[] = {wave.read(in.operands[1], 0, {width}), wave.read(exec, 0, {width})};
      wave.write(in.operands[0], 0, sources[1]);
      wave.write(exec, 0, formula.compute(sources, wave.scc));
    };
  }

 private:
  void add(const std::string& name, const Formula& formula) {
    opcodes_[name] = [=](Wave& wave, const Instruction& in) {
      wave.write(in.operands[0], 0, compute(wave, in, formula, 1));
    };
  }

  Opcodes& opcodes_;
};

template <class U>
void add_of_width(ScalarRows& add) {
  using S = std::make_signed_t<U>;
  static constexpr unsigned kWidth = sizeof(U) * 8;
  const std::string n = std::to_string(kWidth);
  add.logic("and", kWidth, [](U a, U b) { return nonzero(a & b); });
  add.logic("or", kWidth, [](U a, U b) { return nonzero(a | b); });
  add.logic("xor", kWidth, [](U a, U b) { return nonzero(a ^ b); });
  add.logic("nand", kWidth, [](U a, U b) { return nonzero(~(a & b)); });
  add.logic("nor", kWidth, [](U a, U b) { return nonzero(~(a | b)); });
  add.logic("xnor", kWidth, [](U a, U b) { return nonzero(~(a ^ b)); });
  add.logic("andn2", kWidth, [](U a, U b) { return nonzero(a & ~b); });
  add.logic("orn2", kWidth, [](U a, U b) { return nonzero(a | ~b); });
  add("s_mov_b" + n, [](U a) { return a; });
  add("s_cselect_b" + n, [](U a, U b, bool scc) { return scc ? a : b; });
  add("s_not_b" + n, [](U a) { return nonzero(~a); });
  add("s_brev_b" + n, [](U a) { return reverse_bits(a); });
  add("s_lshl_b" + n, [](U a, u32 b) { return nonzero(a << b % kWidth); });
  add("s_lshr_b" + n, [](U a, u32 b) { return nonzero(a >> b % kWidth); });
  add("s_ashr_i" + n, [](S a, u32 b) { return nonzero(a >> b % kWidth); });
  add("s_bfm_b" + n, [](u32 a, u32 b) -> U { return low_bits(a % kWidth) << b % kWidth; });
  add("s_bfe_u" + n, [](U a, u32 b) { return nonzero(extract_bits(a, b % kWidth, b >> 16 & 127)); });
  add("s_bfe_i" + n, [](S a, u32 b) { return nonzero(extract_bits(a, b % kWidth, b >> 16 & 127)); });
  add("s_bcnt1_i32_b" + n, [](U a) { return nonzero(std::popcount(a)); });
  add("s_bcnt0_i32_b" + n, [](U a) { return nonzero(std::popcount(~a)); });
  add("s_ff1_i32_b" + n, [](U a) { return first_one_from_bottom(a); });
  add("s_flbit_i32_b" + n, [](U a) { return first_one_from_top(a); });
  add(kWidth == 32 ? "s_flbit_i32" : "s_flbit_i32_i64", [](S a) { return first_one_from_top<U>(a < 0 ? ~a : a); });
  add("s_bitset0_b" + n, [](u32 bit, U old) { return old & ~(U{1} << bit % kWidth); });
  add("s_bitset1_b" + n, [](u32 bit, U old) { return old | U{1} << bit % kWidth; });
  add.compare("s_bitcmp0_b" + n, formula_of([](U a, u32 bit) { return ~a >> bit % kWidth; }), 1);
  add.compare("s_bitcmp1_b" + n, formula_of([](U a, u32 bit) { return a >> bit % kWidth; }), 1);
}

void add_arithmetic(ScalarRows& add) {
  add("s_movk_i32", [](i16 a) -> i32 { return a; });
  add("s_add_u32", [](u32 a, u32 b) { return with_carry(u64{a} + b); });
  add("s_sub_u32", [](u32 a, u32 b) { return with_carry(u64{a} - b); });
  add("s_addc_u32", [](u32 a, u32 b, bool carry) { return with_carry(u64{a} + b + carry); });
  add("s_subb_u32", [](u32 a, u32 b, bool borrow) { return with_carry(u64{a} - b - borrow); });
  add("s_add_i32", [](i32 a, i32 b) { return with_overflow(i64{a} + b); });
  add("s_sub_i32", [](i32 a, i32 b) { return with_overflow(i64{a} - b); });
  add("s_addk_i32", [](i16 a, i32 old) { return with_overflow(i64{a} + old); });
  add("s_mul_i32", [](u32 a, u32 b) { return a * b; });
  add("s_mulk_i32", [](i16 a, u32 old) { return a * old; });
  add("s_mul_hi_u32", [](u32 a, u32 b) -> u32 { return u64{a} * b >> 32; });
  add("s_mul_hi_i32", [](i32 a, i32 b) -> i32 { return i64{a} * b >> 32; });
  add("s_min_i32", [](i32 a, i32 b) { return Flagged<i32>{std::min(a, b), a < b}; });
  add("s_min_u32", [](u32 a, u32 b) { return Flagged<u32>{std::min(a, b), a < b}; });
  add("s_max_i32", [](i32 a, i32 b) { return Flagged<i32>{std::max(a, b), a > b}; });
  add("s_max_u32", [](u32 a, u32 b) { return Flagged<u32>{std::max(a, b), a > b}; });
  add("s_abs_i32", [](i32 a) { return nonzero<u32>(std::abs(i64{a})); });
  add("s_absdiff_i32", [](u32 a, u32 b) { return nonzero<u32>(std::abs(extend_sign(a - b, 32))); });
  add("s_sext_i32_i8", [](i8 a) { return static_cast<i32>(a); });
  add("s_sext_i32_i16", [](i16 a) -> i32 { return a; });
  add("s_lshl1_add_u32", [](u32 a, u32 b) { return with_carry((u64{a} << 1) + b); });
  add("s_lshl2_add_u32", [](u32 a, u32 b) { return with_carry((u64{a} << 2) + b); });
  add("s_lshl3_add_u32", [](u32 a, u32 b) { return with_carry((u64{a} << 3) + b); });
  add("s_lshl4_add_u32", [](u32 a, u32 b) { return with_carry((u64{a} << 4) + b); });
  add("s_pack_ll_b32_b16", [](u32 a, u32 b) { return (a & 0xFFFF) | b << 16; });
  add("s_pack_lh_b32_b16", [](u32 a, u32 b) { return (a & 0xFFFF) | (b & 0xFFFF0000); });
  add("s_pack_hh_b32_b16", [](u32 a, u32 b) { return a >> 16 | (b & 0xFFFF0000); });

  for (const auto& [name, condition] :
       std::map<std::string, u32>{{"lt", 1}, {"eq", 2}, {"le", 3}, {"gt", 4}, {"lg", 5}, {"ge", 6}}) {
    add.compare("s_cmp_" + name + "_i32", relation<i32>(), condition);
    add.compare("s_cmp_" + name + "_u32", relation<u32>(), condition);
    add.compare("s_cmp_" + name + "_u64", relation<u64>(), condition);
    add.compare("s_cmpk_" + name + "_i32", relation<i32, i16>(), condition);
    add.compare("s_cmpk_" + name + "_u32", relation<u32, u16>(), condition);
  }
}

void set_mode(Wave& wave, Field field, u32 value) {
  const u32 mask = low_bits(field.width) << field.shift;
  wave.mode = (wave.mode & ~mask) | (value << field.shift & mask);
  if ((wave.mode & 15) != 0) not_simulated("a rounding mode other than to nearest");
}

void set_hardware_register(Wave& wave, const Instruction& in) {
  constexpr unsigned kMode = 1;
  constexpr unsigned kFlatScratchLow = 20;
  const unsigned id = in.words[0] & 63;
  const u32 value = wave.read(in.operands[1]);
  if (id == kMode) return set_mode(wave, {in.words[0] >> 6 & 31, (in.words[0] >> 11 & 31) + 1}, value);
  if (id != kFlatScratchLow && id != kFlatScratchLow + 1) not_simulated("this hardware register");
  const unsigned shift = (id - kFlatScratchLow) * 32;
  wave.flat_scratch = (wave.flat_scratch & ~(low_bits(32) << shift)) | u64{value} << shift;
}

void add_control(Opcodes& opcodes) {
  const auto branch = [&](const char* name, bool (*is_taken)(const Wave&)) {
    opcodes[name] = [=](Wave& wave, const Instruction& in) {
      if (is_taken(wave)) wave.pc += extend_sign(in.words[0], 16) * 4;
    };
  };
  branch("s_branch", [](const Wave&) { return true; });
  branch("s_cbranch_scc0", [](const Wave& wave) { return !wave.scc; });
  branch("s_cbranch_scc1", [](const Wave& wave) { return wave.scc; });
  branch("s_cbranch_vccz", [](const Wave& wave) { return wave.read_mask(kVcc) == 0; });
  branch("s_cbranch_vccnz", [](const Wave& wave) { return wave.read_mask(kVcc) != 0; });
  branch("s_cbranch_execz", [](const Wave& wave) { return wave.exec() == 0; });
  branch("s_cbranch_execnz", [](const Wave& wave) { return wave.exec() != 0; });
  opcodes["s_getpc_b64"] = [](Wave& wave, const Instruction& in) { wave.write(in.operands[0], 0, wave.pc); };
  opcodes["s_setpc_b64"] = [](Wave& wave, const Instruction& in) {
    wave.pc = wave.read(in.operands[0], 0, kDoubleWord);
  };
  opcodes["s_swappc_b64"] = [](Wave& wave, const Instruction& in) {
    wave.write(in.operands[0], 0, std::exchange(wave.pc, wave.read(in.operands[1], 0, kDoubleWord)));
  };
  opcodes["s_barrier"] = [](Wave& wave, const Instruction&) { wave.state = Wave::State::AtBarrier; };
  opcodes["s_endpgm"] = [](Wave& wave, const Instruction&) { wave.state = Wave::State::Ended; };
  opcodes["s_trap"] = [](Wave&, const Instruction&) { throw Fault{HSA_STATUS_ERROR_EXCEPTION, "the kernel trapped"}; };
  opcodes["s_setreg_b32"] = opcodes["s_setreg_imm32_b32"] = set_hardware_register;
  opcodes["s_round_mode"] = [](Wave& wave, const Instruction& in) { set_mode(wave, {0, 4}, in.words[0]); };
  opcodes["s_denorm_mode"] = [](Wave& wave, const Instruction& in) { set_mode(wave, {4, 4}, in.words[0]); };
}

}  // namespace

void add_scalar(Opcodes& opcodes) {
  ScalarRows rows(opcodes);
  add_of_width<u32>(rows);
  add_of_width<u64>(rows);
  add_arithmetic(rows);
  add_control(opcodes);
}

}  // namespace kernport::sim
