#include "rewriters/opencl/text/prelude.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace kernport::opencl {
namespace {

struct Piece {
  std::string_view wanted_by;  // the start of the names of built-ins
  std::string_view text;
};

constexpr auto kPieces = std::to_array<Piece>({
    {"", R"(#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
)"},
    {"atom_", R"(#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
)"},
    {"cuda_l", R"(uint cuda_thread(void) {
  return ((uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1)) * (uint)get_local_size(0) +
         (uint)get_local_id(0);
}
)"},
    {"cuda_lane", R"(uint cuda_lane(void) {
#if defined(__NV_CL_C_VERSION)
  uint lane;
  __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
#elif defined(__KERNPORT__)
  return get_sub_group_local_id();
#else
  return cuda_thread() % 32;
#endif
}
)"},
    {"cuda_shuffle", R"(// A mask of 0 stands for the lanes that are there.
#if defined(__NV_CL_C_VERSION)
uint cuda_shuffle(uint mask, uint value, uint lane) {
  if (mask == 0) __asm__ volatile("activemask.b32 %0;" : "=r"(mask));
  __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, %2;" : "+r"(value) : "r"(lane), "r"(mask));
  return value;
}
#elif defined(__KERNPORT__)
#define cuda_shuffle(mask, value, lane) sub_group_shuffle((uint)(value), lane)
#endif
)"},
    {"cuda_ballot", R"(// A mask of 0 stands for the lanes that are there.
#if defined(__NV_CL_C_VERSION)
uint cuda_ballot(uint mask, int vote) {
  if (mask == 0) __asm__ volatile("activemask.b32 %0;" : "=r"(mask));
  uint votes;
  __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                   : "=r"(votes) : "r"(vote), "r"(mask));
  return votes & mask;
}
#elif defined(__KERNPORT__)
uint cuda_ballot(uint mask, int vote) { return sub_group_ballot(vote).x & (mask == 0 ? ~0u : mask); }
#endif
)"},
    {"cuda_sync_warp", R"(// A mask of 0 stands for the lanes that are there.
#if defined(__NV_CL_C_VERSION)
void cuda_sync_warp(uint mask) {
  if (mask == 0) __asm__ volatile("activemask.b32 %0;" : "=r"(mask));
  __asm__ volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
}
#elif defined(__KERNPORT__)
#define cuda_sync_warp(mask) sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif
)"},
    {"cuda_lockstep_shuffle", R"(uint cuda_lockstep_shuffle(local uint* exchange, uint value, uint lane) {
  exchange[cuda_thread()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = exchange[(cuda_thread() & ~31u) | (lane & 31)];
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}
)"},
    {"cuda_lockstep_ballot", R"(uint cuda_lockstep_ballot(local uint* exchange, uint mask, int vote) {
  exchange[cuda_thread()] = vote != 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint first = cuda_thread() & ~31u;
  const uint lanes = min(32u, (uint)(get_local_size(0) * get_local_size(1) * get_local_size(2)) - first);
  uint votes = 0;
  for (uint lane = 0; lane < lanes; ++lane) votes |= exchange[first + lane] << lane;
  barrier(CLK_LOCAL_MEM_FENCE);
  return mask == 0 ? votes : votes & mask;
}
)"},
    {"cuda_lockstep_any", R"(bool cuda_lockstep_any(local uint* exchange, bool vote) {
  if (cuda_thread() == 0) exchange[0] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (vote) exchange[0] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  vote = exchange[0] != 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  return vote;
}
)"},
    {"cuda_fence", R"(void cuda_fence(void) {
#if defined(__NV_CL_C_VERSION)
  __asm__ volatile("membar.gl;" : : : "memory");
#else
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
#endif
}
)"},
    {"cuda_is_shared", "bool cuda_is_shared(generic void* address) { return to_local(address) != 0; }\n"},
    {"cuda_half_to_float", R"(#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
float cuda_half_to_float(ushort bits) { return as_half(bits); }
#else
float cuda_half_to_float(ushort bits) { return vload_half(0, (private half*)&bits); }
#endif
)"},
    {"cuda_float_to_half", R"(#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
ushort cuda_float_to_half(float x) { return as_ushort((half)x); }
#else
ushort cuda_float_to_half(float x) {
  ushort bits;
  vstore_half_rte(x, 0, (private half*)&bits);
  return bits;
}
#endif
)"},
});

struct Real {
  std::string_view name;
  int bits;
  std::string_view operand;  // its constraint in PTX
  std::string_view integer;
  std::string_view exchange;
};
constexpr std::array<Real, 2> kReals{
    {{"float", 32, "f", "uint", "atomic_cmpxchg"}, {"double", 64, "d", "ulong", "atom_cmpxchg"}}};

std::string unfused(std::string_view name, const Real& real, std::string_view instruction, char sign) {
  return fmt::format(R"(// Rounds its result, so it is never part of a fused multiply-add.
{1} {0}({1} x, {1} y) {{
#if defined(__NV_CL_C_VERSION)
  __asm__("{2}.rn.f{3} %0, %0, %1;" : "+{4}"(x) : "{4}"(y));
  return x;
#else
  return x {5} y;
#endif
}}
)",
                     name, real.name, instruction, real.bits, real.operand, sign);
}

std::string atomic_add(std::string_view name, const Real& real, std::string_view space) {
  return fmt::format(R"({8}{1} {0}({2} {1}* address, {1} value) {{
#if defined(__NV_CL_C_VERSION)
  __asm__ volatile("atom.{3}.add.f{4} %0, [%1], %0;" : "+{5}"(value) : "l"((ulong)address) : "memory");
  return value;
#elif defined(__KERNPORT__)
  return atomic_fetch_add_explicit((volatile {2} atomic_{1}*)address, value, memory_order_relaxed);
#else
  {6} old, seen = as_{6}(*address);
  do {{
    old = seen;
    seen = {7}((volatile {2} {6}*)address, old, as_{6}(as_{1}(old) + value));
  }} while (seen != old);
  return as_{1}(old);
#endif
}}
)",
                     name, real.name, space, space == "local" ? "shared" : space, real.bits, real.operand, real.integer,
                     real.exchange, real.bits == 64 ? kPieces[1].text : "");
}

}  // namespace

std::string prelude(const std::set<std::string_view>& builtins) {
  std::string text;
  for (const Piece& piece : kPieces) {
    const auto wants = [&](std::string_view name) { return name.starts_with(piece.wanted_by); };
    if (piece.wanted_by.empty() || std::ranges::any_of(builtins, wants)) text += std::string(piece.text) + "\n";
  }
  for (const Real& real : kReals) {
    for (const std::string_view name : builtins) {
      if (name == fmt::format("cuda_add_{}", real.name)) text += unfused(name, real, "add", '+') + "\n";
      if (name == fmt::format("cuda_multiply_{}", real.name)) text += unfused(name, real, "mul", '*') + "\n";
      for (const char* space : {"global", "local"}) {
        if (name == fmt::format("cuda_atomic_add_{}_{}", space, real.name))
          text += atomic_add(name, real, space) + "\n";
      }
    }
  }
  return text;
}

}  // namespace kernport::opencl
