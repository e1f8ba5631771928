#include "harness/hsa-sim/wave.h"

namespace kernport::sim {

using Kind = Operand::Kind;

Wave::Wave(unsigned size, unsigned vector_registers, AddressSpace& memory, std::span<char> local,
           std::span<char> scratch)
    : size(size), memory(memory), local(local), scratch(scratch), vectors_(size_t{size} * vector_registers, kGarbage) {
  scalars.fill(kGarbage);
}

u64 Wave::read(const Operand& operand, unsigned lane, Type type) {
  const bool is_wide = type.width == 64;
  switch (operand.kind) {
    case Kind::Scalar: return scalars.at(operand.index) | (is_wide ? u64{scalars.at(operand.index + 1)} << 32 : 0);
    case Kind::Vector: return vector(operand.index)[lane] | (is_wide ? u64{vector(operand.index + 1)[lane]} << 32 : 0);
    case Kind::Integer: return is_wide ? operand.bits : static_cast<u32>(operand.bits);
    case Kind::Literal:
      if (is_wide && type.is_float) return operand.bits << 32;
      return is_wide && type.is_signed ? static_cast<u64>(static_cast<i32>(operand.bits)) : operand.bits;
    case Kind::Real:
      if (is_wide) return std::bit_cast<u64>(operand.real);
      if (type.width == 16 && type.is_float) return std::bit_cast<u16>(static_cast<_Float16>(operand.real));
      return std::bit_cast<u32>(static_cast<float>(operand.real));
    default: return 0;
  }
}

void Wave::write(const Operand& operand, unsigned lane, u64 value) {
  for (unsigned i = 0; i < operand.count; ++i, value >>= 32) {
    if (operand.kind == Kind::Scalar) scalars.at(operand.index + i) = value;
    if (operand.kind == Kind::Vector) vector(operand.index + i)[lane] = value;
  }
}

void Wave::write_mask(unsigned index, u64 mask) { write({Kind::Scalar, index, size / 32}, 0, mask); }

}  // namespace kernport::sim
