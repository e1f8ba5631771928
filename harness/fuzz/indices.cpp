#include "harness/fuzz/indices.h"

#include <fmt/format.h>

namespace kernport::harness::fuzz {
namespace {

constexpr int kLargest = 1 << 14;  // so that a product of two fits an int

Index constant(int value) { return {fmt::format(fmt::runtime(value < 0 ? "({})" : "{}"), value), value, value, true}; }

/// For an operation whose extremes are at the corners of its operands' ranges.
Index combine(const char* format, const Index& a, const Index& b, int (*operation)(int, int)) {
  const auto [low, high] = std::minmax(
      {operation(a.low, b.low), operation(a.low, b.high), operation(a.high, b.low), operation(a.high, b.high)});
  if (low < -kLargest || high > kLargest) return a;
  return {fmt::format(fmt::runtime(format), a.text, b.text), low, high, a.is_uniform && b.is_uniform};
}

Index sum(const Index& a, const Index& b) {
  return combine("({} + {})", a, b, [](int x, int y) { return x + y; });
}

Index product(const Index& a, const Index& b) {
  return combine("({} * {})", a, b, [](int x, int y) { return x * y; });
}

class IndexMaker {
 public:
  IndexMaker(Dice& dice, const Scope& scope) : dice_(dice) {
    for (const Index& index : scope.indices) {
      if (index.is_uniform || scope.has(kVarying)) variables_.push_back(index);
    }
  }

  Index make(int depth) {
    if (depth == 0 || dice_.chance(20)) return dice_.pick(variables_);
    const Index a = make(depth - 1);
    switch (dice_.between(0, 9)) {
      case 0:
      case 1: return sum(a, constant(dice_.between(-9, 9)));
      case 2: return sum(a, make(depth - 1));
      case 3: return combine("({} - {})", a, make(depth - 1), [](int x, int y) { return x - y; });
      case 4: return product(a, constant(dice_.pick({-1, 2, 2, 3, 4, 16})));
      case 5: {
        const Index row = product(dice_.pick(variables_), a);
        return sum(row, dice_.pick(variables_));
      }
      case 6:
      case 7: return clamped(a);
      default: return scrambled(a);
    }
  }

  /// A constant or a variable that splits the range of `a`, if there is one.
  Index bound_within(const Index& a) {
    Index variable = dice_.pick(variables_);
    if (variable.text != a.text && variable.high >= a.low && variable.low <= a.high) return variable;
    const int edge = std::min(3, a.high - a.low);
    if (dice_.chance(50)) return constant(dice_.between(a.low, a.high));
    return constant(dice_.chance(50) ? a.low + dice_.between(0, edge) : a.high - dice_.between(0, edge));
  }

 private:
  Index clamped(const Index& a) {
    const Index bound = bound_within(a);
    const auto smaller = [](int x, int y) { return std::min(x, y); };
    if (bound.low >= 0 && dice_.chance(40)) {
      return combine("clamp({}, 0, {})", a, bound, [](int x, int y) { return std::clamp(x, 0, y); });
    }
    if (dice_.chance(50)) return combine(dice_.pick({"min({}, {})", "({0} > {1} ? {1} : {0})"}), a, bound, smaller);
    return combine(dice_.pick({"max({}, {})", "({0} < {1} ? {1} : {0})"}), a, bound,
                   [](int x, int y) { return std::max(x, y); });
  }

  Index scrambled(const Index& a) {
    const int k = dice_.pick({1, 2, 3, 4, 7, 8, 16, 32});
    const auto ranged = [&](const char* format, int low, int high) {
      return Index{fmt::format(fmt::runtime(format), a.text, k), low, high, a.is_uniform};
    };
    switch (dice_.between(0, 7)) {
      case 0: return ranged("({} / {})", a.low / k, a.high / k);
      case 1: return ranged("({} % {})", a.low < 0 ? 1 - k : 0, k - 1);
      case 2: return ranged("({} >> 1)", a.low >> 1, a.high >> 1);
      case 3: return ranged("({} ^ {})", a.low - k, a.high + k);
      case 4: return ranged("({} & 63)", 0, 63);
      case 5: return ranged("(int)(uchar)({} + 200)", 0, 255);
      case 6: return ranged("(int)(char)({} + 100)", -128, 127);
      default: return ranged("(int)abs({})", 0, std::max(-a.low, a.high));
    }
  }

  Dice& dice_;
  std::vector<Index> variables_;
};

}  // namespace

Index make_index(Dice& dice, const Scope& scope) { return IndexMaker(dice, scope).make(dice.between(0, 3)); }

std::string make_subscript(Dice& dice, const Scope& scope, int size) {
  const Index index = make_index(dice, scope);
  if (index.high - index.low >= size) return fmt::format("(uint){} % {}", index.text, size);
  // The unsigned forms wrap twice where the index is negative.
  const char* type = dice.pick({"", "", "", "(uint)", "(long)", "(size_t)"});
  return fmt::format("{}{} + {}", type, index.text, constant(-index.low).text);
}

std::string make_guard(Dice& dice, const Scope& scope) {
  IndexMaker maker(dice, scope);
  const Index index = maker.make(dice.between(0, 2));
  const Index bound = maker.bound_within(index);
  const char* type = dice.pick({"", "", "", "", "(uint)", "(size_t)"});
  const char* comparison = dice.pick({"<", "<", "<", "<=", ">", ">=", ">=", "==", "!="});
  if (dice.chance(20)) return fmt::format("{} {} {}{}", bound.text, comparison, type, index.text);
  return fmt::format("{}{} {} {}", type, index.text, comparison, bound.text);
}

}  // namespace kernport::harness::fuzz
