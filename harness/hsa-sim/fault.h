#pragma once

#include <hsa/hsa_ext_amd.h>

#include <cstdint>
#include <string>

namespace kernport::sim {

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i8 = int8_t;
using i16 = int16_t;
using i32 = int32_t;
using i64 = int64_t;

/// Fails an API call, or stops a queue.
struct Fault {
  int status;  // an hsa_status_t, or one of AMD's additions to it
  std::string message;
};

inline void require(bool condition, int status, const char* message = "") {
  if (!condition) throw Fault{status, message};
}

/// For what a GPU could do, but the simulator cannot.
[[noreturn]] inline void not_simulated(const std::string& what) {
  throw Fault{HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION, what + " is not simulated"};
}

constexpr u64 round_up(u64 value, u64 multiple) { return (value + multiple - 1) / multiple * multiple; }

}  // namespace kernport::sim
