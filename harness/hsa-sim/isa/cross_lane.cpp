// Instructions that move values between lanes or registers, or depend on the number of the lane.
#include "harness/hsa-sim/isa/formula.h"
#include "harness/hsa-sim/isa/opcodes.h"

namespace kernport::sim {
namespace {

bool is_active(const Wave& wave, unsigned lane) { return (wave.exec() >> lane & 1) != 0; }

/// Writes the first operand once all lanes have read their sources.
template <class Function>
void set_lanes(Wave& wave, const Instruction& in, Function value_for) {
  std::array<u32, 64> values{};
  wave.for_active_lanes([&](unsigned lane) { values[lane] = value_for(lane); });
  wave.for_active_lanes([&](unsigned lane) { wave.write(in.operands[0], lane, values[lane]); });
}

u32 read_if_active(Wave& wave, const Operand& operand, unsigned lane) {
  return is_active(wave, lane) ? wave.read(operand, lane) : 0;
}

void permute_backward(Wave& wave, const Instruction& in) {
  // Even in a wave of 64, each half is permuted within itself.
  set_lanes(wave, in, [&](unsigned lane) {
    const unsigned from = (wave.read(in.operands[1], lane) + in.offsets[0]) / 4 % 32;
    return read_if_active(wave, in.operands[2], (lane & 32) | from);
  });
}

void swizzle(Wave& wave, const Instruction& in) {
  const unsigned pattern = in.words[0] & 0xFFFF;
  if (pattern >= 0xC000) not_simulated("this kind of swizzle");
  set_lanes(wave, in, [&](unsigned lane) {
    const unsigned in_quad = (lane & ~3U) | (pattern >> (lane % 4 * 2) & 3);
    const unsigned by_masks = (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
    return read_if_active(wave, in.operands[1], pattern >= 0x8000 ? in_quad : by_masks);
  });
}

Execute permute_in_rows(unsigned row_flip) {
  return [=](Wave& wave, const Instruction& in) {
    const u64 selectors = wave.read(in.operands[2]) | wave.read(in.operands[3]) << 32;
    const bool reads_inactive = (in.op_sel & 1) != 0;
    const bool missing_is_zero = (in.op_sel & 2) != 0;
    set_lanes(wave, in, [&](unsigned lane) -> u32 {
      const unsigned from = ((lane & ~15U) ^ row_flip) | (selectors >> (lane % 16 * 4) & 15);
      if (reads_inactive || is_active(wave, from)) return wave.read(in.operands[1], from);
      return missing_is_zero ? 0 : wave.read(in.operands[0], lane);
    });
  };
}

Execute count_lower_lanes(unsigned shift) {
  return [=](Wave& wave, const Instruction& in) {
    set_lanes(wave, in, [&](unsigned lane) {
      return std::popcount(wave.read(in.operands[1], lane) & low_bits(lane) >> shift) + wave.read(in.operands[2], lane);
    });
  };
}

/// M0 is added to the register number of the operand at `position`.
Execute move_relative(size_t position) {
  return [=](Wave& wave, const Instruction& in) {
    std::array<Operand, 2> operands = {in.operands[0], in.operands[1]};
    Operand& indexed = operands.at(position);
    indexed.index += wave.scalars[kM0];
    const Type type = {32 * indexed.count};
    if (indexed.kind == Operand::Kind::Vector) {
      return wave.for_active_lanes([&](unsigned lane) { wave.write(operands[0], lane, wave.read(operands[1], lane)); });
    }
    require(indexed.index < kVcc, HSA_STATUS_ERROR_INVALID_ISA, "a scalar register is out of range");
    wave.write(operands[0], 0, wave.read(operands[1], 0, type));
  };
}

}  // namespace

void add_cross_lane(Opcodes& opcodes) {
  opcodes["v_readlane_b32"] = [](Wave& wave, const Instruction& in) {
    wave.write(in.operands[0], 0, wave.read(in.operands[1], wave.read(in.operands[2]) % wave.size));
  };
  opcodes["v_writelane_b32"] = [](Wave& wave, const Instruction& in) {
    wave.write(in.operands[0], wave.read(in.operands[2]) % wave.size, wave.read(in.operands[1]));
  };
  opcodes["v_readfirstlane_b32"] = [](Wave& wave, const Instruction& in) {
    wave.write(in.operands[0], 0, wave.read(in.operands[1], std::countr_zero(wave.exec()) % 64));
  };
  opcodes["v_swap_b32"] = [](Wave& wave, const Instruction& in) {
    wave.for_active_lanes([&](unsigned lane) {
      std::swap(wave.vector(in.operands[0].index)[lane], wave.vector(in.operands[1].index)[lane]);
    });
  };
  opcodes["v_mbcnt_lo_u32_b32"] = count_lower_lanes(0);
  opcodes["v_mbcnt_hi_u32_b32"] = count_lower_lanes(32);
  opcodes["v_permlane16_b32"] = permute_in_rows(0);
  opcodes["v_permlanex16_b32"] = permute_in_rows(16);
  opcodes["ds_bpermute_b32"] = permute_backward;
  opcodes["ds_swizzle_b32"] = swizzle;
  opcodes["v_movreld_b32"] = opcodes["s_movreld_b32"] = opcodes["s_movreld_b64"] = move_relative(0);
  opcodes["v_movrels_b32"] = opcodes["s_movrels_b32"] = opcodes["s_movrels_b64"] = move_relative(1);
}

}  // namespace kernport::sim
