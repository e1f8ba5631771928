// Vector instructions on integers and bits.
#include <algorithm>

#include "harness/hsa-sim/isa/opcodes.h"
#include "harness/hsa-sim/isa/vector_unit.h"

namespace kernport::sim {
namespace {

i64 signed24(u32 value) { return extend_sign(value, 24); }
i64 unsigned24(u32 value) { return value & 0xFFFFFF; }

u32 permute_bytes(u32 high, u32 low, u32 selectors) {
  const u64 bytes = u64{high} << 32 | low;
  u32 result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const unsigned selector = selectors >> shift & 255;
    u32 byte = selector == 12 ? 0 : 255;
    if (selector < 8) byte = bytes >> (selector * 8) & 255;
    if (selector >= 8 && selector < 12) byte = (bytes >> ((selector - 8) * 16 + 15) & 1) * 255;  // a half's sign
    result |= byte << shift;
  }
  return result;
}

template <class Element>
i64 dot(u32 a, u32 b) {
  i64 sum = 0;
  for (unsigned shift = 0; shift < 32; shift += sizeof(Element) * 8) {
    sum += i64{static_cast<Element>(a >> shift)} * static_cast<Element>(b >> shift);
  }
  return sum;
}

template <class T>
void add_comparisons(VectorRows& add, const std::string& type) {
  for (const auto& [name, condition] :
       std::map<std::string, u32>{{"lt", 1}, {"eq", 2}, {"le", 3}, {"gt", 4}, {"ne", 5}, {"ge", 6}}) {
    add.compare(name + "_" + type, relation<T>(), condition);
  }
}

template <class T>
void add_of_type(VectorRows& add, const std::string& type) {
  const auto packed = [&](const char* name) { return sizeof(T) == 2 ? "v_pk_" + (name + type) : ""; };
  add("v_add_nc_" + type, [](T a, T b) { return Exact<T>{i64{a} + b}; }, packed("add_"));
  add("v_sub_nc_" + type, [](T a, T b) { return Exact<T>{i64{a} - b}; }, packed("sub_"));
  add("v_min_" + type, [](T a, T b) { return std::min(a, b); }, packed("min_"));
  add("v_max_" + type, [](T a, T b) { return std::max(a, b); }, packed("max_"));
  add("v_min3_" + type, [](T a, T b, T c) { return std::min({a, b, c}); });
  add("v_max3_" + type, [](T a, T b, T c) { return std::max({a, b, c}); });
  add("v_med3_" + type, [](T a, T b, T c) { return std::max(std::min(a, b), std::min(std::max(a, b), c)); });
  add_comparisons<T>(add, type);
}

void add_bit_operations(VectorRows& add) {
  add("v_mov_b32", [](u32 a) { return a; });
  add("v_cndmask_b32", [](u32 a, u32 b, bool takes_b) { return takes_b ? b : a; });
  add("v_not_b32", [](u32 a) { return ~a; });
  add("v_and_b32", [](u32 a, u32 b) { return a & b; });
  add("v_or_b32", [](u32 a, u32 b) { return a | b; });
  add("v_xor_b32", [](u32 a, u32 b) { return a ^ b; });
  add("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
  add("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
  add("v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; });
  add("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
  add("v_lshl_or_b32", [](u32 a, u32 b, u32 c) { return a << b % 32 | c; });
  add("v_lshlrev_b16", [](u16 count, u16 a) -> u16 { return a << count % 16; }, "v_pk_lshlrev_b16");
  add("v_lshrrev_b16", [](u16 count, u16 a) -> u16 { return a >> count % 16; }, "v_pk_lshrrev_b16");
  add("v_ashrrev_i16", [](u16 count, i16 a) -> i16 { return a >> count % 16; }, "v_pk_ashrrev_i16");
  add("v_lshlrev_b32", [](u32 count, u32 a) { return a << count % 32; });
  add("v_lshrrev_b32", [](u32 count, u32 a) { return a >> count % 32; });
  add("v_ashrrev_i32", [](u32 count, i32 a) { return a >> count % 32; });
  add("v_lshlrev_b64", [](u32 count, u64 a) { return a << count % 64; });
  add("v_lshrrev_b64", [](u32 count, u64 a) { return a >> count % 64; });
  add("v_ashrrev_i64", [](u32 count, i64 a) { return a >> count % 64; });
  add("v_bfe_u32", [](u32 a, u32 shift, u32 width) { return extract_bits(a, shift % 32, width % 32); });
  add("v_bfe_i32", [](i32 a, u32 shift, u32 width) { return extract_bits(a, shift % 32, width % 32); });
  add("v_bfi_b32", [](u32 mask, u32 a, u32 b) { return (mask & a) | (~mask & b); });
  add("v_bfm_b32", [](u32 width, u32 shift) -> u32 { return low_bits(width % 32) << shift % 32; });
  add("v_bfrev_b32", [](u32 a) { return reverse_bits(a); });
  add("v_bcnt_u32_b32", [](u32 a, u32 b) -> u32 { return std::popcount(a) + b; });
  add("v_ffbh_u32", [](u32 a) { return first_one_from_top(a); });
  add("v_ffbh_i32", [](i32 a) { return first_one_from_top<u32>(a < 0 ? ~a : a); });
  add("v_ffbl_b32", [](u32 a) { return first_one_from_bottom(a); });
  add("v_alignbit_b32", [](u32 a, u32 b, u32 count) -> u32 { return (u64{a} << 32 | b) >> count % 32; });
  add("v_alignbyte_b32", [](u32 a, u32 b, u32 count) -> u32 { return (u64{a} << 32 | b) >> (count % 4 * 8); });
  add("v_perm_b32", [](u32 a, u32 b, u32 selectors) { return permute_bytes(a, b, selectors); });
}

void add_arithmetic(VectorRows& add) {
  add("v_subrev_nc_u32", [](u32 a, u32 b) { return Exact<u32>{i64{b} - a}; });
  add("v_add_co_u32", [](u32 a, u32 b) { return with_carry(u64{a} + b); });
  add("v_sub_co_u32", [](u32 a, u32 b) { return with_carry(u64{a} - b); });
  add("v_subrev_co_u32", [](u32 a, u32 b) { return with_carry(u64{b} - a); });
  add("v_add_co_ci_u32", [](u32 a, u32 b, bool carry) { return with_carry(u64{a} + b + carry); });
  add("v_sub_co_ci_u32", [](u32 a, u32 b, bool borrow) { return with_carry(u64{a} - b - borrow); });
  add("v_subrev_co_ci_u32", [](u32 a, u32 b, bool borrow) { return with_carry(u64{b} - a - borrow); });
  add("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
  add("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
  add("v_lshl_add_u32", [](u32 a, u32 b, u32 c) { return (a << b % 32) + c; });
  add("v_add_lshl_u32", [](u32 a, u32 b, u32 c) { return (a + b) << c % 32; });
  add("v_sad_u32", [](u32 a, u32 b, u32 c) { return Exact<u32>{std::abs(i64{a} - b) + c}; });

  add("v_mul_lo_u16", [](u16 a, u16 b) -> u16 { return u32{a} * b; }, "v_pk_mul_lo_u16");
  add("v_mad_u16", [](u16 a, u16 b, u16 c) { return Exact<u16>{i64{a} * b + c}; }, "v_pk_mad_u16");
  add("v_mad_i16", [](i16 a, i16 b, i16 c) { return Exact<i16>{i64{a} * b + c}; }, "v_pk_mad_i16");
  add("v_mad_u32_u16", [](u16 a, u16 b, u32 c) { return Exact<u32>{i64{a} * b + c}; });
  add("v_mad_i32_i16", [](i16 a, i16 b, i32 c) { return Exact<i32>{i64{a} * b + c}; });
  add("v_mul_u32_u24", [](u32 a, u32 b) { return Exact<u32>{unsigned24(a) * unsigned24(b)}; });
  add("v_mul_i32_i24", [](u32 a, u32 b) { return Exact<i32>{signed24(a) * signed24(b)}; });
  add("v_mul_hi_u32_u24", [](u32 a, u32 b) -> u32 { return unsigned24(a) * unsigned24(b) >> 32; });
  add("v_mul_hi_i32_i24", [](u32 a, u32 b) -> i32 { return signed24(a) * signed24(b) >> 32; });
  add("v_mad_u32_u24", [](u32 a, u32 b, u32 c) { return Exact<u32>{unsigned24(a) * unsigned24(b) + c}; });
  add("v_mad_i32_i24", [](u32 a, u32 b, i32 c) { return Exact<i32>{signed24(a) * signed24(b) + c}; });
  add("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
  add("v_mul_hi_u32", [](u32 a, u32 b) -> u32 { return u64{a} * b >> 32; });
  add("v_mul_hi_i32", [](i32 a, i32 b) -> i32 { return i64{a} * b >> 32; });
  add("v_mad_u64_u32", [](u32 a, u32 b, u64 c) { return Flagged<u64>{u64{a} * b + c, u64{a} * b + c < c}; });
  add("v_mad_i64_i32", [](i32 a, i32 b, i64 c) {
    const __int128 sum = static_cast<__int128>(i64{a} * b) + c;
    return Flagged<i64>{static_cast<i64>(sum), sum < 0};
  });
  add("v_dot4_u32_u8", [](u32 a, u32 b, u32 c) { return Exact<u32>{dot<u8>(a, b) + c}; });
  for (const char* name : {"v_dot4_i32_i8", "v_dot4c_i32_i8"}) {
    add(name, [](u32 a, u32 b, i32 c) { return Exact<i32>{dot<i8>(a, b) + c}; });
  }
  add("v_cvt_pk_u16_u32", [](u32 a, u32 b) { return std::min(a, 0xFFFFU) | std::min(b, 0xFFFFU) << 16; });
  add("v_cvt_pk_i16_i32",
      [](i32 a, i32 b) -> u32 { return (std::clamp(a, -32768, 32767) & 0xFFFF) | std::clamp(b, -32768, 32767) << 16; });
}

}  // namespace

void add_integer(Opcodes& opcodes) {
  VectorRows rows(opcodes);
  add_of_type<u16>(rows, "u16");
  add_of_type<i16>(rows, "i16");
  add_of_type<u32>(rows, "u32");
  add_of_type<i32>(rows, "i32");
  add_comparisons<u64>(rows, "u64");
  add_comparisons<i64>(rows, "i64");
  add_bit_operations(rows);
  add_arithmetic(rows);
}

}  // namespace kernport::sim
