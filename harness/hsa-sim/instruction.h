#pragma once

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "harness/hsa-sim/fault.h"

namespace kernport::sim {

/// Numbers in the scalar register file.
inline constexpr unsigned kVcc = 106;
inline constexpr unsigned kM0 = 124;
inline constexpr unsigned kExec = 126;

/// The high halves of the flat addresses that stand for local and private memory.
inline constexpr u64 kSharedAperture = u64{1} << 48;
inline constexpr u64 kPrivateAperture = u64{2} << 48;

struct Operand {
  enum class Kind { None, Scalar, Vector, Integer, Literal, Real, Name };

  Kind kind = Kind::None;  // "off" and "null" read as zero, and drop what is written
  unsigned index = 0;      // of the first register
  unsigned count = 1;
  u64 bits = 0;
  double real = 0;
  bool negates = false;
  bool takes_absolute = false;
  bool extends_sign = false;
};

/// Some of the bits of a register.
struct Field {
  unsigned shift = 0;
  unsigned width = 32;
};

class Wave;
struct Instruction;
using Execute = std::function<void(Wave&, const Instruction&)>;
using Opcodes = std::map<std::string, Execute, std::less<>>;

struct Instruction {
  std::string text;
  const Execute* execute = nullptr;
  unsigned size = 0;
  std::array<u32, 2> words{};
  std::vector<Operand> operands;  // in the order of the text

  std::array<i64, 2> offsets{};
  bool clamps = false;
  double output_scale = 1;
  // These have a bit for each source, and then one for the result.
  unsigned op_sel = 0;
  unsigned op_sel_hi = 0;
  unsigned neg_lo = 0;
  unsigned neg_hi = 0;

  bool is_dpp = false;
  bool is_sdwa = false;
  std::array<Field, 2> source_fields;
  Field result_field;
  enum class Rest { Pad, ExtendSign, Preserve } rest_of_result = Rest::Pad;
};

/// Decodes the first instruction in `code`. Throws a Fault if it is invalid, or is not simulated.
Instruction decode(std::string_view code, unsigned wave_size);

}  // namespace kernport::sim
