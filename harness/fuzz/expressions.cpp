#include "harness/fuzz/expressions.h"

#include <fmt/format.h>

#include <stdexcept>

#include "harness/fuzz/indices.h"
#include "harness/fuzz/kernel.h"

namespace kernport::harness::fuzz {
namespace {

using Pattern = Rule<const char*>;

// The variables are declared in generator.cpp.
constexpr Pattern kLeaves[] = {
    {14, kVarying, "$x"},
    {3, 0, "$k"},
    {2, 0, "u0"},
    {1, 0, "u1"},
    {4, 0, "(uint)$i"},
    {6, 0, "in[$l]"},
    {6, kReadsShared, "shared[$s]"},
    {2, kReadsShared, "shared[256]"},
    {2, kVarying | kNarrow, "(uint)tiny"},
    {2, kVarying | kNarrow, "(uint)little"},
    {2, kVarying | kWide, "(uint)(big >> 19)"},
    {2, kVarying | kFloats, "(uint)(int)real"},
    {1, kVarying | kVectors, "vec.x"},
    {1, kVarying | kVectors, "vec.hi.y"},
    {1, kVarying | kStructs, "(uint)rec.tag"},
    {1, kVarying | kStructs, "rec.pair.y"},
};

constexpr Pattern kOperations[] = {
    {14, 0, "($v $o $v)"},
    {3, 0, "($c ? $v : $v)"},
    {1, 0, "(uint)($c)"},
    {1, 0, "($v << $v)"},
    {2, 0, "($v >> $k)"},
    {1, 0, "(uint)((int)$v >> $v)"},
    {1, 0, "($v / ($v | 1))"},
    {1, 0, "($v % ($k | 1))"},
    {1, 0, "(uint)((int)$v / (int)($v % 9 + 1))"},
    {1, 0, "(uint)((int)$v % 8)"},
    {1, 0, "(~$v)"},
    {1, 0, "(-$v)"},
    {1, 0, "min($v, $v)"},
    {1, 0, "(uint)max((int)$v, (int)$v)"},
    {1, 0, "rotate($v, $v)"},
    {1, 0, "mul_hi($v, $v)"},
    {1, 0, "popcount($v)"},
    {2, 0, "in[$v % 4096]"},
    {1, 0, "table[$v % 7]"},
    {2, kNarrow, "(uint)((short)$v $o (char)$v)"},
    {1, kNarrow, "(uint)(uchar)$v"},
    {2, kWide, "(uint)(((ulong)$v $o (long)(int)$v) >> $k)"},
    {2, kFloats, "(uint)(int)$f"},
    {2, kVectors, "($w).z"},
    {2, kVarying | kArrays, "(uint)matrix[$v % 3][$v % 4]"},
    {1, kVarying | kStructs, "(uint)rec.parts[$v % 3]"},
};

constexpr Pattern kPlaces[] = {
    {5, 0, "x0"},
    {4, 0, "x1"},
    {3, 0, "x2"},
    {3, kInKernel, "out[$m]"},
    {1, kInKernel, "also[$m]"},
    {3, kInHelper, "(*first)"},
    {2, kInHelper, "(*second)"},
    {2, kInHelper, "(*own)"},
    {12, kWritesShared, "shared[lid]"},
    {2, kArrays, "array[$v % 5]"},
    {1, kArrays, "array[(uint)$i % 5]"},
    {1, kArrays, "array[3]"},
    {2, kStructs, "rec.word"},
    {2, kPointers, "(*pointer)"},
};

constexpr Pattern kConditions[] = {
    {8, 0, "$g"},           {2, 0, "$g && $g"},           {1, 0, "$g || $g"},       {4, 0, "$v % 3 $< 1"},
    {2, 0, "$v $< $v"},     {1, 0, "(int)$v $< (int)$v"}, {2, 0, "($v & 4)"},       {1, 0, "!($v & 1)"},
    {2, 0, "($c) && ($c)"}, {2, 0, "($c) || ($c)"},       {1, kFloats, "$f $< $f"}, {1, kVectors, "any($w $< $w)"},
};

constexpr Pattern kVectorValues[] = {
    {4, kVarying, "vec"},
    {4, kVarying, "vec.$z"},
    {1, kVarying, "(uint4)(vec.$y, $v, $v)"},
    {2, 0, "(uint4)($v)"},
    {2, 0, "vload4(0, in + ($l) % 4093)"},
    {3, 0, "($w $o $w)"},
    {1, 0, "($w >> $v)"},
    {1, 0, "($w $< $w ? $w : $w)"},
    {1, 0, "as_uint4($w $< $w)"},
    {1, 0, "convert_uint4(as_uchar4($v) $o as_uchar4($v))"},
};

// `real` is at most 2^16 in size, so all of this is exact, whether or not it is contracted.
constexpr Pattern kFloatValues[] = {
    {3, kVarying, "real"},
    {2, kVarying, "(real * (float)($v % 16) - (float)(short)$v)"},
    {1, kVarying, "fmin(real, (float)(ushort)$v)"},
    {2, 0, "(float)(char)$v"},
    {1, 0, "floor((float)(short)$v * 0.25f)"},
};

class Expander {
 public:
  Expander(Dice& dice, const Scope& scope) : dice_(dice), scope_(scope) {}

  std::string expand(std::string_view pattern) {
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i)
      text += pattern[i] == '$' ? fill(pattern[++i]) : std::string{pattern[i]};
    return text;
  }

 private:
  static constexpr int kMaxDepth = 3;

  template <size_t Count>
  std::string expand_one_of(const Pattern (&patterns)[Count]) {
    ++depth_;
    std::string text = expand(choose(dice_, scope_, patterns));
    --depth_;
    return text;
  }

  std::string fill(char placeholder) {
    const bool is_deep = depth_ >= kMaxDepth;
    switch (placeholder) {
      case 'v': return kValueStart + value() + kValueEnd;
      case 'u': return fuzz::expand(dice_, scope_.without(kVarying), "$v");
      case 'c': return is_deep ? make_guard(dice_, scope_) : expand_one_of(kConditions);
      case 'g': return make_guard(dice_, scope_);
      case 'x': return !scope_.places.empty() && dice_.chance(30) ? dice_.pick(scope_.places) : expand_one_of(kPlaces);
      case 'w': return is_deep ? expand("(uint4)($v, $k, 2, 3)") : expand_one_of(kVectorValues);
      case 'f': return expand_one_of(kFloatValues);
      case 'k': return literal();
      case 'i': return make_index(dice_, scope_).text;
      case 'l': return make_subscript(dice_, scope_, kInputSize);
      case 's': return make_subscript(dice_, scope_, scope_.group_size);
      case 'm': return slot_of("item");
      case 'n': return slot_of("(item - lx + (lx + 1) % (int)get_local_size(0))");
      case 'o': return dice_.pick({"+", "+", "-", "*", "^", "^", "&", "|"});
      case '<': return dice_.pick({"<", "<=", ">", ">=", "==", "!="});
      case 'z': return dice_.pick({"wzyx", "yzwx", "zwxy", "yxzw", "s3012"});
      case 'y': return dice_.pick({"lo", "hi", "even", "odd", "yx", "wx"});
      default: throw std::logic_error(fmt::format("no such placeholder: ${}", placeholder));
    }
  }

  std::string value() {
    if (depth_ > kMaxDepth + 1) return literal();
    return depth_ >= kMaxDepth || dice_.chance(25 + 20 * depth_) ? expand_one_of(kLeaves) : expand_one_of(kOperations);
  }

  std::string literal() {
    if (dice_.chance(60)) return fmt::format("{}u", dice_.between(0, 35));
    return fmt::format("{:#x}u", dice_.chance(50) ? dice_.bits() : dice_.pick({0xffU, 0x7fffffffU, 0x80000000U, ~0U}));
  }

  std::string slot_of(const char* item) {
    const std::string slot = dice_.chance(75) ? std::to_string(dice_.between(0, 3))
                                              : fmt::format("(int)({})", make_subscript(dice_, scope_, kSlotsPerItem));
    return fmt::format(fmt::runtime(scope_.slot), slot, item);
  }

  Dice& dice_;
  const Scope& scope_;
  int depth_ = 0;
};

}  // namespace

std::string expand(Dice& dice, const Scope& scope, std::string_view pattern) {
  return Expander(dice, scope).expand(pattern);
}

}  // namespace kernport::harness::fuzz
