#pragma once

#include <bit>
#include <span>

#include "harness/hsa-sim/instruction.h"
#include "harness/hsa-sim/memory.h"

namespace kernport::sim {

/// What registers, local memory and scratch start with, since hardware does not clear them.
inline constexpr u32 kGarbage = 0xBAD5'7A1E;

/// How an instruction regards an operand. A width of 1 is a flag: SCC, or a mask with a bit for each lane.
struct Type {
  unsigned width = 32;
  bool is_float = false;
  bool is_signed = false;
};

inline constexpr Type kWord = {32};
inline constexpr Type kDoubleWord = {64};

class Wave {
 public:
  enum class State { Running, AtBarrier, Ended };

  Wave(unsigned size, unsigned vector_registers, AddressSpace& memory, std::span<char> local, std::span<char> scratch);

  /// Throws a Fault for a register beyond those that the kernel's descriptor asks for.
  u32* vector(unsigned index) {
    require(index < vectors_.size() / size, HSA_STATUS_ERROR_INVALID_ISA, "a vector register is out of range");
    return &vectors_[index * size];
  }

  /// All 32 bits of a register are read for a narrower type. Modifiers are not applied.
  u64 read(const Operand& operand, unsigned lane = 0, Type type = kWord);
  void write(const Operand& operand, unsigned lane, u64 value);

  u64 read_mask(unsigned index) const { return scalars[index] | (size == 64 ? u64{scalars[index + 1]} << 32 : 0); }
  void write_mask(unsigned index, u64 mask);
  u64 exec() const { return read_mask(kExec); }

  template <class Function>
  void for_active_lanes(Function function) const {
    for (u64 rest = exec(); rest != 0; rest &= rest - 1) function(static_cast<unsigned>(std::countr_zero(rest)));
  }

  const unsigned size;
  AddressSpace& memory;
  const std::span<char> local;    // of its group
  const std::span<char> scratch;  // of this wave, with the lanes interleaved
  State state = State::Running;
  u64 pc = 0;  // while an instruction runs, that of the next one
  std::array<u32, 128> scalars{};
  bool scc = false;
  u32 mode = 0;  // two bits each: rounding of 32-bit floats, of the others, denormals of 32-bit floats, of the others
  u64 flat_scratch = 0;

 private:
  std::vector<u32> vectors_;
};

}  // namespace kernport::sim
