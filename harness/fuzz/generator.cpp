#include "harness/fuzz/generator.h"

#include <fmt/format.h>

#include <array>

#include "harness/fuzz/expressions.h"
#include "harness/fuzz/statements.h"

namespace kernport::harness::fuzz {
namespace {

using Role = Statement::Role;
using Triple = std::array<int, 3>;

constexpr int kMaxGroupSize = 256;
constexpr int kMaxItems = 800;
constexpr const char* kSizeParameters = "int w, int h, int d, int n, int m";

int volume(const Triple& size) { return size[0] * size[1] * size[2]; }

Statement declare(const std::string& name, const std::string& text) { return {text, {}, "", Role::Declaration, name}; }

Statement essential(const std::string& text) { return {text, {}, "", Role::Essential}; }

struct Variable {
  unsigned needs;
  const char* name;
  const char* declaration;
  const char* digest;  // a uint that depends on all of it
};

/// Every function has these.
constexpr Variable kVariables[] = {
    {0, "u0", "uint u0 = $k;", "u0"},
    {0, "u1", "uint u1 = in[n];", "u1"},
    {0, "x0", "uint x0 = in[$l];", "x0"},
    {0, "x1", "uint x1 = $k;", "x1"},
    {0, "x2", "uint x2 = $i;", "x2"},
    {kNarrow, "tiny", "uchar tiny = $i;", "tiny"},
    {kNarrow, "little", "short little = in[$l];", "little"},
    {kWide, "big", "ulong big = $i;", "(uint)(big ^ big >> 32)"},
    {kFloats, "real", "float real = $i;", "(int)real"},
    {kVectors, "vec", "uint4 vec = (uint4)(x0, $k, $i, 7);", "vec.x + 3 * vec.y + 5 * vec.z + 7 * vec.w"},
    {kArrays, "array", "uint array[5] = {x0, $k, $i};",
     "array[0] + 3 * array[1] + 5 * array[2] + 7 * array[3] + 9 * array[4]"},
    {kArrays, "matrix", "ushort matrix[3][4] = {{1, 2}, {x0}, {3, 4, 5, $i}};", "matrix[x0 % 3][x1 % 4]"},
    {kStructs | kInKernel, "rec", "Record rec = {$i, x0, (uint2)(1, $k), {2, 3}};",
     "rec.tag + rec.word + 3 * rec.pair.x + 5 * rec.pair.y + 7 * rec.parts[x0 % 3]"},
    {kStructs, "saved", "Record saved = rec;", "saved.word"},
    {kPointers, "pointer", "uint* pointer = &x0;", "*pointer"},
};

constexpr const char* kPrelude = R"(#ifndef PRELUDE
#define PRELUDE
typedef struct {
uchar tag;
uint word;
uint2 pair;
short parts[3];
} Record;
constant uint table[7] = {3, 141, 59265, 0, 0x80000001, 358979, 0xffffffff};
#endif)";

class Generator {
 public:
  explicit Generator(uint64_t seed) : dice_(seed), kernel_{.name = fmt::format("fuzz_{}", seed)} {}

  Kernel generate() {
    base_.allowed = (dice_.bits() & kFeatures) | kVarying | kConverged;
    if (dice_.chance(30)) base_.allowed &= ~kBarriers;
    if (base_.has(kBarriers)) base_.allowed |= kLocalIds | kReadsShared;
    choose_launch();
    define_ids();

    kernel_.code.push_back(essential(kPrelude));
    for (int count = base_.has(kHelpers) ? dice_.between(1, 3) : 0; count > 0; --count) add_helper();
    add_kernel();
    return kernel_;
  }

 private:
  void choose_launch() {
    dimensions_ = dice_.pick({1, 1, 1, 2, 2, 3});
    do {
      local_[0] = dice_.pick({1, 2, 3, 4, 7, 8, 13, 16, 16, 24, 32, 32, 33, 64, 64, 67, 100, 128, 192, 256});
      for (int d = 1; d < dimensions_; ++d) local_[d] = dice_.pick({1, 1, 2, 3, 4, 5, 8, 16});
      for (int d = 0; d < dimensions_; ++d) global_[d] = local_[d] * dice_.between(1, d == 0 ? 9 : 3);
    } while (volume(local_) > kMaxGroupSize || volume(global_) > kMaxItems);

    is_guarded_ = !base_.has(kBarriers) && dice_.chance(60);
    const bool has_offset = !is_guarded_ && dice_.chance(30);
    active_ = global_;
    for (int d = 0; d < dimensions_; ++d) {
      if (is_guarded_) active_[d] = std::max(1, global_[d] - dice_.between(0, local_[d]));
      if (has_offset) offset_[d] = dice_.between(0, 70);
    }

    const auto used = [&](const Triple& size) { return std::vector<int>(size.begin(), size.begin() + dimensions_); };
    Launch& launch = kernel_.launch;
    launch.global = used(global_);
    if (base_.has(kLocalIds) || dice_.chance(60)) launch.local = used(local_);
    if (has_offset) launch.offset = used(offset_);
    launch.integers = {active_[0], active_[1], active_[2], dice_.between(0, global_[0]), dice_.between(0, 6)};
    launch.items = volume(active_);
    launch.aliases_outputs = dice_.chance(20);
    base_.group_size = volume(local_);
    base_.slot = dice_.pick({"{0} * items + {1}", "{0} * items + {1}", "{1} * 8 + {0}", "({0} + 1) * items - 1 - {1}"});
  }

  /// `weight` is how often expressions use it.
  void define(const Index& index, const std::string& value, int weight) {
    if (!value.empty()) ids_.push_back(declare(index.text, fmt::format("const int {} = {};", index.text, value)));
    base_.indices.insert(base_.indices.end(), weight, index);
  }

  void define_ids() {
    const std::vector<int>& integers = kernel_.launch.integers;
    for (int i = 0; i < 5; ++i) define({{"whdnm"[i]}, integers[i], integers[i], true}, "", i == 0 || i > 2 ? 1 : 0);
    std::array<std::string, 3> position;
    for (int d = 0; d < dimensions_; ++d) {
      const auto define_id = [&](char letter, const char* function, int low, int count, int weight) {
        define({{letter, "xyz"[d]}, low, low + count - 1, letter == 'b'}, fmt::format("{}({})", function, d), weight);
      };
      define_id('g', "get_global_id", offset_[d], global_[d], d == 0 ? 4 : 2);
      position[d] = fmt::format(fmt::runtime(offset_[d] == 0 ? "g{}" : "(g{} - {})"), "xyz"[d], offset_[d]);
      if (!base_.has(kLocalIds)) continue;
      define_id('l', "get_local_id", 0, local_[d], d == 0 ? 2 : 1);
      define_id('b', "get_group_id", 0, global_[d] / local_[d], 1);
    }

    constexpr const char* kItem[] = {"{0}", "{1} * w + {0}", "({2} * h + {1}) * w + {0}"};
    define({"item", 0, volume(global_) - 1},
           fmt::format(fmt::runtime(kItem[dimensions_ - 1]), position[0], position[1], position[2]), 1);
    const int items = volume(active_);
    define({"items", items, items, true}, dimensions_ == 1 && !is_guarded_ ? "get_global_size(0)" : "w * h * d", 1);
    define({"cells"}, "2 * items + items / 3", 0);
    if (!base_.has(kLocalIds)) return;
    constexpr const char* kLid[] = {"lx", "ly * get_local_size(0) + lx",
                                    "(lz * get_local_size(1) + ly) * get_local_size(0) + lx"};
    define({"lid", 0, base_.group_size - 1}, kLid[dimensions_ - 1], 1);
    define({"group_size", base_.group_size, base_.group_size, true},
           "get_local_size(0) * get_local_size(1) * get_local_size(2)", 1);
  }

  Block declare_variables(const Scope& scope) {
    Block block;
    for (const Variable& variable : kVariables) {
      if (scope.has(variable.needs))
        block.push_back(declare(variable.name, expand(dice_, scope, variable.declaration)));
    }
    return block;
  }

  /// Adds statements that make each variable show in `place`.
  static void add_digests(const Scope& scope, const std::string& place, Block& block) {
    for (const Variable& variable : kVariables) {
      if (scope.has(variable.needs)) block.push_back({fmt::format("{0} = {0} * 33 + {1};", place, variable.digest)});
    }
  }

  static void append(Block& block, const Block& more) { block.insert(block.end(), more.begin(), more.end()); }

  void add_helper() {
    Helper helper{fmt::format("{}_helper{}", kernel_.name, base_.helpers.size()),
                  base_.has(kBarriers) && dice_.chance(50)};
    Scope scope = base_.without(helper.has_barriers ? 0U : kBarriers | kReadsShared);
    scope.allowed |= kInHelper;
    scope.places = {"given"};
    scope.jumps = {{"return $v;", helper.has_barriers}};
    scope.nesting = 1;

    Statement function = declare(
        helper.name,
        fmt::format(
            "uint {}(uint* first, uint* second, global uint* own, uint given, {}{}global const uint* in, {}) {{",
            helper.name, scope.has(kStructs) ? "Record rec, " : "", helper.has_barriers ? "local uint* shared, " : "",
            kSizeParameters));
    function.body = ids_;
    append(function.body, declare_variables(scope));
    StatementMaker maker(dice_, dice_.between(2, 7));
    append(function.body, maker.make_body(scope));
    add_digests(scope, "given", function.body);
    function.close = "return given;\n}";
    kernel_.code.push_back(std::move(function));
    helper.trips = maker.most_trips();
    base_.helpers.push_back(helper);
  }

  Block kernel_body() {
    Scope scope = base_;
    scope.allowed |= kInKernel;
    scope.jumps = {{"out[$m] ^= x0 + x1;\nreturn;", scope.has(kBarriers)}};
    Block body = declare_variables(scope);
    if (scope.has(kBarriers)) {
      body.push_back(declare("shared",
                             "local uint shared[257];\nshared[lid] = in[item];\nif (lid == 0) shared[256] = 0;\n"
                             "barrier(CLK_LOCAL_MEM_FENCE);"));
    }
    append(body, StatementMaker(dice_, dice_.between(4, 30)).make_body(scope));
    add_digests(scope, "out[" + fmt::format(fmt::runtime(scope.slot), kSlotsPerItem - 1, "item") + "]", body);
    return body;
  }

  void add_kernel() {
    Statement function{fmt::format("kernel void {}(global const uint* in, global uint* out, global uint* also, "
                                   "global uint* grid, global uint* tally, {}) {{",
                                   kernel_.name, kSizeParameters),
                       ids_, "}", Role::Essential};
    // Beyond the guard, work-items would share their elements with others.
    constexpr const char* kInside[] = {"gx < w", "gx < w && gy < h", "gx < w && gy < h && gz < d"};
    constexpr const char* kOutside[] = {"gx >= w", "gx >= w || gy >= h", "gx >= w || gy >= h || gz >= d"};
    if (is_guarded_ && dice_.chance(50)) {
      function.body.push_back(
          {fmt::format("if ({}) {{", kInside[dimensions_ - 1]), kernel_body(), "}", Role::Essential});
    } else {
      if (is_guarded_) function.body.push_back(essential(fmt::format("if ({}) return;", kOutside[dimensions_ - 1])));
      append(function.body, kernel_body());
    }
    kernel_.code.push_back(std::move(function));
  }

  Dice dice_;
  Kernel kernel_;
  Scope base_;  // of every function
  Block ids_;
  int dimensions_ = 1;
  Triple local_{1, 1, 1};
  Triple global_{1, 1, 1};
  Triple active_{};
  Triple offset_{};
  bool is_guarded_ = false;
};

}  // namespace

Kernel generate(uint64_t seed) { return Generator(seed).generate(); }

}  // namespace kernport::harness::fuzz
