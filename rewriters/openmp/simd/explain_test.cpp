// What the SIMD lowering makes of the patterns that speed depends on, as it explains itself.
#include <filesystem>
#include <fstream>
#include <sstream>

#include "rewriters/openmp/rewriter.h"
#include "translator/testing.h"

namespace kernport::openmp {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string explain(ir::Module module) {
  return write_library(std::move(module), {.stem = "k", .local_size = std::array<size_t, 3>{64, 1, 1}}).explanation;
}

/// `i` and `j` are the global ids. The body is on line 3.
std::string explain(const std::string& body) {
  return explain(read_body("int i = get_global_id(0), j = get_global_id(1);\n" + body));
}

auto has_no_gather() {
  return AllOf(HasSubstr("SIMD"), Not(HasSubstr("gather:")), Not(HasSubstr("scatter:")), Not(HasSubstr("serial")));
}

TEST(Explain, GivesTheLineAndKindOfEachAccess) {
  EXPECT_THAT(explain("a[i] = b[b[i]] + b[n];"),
              AllOf(HasSubstr("k.cl:3:1: vectorised: store to 'a': contiguous"),
                    HasSubstr("k.cl:3:1: gather: load from 'b'"), HasSubstr("k.cl:3:1: uniform: load from 'b'")));
}

TEST(Explain, SaysWhyAKernelIsSerial) {
  EXPECT_THAT(explain("again: if (--a[i]) goto again;"), HasSubstr("k.cl:3:20: serial code: this jump goes backwards"));
  EXPECT_THAT(explain("while (atomic_xchg(a, 1)) {}"), HasSubstr("k.cl:3:1: serial code: this loop may wait"));
}

TEST(Explain, ARetryIsNoWait) {
  EXPECT_THAT(explain("int old; do old = a[0]; while (atomic_cmpxchg(a, old, old * i) != old);"),
              AllOf(HasSubstr("SIMD"), HasSubstr("it retries a write")));
}

TEST(Explain, ACounterIsUniformAmongTheLanesThatUseIt) {
  EXPECT_THAT(explain("int k; if (a[i]) for (k = 0; k < n; ++k) a[i] ^= b[k];"), HasSubstr("uniform: load from 'b'"));
  EXPECT_THAT(explain("int k = 0; while (k < n && b[i + k] != 0) ++k; a[i] = k;"), has_no_gather());
}

TEST(Explain, CommonIndicesAreContiguous) {
  for (const char* index : {"clamp(i + m, 0, n - 1)", "i == 0 ? i : i - 1", "i % n + i / n * m", "i ^ n",
                            "(size_t)(i + m) + n", "(uint)i - 1"}) {
    EXPECT_THAT(explain("a[i] = b[" + std::string(index) + "];"), has_no_gather()) << index;
  }
  EXPECT_THAT(explain("for (int k = i; k < n; k += get_global_size(0)) a[k] = b[k];"), has_no_gather());
}

TEST(Explain, LanesFollowTheContiguousDimension) {
  EXPECT_THAT(explain("a[i * n + j] = b[i * n + j];"), HasSubstr("lanes along dimension 1"));
}

TEST(Explain, NeighboursAndRowsAreTransposed) {
  EXPECT_THAT(explain("vstore8(vload8(i * n, b), i, a);"), AllOf(has_no_gather(), HasSubstr("8 neighbouring values")));
  EXPECT_THAT(explain("for (int k = 0; k < n; ++k) a[i] += b[i * n + k];"),
              AllOf(has_no_gather(), HasSubstr("16 neighbouring values")));
}

TEST(Explain, OnlyAnInnermostLoopIsLeftToSingleLanes) {
  EXPECT_THAT(explain("for (int k = a[i]; k < n; ++k) b[i * n + k] = a[k];"),
              HasSubstr("each lane runs this loop by itself"));
  EXPECT_THAT(explain("for (int k = i; k < n; ++k) for (int l = 0; l < m; ++l) a[i * n + k] += b[l * n + k];"),
              Not(HasSubstr("serial")));
}

TEST(Explain, AtomicsOnOneAddressAreCombined) {
  EXPECT_THAT(explain("if (b[i]) atomic_inc(a);"), HasSubstr("combined into one"));
}

TEST(Explain, TheSuitesStayVectorised) {
  const std::filesystem::path suites = KERNPORT_TEST_SOURCE_DIR "/suites";
  size_t checked = 0;
  for (const char* folder :
       {"speed", "dense", "stencil", "image", "neural", "reduction", "scan", "signal", "sort", "sparse"}) {
    for (const auto& entry : std::filesystem::directory_iterator(suites / folder)) {
      if (entry.path().extension() != ".cl") continue;
      std::ostringstream text;
      text << std::ifstream(entry.path()).rdbuf();
      const std::string explanation = explain(read_source(text.str(), {"-I", suites / folder}));
      EXPECT_THAT(explanation, Not(HasSubstr("one work-item at a time"))) << entry.path();
      const bool is_regular = folder == std::string("speed") && entry.path().stem() != "histogram";
      if (is_regular) EXPECT_THAT(explanation, has_no_gather()) << entry.path();
      ++checked;
    }
  }
  EXPECT_GE(checked, 60);
}

}  // namespace
}  // namespace kernport::openmp
