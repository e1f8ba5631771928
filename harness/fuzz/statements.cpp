#include "harness/fuzz/statements.h"

#include <fmt/format.h>

#include "harness/fuzz/expressions.h"
#include "harness/fuzz/indices.h"

namespace kernport::harness::fuzz {
namespace {

using Role = Statement::Role;

constexpr int kMaxNesting = 5;
constexpr int kMaxTrips = 60;  // beyond which no loop or call is added
constexpr int kLoopTrips = 6;
constexpr unsigned kCanSynchronize = kBarriers | kConverged;

constexpr Rule<const char*> kSimpleStatements[] = {
    {8, 0, "$x = $v;"},
    {8, 0, "$x += $v;"},
    {6, 0, "$x $o= $v;"},
    {1, 0, "$x++;"},
    {2, 0, "x0 = x0 * 31 + $v;"},
    {3, kConverged, "u0 += $u;"},
    {2, kConverged, "u1 = $u;"},
    {1, 0, "x1 = ($c) && (x0++ & 1) ? x2-- : (x2 ^= $v);"},
    {1, 0, "{\nconst uint divisor = $v % 3;\nif (divisor) $x += $v / divisor;\n}"},
    {1, 0, "{\nconst int far = $c ? $l : 1 << 30;\nif (far < 4096) $x ^= in[far];\n}"},
    {2, kNarrow, "tiny $o= $v;"},
    {2, kNarrow, "little = little / 2 + $v;"},
    {3, kWide, "big = big * 0x100000001b3UL $o $v;"},
    {3, kFloats, "real = clamp($f + $f, -65536.0f, 65536.0f);"},
    {3, kVectors, "vec $o= $w;"},
    {1, kVectors, "vec.$z = $w;"},
    {2, kVectors, "vec.$y += ($w).$y;"},
    {1, kVectors, "vec.w = $v;"},
    {2, kArrays, "matrix[$v % 3][(uint)$i % 4] $o= $v;"},
    {1, kStructs, "rec.tag += $v;"},
    {1, kStructs, "rec.parts[$v % 3] = $v;"},
    {1, kStructs, "rec.pair = rec.pair.yx + $v;"},
    {1, kStructs, "saved = rec;"},
    {1, kStructs, "rec = $c ? saved : rec;"},
    {2, kPointers, "pointer = $c ? &x1 : &x2;"},
    {1, kPointers | kArrays, "pointer = array + $v % 5;"},
    {1, kPointers | kStructs, "pointer = &rec.word;"},
    // Each operation has tallies of its own, so that the order does not matter.
    {2, kAtomics | kInKernel, "atomic_add(&tally[(uint)$i % 8], $v);"},
    {1, kAtomics | kInKernel, "atomic_inc(tally);"},
    {1, kAtomics | kInKernel, "atomic_xor(&tally[8 + $v % 8], $v);"},
    {1, kAtomics | kInKernel, "atomic_max(&tally[16 + $u % 8], $v);"},
    {6, kAtomics | kWritesShared, "atomic_add(&shared[256], $v);"},
    {2, kCanSynchronize, "barrier(CLK_LOCAL_MEM_FENCE);"},
    {3, kCanSynchronize | kInKernel, "barrier(CLK_GLOBAL_MEM_FENCE);\nx1 += out[$n];\nbarrier(CLK_GLOBAL_MEM_FENCE);"},
    {3, kCanSynchronize,
     "for (int gap = 128; gap > 0; gap >>= 1) {\nbarrier(CLK_LOCAL_MEM_FENCE);\n"
     "if (lid < gap && lid + gap < group_size) shared[lid] $o= shared[lid + gap];\n}\nbarrier(CLK_LOCAL_MEM_FENCE);"},
};

/// {0} is the counter, which is from 0 to kLoopTrips in the body, and {1} a limit in the same range.
/// No `continue` in the body may skip the test that ends the loop.
struct LoopForm {
  const char* open;
  const char* close;
};

constexpr LoopForm kLoopForms[] = {
    {"for (int {0} = 0; {0} < {1}; {0}++) {{", "}}"},
    {"for (int {0} = 0; {0} < {1}; {0}++) {{", "}}"},
    {"for (int {0} = {1}; {0} <= 6; {0} += 2) {{", "}}"},
    {"for (int {0} = {1}; {0} > 0; {0}--) {{", "}}"},
    {"for (int {0} = 4; {0} > 0; {0} >>= 1) {{", "}}"},
    {"{{\nint {0};\nfor ({0} = 0; {0} < {1}; {0}++) {{", "}}\nx2 += {0};\n}}"},
    {"{{\nint {0} = 5;\nwhile (($c) && {0}-- > 0) {{", "}}\nx1 ^= {0};\n}}"},
    {"{{\nint {0} = 0;\ndo {{", "}} while (++{0} < {1});\n}}"},
    {"for (int {0} = 0;; {0}++) {{\nif ({0} > {1}) break;", "}}"},
};

/// The scope in a branch on a condition from `test`.
Scope under(const Scope& scope, const Scope& test) { return scope.without(test.has(kVarying) ? kConverged : 0U); }

}  // namespace

Block StatementMaker::make_body(const Scope& scope) {
  Block body;
  while (budget_ > 0) body.push_back(statement(scope));
  return body;
}

Block StatementMaker::block(Scope scope) {
  ++scope.nesting;
  most_trips_ = std::max(most_trips_, scope.trips);
  Block body;
  for (int count = dice_.between(1, 3); count > 0; --count) body.push_back(statement(scope));
  return body;
}

Statement StatementMaker::statement(const Scope& scope) {
  using Maker = Statement (StatementMaker::*)(const Scope&);
  static constexpr Rule<Maker> kMakers[] = {
      {22, 0, &StatementMaker::simple},
      {10, 0, &StatementMaker::branch},
      {8, 0, &StatementMaker::jump},
      {10, 0, &StatementMaker::loop},
      {2, 0, &StatementMaker::temporary},
      {2, kInKernel, &StatementMaker::accumulation},
      {3, kInKernel | kGridLoops, &StatementMaker::grid_loop},
      {3, kSwitches, &StatementMaker::selection},
      {3, kGotos, &StatementMaker::labelled},
      {6, kHelpers, &StatementMaker::call},
      {10, kCanSynchronize, &StatementMaker::shared_phase},
  };
  if (--budget_ < 0 || scope.nesting >= kMaxNesting || scope.trips > kMaxTrips) return simple(scope);
  return (this->*choose(dice_, scope, kMakers))(scope);
}

Statement StatementMaker::simple(const Scope& scope) {
  return {expand(dice_, scope, choose(dice_, scope, kSimpleStatements))};
}

Statement StatementMaker::call(const Scope& scope) {
  if (scope.helpers.empty()) return simple(scope);
  const Helper helper = dice_.pick(scope.helpers);
  if (helper.has_barriers && !scope.has(kCanSynchronize)) return simple(scope);
  if (scope.trips * helper.trips > kMaxTrips * kLoopTrips) return simple(scope);
  most_trips_ = std::max(most_trips_, scope.trips * helper.trips);

  const char* first = dice_.pick({"&x0", "&x1", scope.has(kArrays) ? "&array[$v % 5]" : "&x2"});
  const char* second = dice_.pick({"&x1", "&x2", scope.has(kPointers) ? "pointer" : "&x0"});
  const std::string call = fmt::format("{}({}, {}, {}, $v, {}{}in, w, h, d, n, m)", helper.name, first, second,
                                       scope.has(kInKernel) ? "&out[$m]" : "own", scope.has(kStructs) ? "rec, " : "",
                                       helper.has_barriers ? "shared, " : "");
  const bool is_conditional = !helper.has_barriers && dice_.chance(30);
  return {expand(dice_, scope, is_conditional ? "if (($c) && (" + call + " & 1)) x1++;" : "x2 = " + call + ";")};
}

Scope StatementMaker::test_scope(const Scope& scope) {
  return scope.without(dice_.chance(scope.has(kCanSynchronize) ? 60 : 35) ? kVarying : 0U);
}

Statement StatementMaker::branch(const Scope& scope) {
  const Scope test = test_scope(scope);
  Statement made{expand(dice_, test, "if ($c) {"), block(under(scope, test)), "}", Role::Unwrappable};
  if (dice_.chance(40)) {
    made.role = Role::Removable;
    made.body.push_back({"} else {", block(under(scope, test))});
  }
  return made;
}

Statement StatementMaker::jump(const Scope& scope) {
  std::vector<Jump> possible;
  for (const Jump& jump : scope.jumps) {
    if (!jump.needs_whole_group || scope.has(kConverged)) possible.push_back(jump);
  }
  if (possible.empty()) return simple(scope);
  const Jump jump = dice_.pick(possible);
  // Most work-items should stay, or little of the kernel would run.
  const bool returns = jump.text.find("return") != std::string::npos;
  const Scope test = jump.needs_whole_group || dice_.chance(20) ? scope.without(kVarying) : scope;
  Statement made{expand(dice_, test, returns ? "if (($c) && $v % 3 == 0) {" : "if ($c) {"), {}, "}"};
  if (dice_.chance(40)) made.body.push_back(simple(under(scope, test)));
  made.body.push_back({expand(dice_, scope, jump.text)});
  return made;
}

Scope StatementMaker::jump_scope(const Scope& scope, const Scope& test, const std::vector<std::string>& jumps) {
  Scope inner = under(scope, test);
  if (dice_.chance(scope.has(kBarriers) ? 25 : 60)) inner = inner.without(kConverged);
  for (const std::string& text : jumps) {
    std::erase_if(inner.jumps, [&](const Jump& outer) { return outer.text == text; });
    inner.jumps.push_back({text, inner.has(kConverged)});
  }
  return inner;
}

Block StatementMaker::loop_body(const Scope& scope, const Scope& test, const Index& counter, int trips) {
  Scope inner = jump_scope(scope, test, {"break;", "continue;"});
  inner.trips *= trips;
  inner.indices.insert(inner.indices.end(), 3, counter);
  return block(inner);
}

Statement StatementMaker::loop(const Scope& scope) {
  const Scope test = test_scope(scope);
  const bool is_uniform = !test.has(kVarying);
  const std::string counter = new_name("i");
  if (dice_.chance(25)) {
    const Index from = make_index(dice_, test);
    const Index to = make_index(dice_, test);
    const int step = std::max(1, (to.high - from.low + kLoopTrips - 1) / kLoopTrips);
    return {fmt::format("for (int {0} = {1}; {0} < {2}; {0} += {3}) {{", counter, from.text, to.text, step),
            loop_body(scope, test, {counter, from.low, std::max(from.low, to.high), is_uniform}, kLoopTrips), "}"};
  }

  // The limit is read once: the body may change what it was computed from.
  const std::string limit = new_name("limit");
  const char* value = dice_.pick({"m", "m", "3", "(int)($v % 5)", "clamp($i, 0, 6)", "(int)((uint)$i % 4)"});
  const LoopForm form = dice_.pick(kLoopForms);
  const auto fill = [&](const char* text) {
    return expand(dice_, test, fmt::format(fmt::runtime(text), counter, limit));
  };
  Statement made{expand(dice_, test, fmt::format("{{\nconst int {} = {};\n", limit, value))};
  made.open += fill(form.open);
  made.close = fill(form.close) + "\n}";
  made.body = loop_body(scope, test, {counter, 0, kLoopTrips, is_uniform}, kLoopTrips);
  return made;
}

Statement StatementMaker::accumulation(const Scope& scope) {
  const std::string counter = new_name("i");
  Scope inner = scope;
  inner.indices.insert(inner.indices.end(), 6, {counter, 0, kLoopTrips, true});
  Statement made{fmt::format("for (int {0} = 0; {0} < m; {0}++) {{", counter), {}, "}"};
  const std::string sum = expand(dice_, scope, "out[$m] += ");
  made.body.push_back({sum + expand(dice_, inner, "in[$l] * $v;")});
  if (dice_.chance(50)) made.body.push_back(simple(inner));
  return made;
}

Statement StatementMaker::grid_loop(const Scope& scope) {
  const std::string cell = new_name("cell");
  const Index& items = *std::ranges::find(scope.indices, "items", &Index::text);
  Scope inner = scope;
  inner.places.push_back("grid[" + cell + "]");
  Statement made{fmt::format("for (int {0} = item; {0} < cells; {0} += items) {{", cell), {}, "}"};
  made.body = loop_body(inner, scope, {cell, 0, kCellsPerItem * items.high}, kCellsPerItem);
  made.body.push_back({expand(dice_, scope, inner.places.back() + " += $v;")});
  return made;
}

Statement StatementMaker::selection(const Scope& scope) {
  const Scope test = test_scope(scope);
  Statement made{expand(dice_, test, dice_.pick({"switch ($v % 5) {", "switch ($i & 3) {"})), {}, "}"};
  const Scope inner = jump_scope(scope, test, {"break;"});
  const int cases = dice_.between(2, 4);
  const int start = dice_.between(0, 4);
  const int fallback = dice_.between(0, cases);
  for (int i = 0; i < cases; ++i) {
    Statement one{i == fallback ? "default: {" : fmt::format("case {}: {{", (start + 2 * i) % 5), block(inner), "}"};
    if (dice_.chance(60)) one.body.push_back({"break;"});
    made.body.push_back(std::move(one));
  }
  return made;
}

Statement StatementMaker::labelled(const Scope& scope) {
  const std::string label = new_name("skip");
  const Scope inner = jump_scope(scope, scope.without(kVarying), {"goto " + label + ";"});
  Statement made{"{", block(inner), "}\n" + label + ":;"};
  made.body.insert(made.body.end() - 1, jump(inner));
  return made;
}

Statement StatementMaker::temporary(const Scope& scope) {
  const std::string name = new_name("t");
  Scope inner = scope;
  if (dice_.chance(50)) {
    inner.places.push_back(name);
    return {expand(dice_, scope, "{\nuint " + name + " = $v;"), block(inner), "}"};
  }
  const Index index = make_index(dice_, scope);
  inner.indices.insert(inner.indices.end(), 4, {name, index.low, index.high, index.is_uniform});
  return {fmt::format("{{\nconst int {} = {};", name, index.text), block(inner), "}"};
}

Statement StatementMaker::shared_phase(const Scope& scope) {
  Scope inner = scope.without(kReadsShared | kBarriers);
  inner.allowed |= kWritesShared;
  inner.jumps.clear();
  Statement made{"barrier(CLK_LOCAL_MEM_FENCE);", block(inner), "barrier(CLK_LOCAL_MEM_FENCE);"};
  made.body.push_back({expand(dice_, inner, "shared[lid] $o= $v;")});
  return made;
}

}  // namespace kernport::harness::fuzz
