// Each pass, before and after.
#include "translator/ir/validate.h"
#include "translator/passes/branches_to_selects.h"
#include "translator/passes/contract.h"
#include "translator/passes/counted_loops.h"
#include "translator/passes/inline_calls.h"
#include "translator/passes/keep_in_registers.h"
#include "translator/passes/propagate.h"
#include "translator/passes/remove_jumps.h"
#include "translator/passes/rename_registers.h"
#include "translator/passes/simplify.h"
#include "translator/passes/split_aggregates.h"
#include "translator/passes/split_vectors.h"
#include "translator/testing.h"

namespace kernport {
namespace {

using ir::Function;
using ir::Module;
using testing::HasSubstr;
using testing::Not;
using Pass = std::function<void(Module&, Function&)>;

std::string after(const std::vector<Pass>& passes, const std::string& body, const std::string& before = "") {
  Module module = read_body(body, before);
  Function& kernel = *module.find_kernel("k");
  for (const Pass& pass : passes) {
    pass(module, kernel);
    simplify(kernel.body);
    validate(kernel, "the pass under test");
  }
  return body_of(kernel);
}

const Pass kNothing = [](Module&, Function&) {};
const Pass kInline = [](Module& module, Function& kernel) {
  inline_calls(module, kernel, [](const Function&) { return true; });
};

TEST(Simplify, FoldsIntegersAsTheyWrap) {
  EXPECT_EQ(after({kNothing}, "a[0] = 2147483647 + 1; a[1] = (uchar)300 * n; a[2] = n / 0;"),
            "a[0] = -2147483648; a[1] = 44 * n; a[2] = n / 0;");
}

TEST(Simplify, KeepsWhatANanWouldChange) {
  EXPECT_EQ(after({kNothing}, "float x = n; a[0] = !(x < 1); a[1] = !(n < 1);"),
            "float x = (float)n; a[0] = (int)!(x < 1.0); a[1] = (int)(n >= 1);");
}

TEST(Simplify, ReadsConstantTables) {
  EXPECT_EQ(after({kNothing}, "a[0] = t[1][0] + t[0][1]; a[1] = t[n][0];", "constant int t[2][2] = {{1}, {3, 4}};"),
            "a[0] = 3; a[1] = t[n][0];");
}

TEST(Contract, FusesWithinAnExpressionOnly) {
  const Pass pass = [](Module&, Function& kernel) { contract(kernel); };
  EXPECT_THAT(after({pass}, "float x = n, p = x * x; a[0] = 1 - x * x; a[1] = p + x;"),
              HasSubstr("a[0] = (int)mad(-x, x, 1.0); a[1] = (int)(p + x);"));
  EXPECT_THAT(after({pass}, "float x = n; a[0] = 1 - x * x;", "#pragma OPENCL FP_CONTRACT OFF\n"),
              Not(HasSubstr("mad")));
}

TEST(SplitVectors, ReadsBeforeItOverwrites) {
  EXPECT_EQ(after({split_vectors}, "int2 v = n; v += v; v = v.yx;"),
            "int2 v = int2{n, n}; v.s0 = v.s0 + v.s0; v.s1 = v.s1 + v.s1; "
            "int component = v.s1; int component.2 = v.s0; v.s0 = component; v.s1 = component.2;");
}

TEST(SplitVectors, LeavesAGuardedLoadUnderItsGuard) {
  EXPECT_EQ(after({split_vectors}, "int2 v = n ? (int2)a[m] : (int2)0;"),
            "bool scalar = n != 0; int2 v = int2{scalar ? a[m] : 0, scalar ? a[m] : 0};");
}

TEST(RemoveJumps, TurnsAnEarlyReturnIntoABranch) {
  EXPECT_EQ(after({kInline, remove_jumps, rename_registers}, "if (n > m) return; a[0] = 1;"),
            "if (n <= m) { a[0] = 1; }");
}

TEST(RemoveJumps, LeavesLoopsByAFlag) {
  EXPECT_EQ(after({kInline, remove_jumps}, "while (n) if (a[n]) return; b[0] = 1;"),
            "bool has_left = false; while (n != 0) { if (a[n] != 0) { has_left = true; break; } } if (!has_left) { "
            "b[0] = 1; }");
}

TEST(RemoveJumps, LetsCasesFallThrough) {
  EXPECT_EQ(after({remove_jumps}, "switch (n) { case 1: a[0] = 1; case 2: a[1] = 2; break; default: a[2] = 3; }"),
            "int selector = n; if ((selector == 1) || (selector == 2)) { if (selector == 1) { a[0] = 1; } a[1] = 2; } "
            "if ((selector != 1) && (selector != 2)) { a[2] = 3; }");
}

TEST(RenameRegisters, SeparatesTheLivesOfASharedCounter) {
  EXPECT_EQ(after({rename_registers},
                  "int i, unused = n; for (i = 0; i < n; ++i) a[i] = 0; if (m) for (i = m; i < n; ++i) b[i] = 0;"),
            "int i = 0; while (i < n) { a[i] = 0; } step { i = i + 1; } "
            "if (m != 0) { int i.2 = m; while (i.2 < n) { b[i.2] = 0; } step { i.2 = i.2 + 1; } }");
}

TEST(BranchesToSelects, ConvertsOnlyWhatReadsNoMemory) {
  const Pass pass = [](Module&, Function& kernel) { branches_to_selects(kernel); };
  EXPECT_EQ(after({pass}, "if (n < 0) n = 0; if (m < 0) m = a[0];"), "n = (n < 0) ? 0 : n; if (m < 0) { m = a[0]; }");
}

TEST(SplitAggregates, FreesARecordThatAHelperTookTheAddressOf) {
  const Pass drop = [](Module&, Function& kernel) { drop_unread(kernel); };
  EXPECT_EQ(after({kInline, split_copies, rename_registers, propagate, drop, split_aggregates, rename_registers},
                  "Pair p = {n, m}; twice(&p.y); a[0] = p.x + p.y;",
                  "typedef struct { int x, y; } Pair; void twice(int* v) { *v *= 2; }"),
            "int p_x = n; int p_y = m; int p_y.2 = p_y * 2; a[0] = p_x + p_y.2;");
}

TEST(SplitAggregates, LeavesUnevenOverlapsInMemory) {
  EXPECT_THAT(after({split_copies, split_aggregates}, "union { int i; char c[4]; } u; u.i = n; a[0] = u.c[1];"),
              HasSubstr("u.c[1]"));
}

TEST(Unroll, MakesTheIndicesOfPrivateArraysConstant) {
  EXPECT_THAT(after({kNothing, unroll_for_private_arrays}, "int t[2]; for (int i = 0; i < 2; ++i) t[i] = a[i];"),
              HasSubstr("t[0] = a[0]; t[1] = a[1];"));
}

TEST(KeepInRegisters, HoistsALoadOnlyIfNoTripCanChangeOrSkipIt) {
  const Pass pass = [](Module& module, Function& kernel) { keep_in_registers(module, kernel, true); };
  EXPECT_THAT(after({pass}, "for (int i = 0; i < n; ++i) a[i] = b[m];"), HasSubstr("a[i] = b_held;"));
  EXPECT_THAT(after({pass}, "for (int i = 0; i < n; ++i) a[i] = a[m];"), Not(HasSubstr("held")));
  EXPECT_THAT(after({pass}, "for (int i = 0; i < n; ++i) a[i] = i ? b[m] : 0;"), Not(HasSubstr("held")));
  EXPECT_THAT(after({pass}, "for (int i = 0; i < n; ++i) { a[i] = b[m]; if (i) b[m] = i; }"), Not(HasSubstr("held")));
}

TEST(KeepInRegisters, NeedsBuffersThatDoNotOverlap) {
  const auto pass = [](bool disjoint) {
    return [disjoint](Module& module, Function& kernel) {
      EXPECT_EQ(keep_in_registers(module, kernel, disjoint), disjoint);
    };
  };
  const std::string sum = "for (int i = 0; i < n; ++i) a[m] += b[i];";
  EXPECT_EQ(after({pass(true)}, sum),
            "int i = 0; if (i < n) { int a_held = a[m]; while (i < n) { a_held = a_held + b[i]; } step { i = i + 1; } "
            "a[m] = a_held; }");
  EXPECT_THAT(after({pass(false)}, sum), Not(HasSubstr("held")));
}

}  // namespace
}  // namespace kernport
