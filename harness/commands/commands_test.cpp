// Runs the `kernport` program as its users do. PoCL stands for the drivers from outside.
#include <gmock/gmock.h>

#include <csignal>

#include "harness/cases/case.h"
#include "harness/results/results.h"
#include "harness/support/process.h"

namespace kernport::harness {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kKernport = KERNPORT_TEST_BUILD_DIR "/bin/kernport";

class Commands : public testing::Test {
 protected:
  Command command(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), kKernport);
    return {arguments, {{"OCL_ICD_VENDORS", ""}}, folder_};
  }

  /// Returns the exit status, and leaves what was printed in `printed_`.
  int kernport(const std::vector<std::string>& arguments) {
    Process process(command(arguments));
    const int status = process.wait(Seconds(500)).value().status;
    printed_ = process.output() + process.errors();
    return status;
  }

  void write(const std::string& name, const std::string& text) const { write_file(folder_ / name, text); }

  /// A case whose kernel should turn each element of `x`, which is `i`, into `i + 1`.
  void add_case(const std::string& name, const std::string& body, const std::string& members = "") const {
    write(name + ".cl", "kernel void k(global int* x) { const int i = get_global_id(0);\n" + body + "\n}\n");
    write(name + ".case.json", R"({"version": 1, "source": ")" + name + R"(.cl", )" + members + R"(
      "buffers": {"x": {"type": "int", "count": 32, "formula": "i"}},
      "launches": [{"kernel": "k", "global": [32], "args": ["x"]}],
      "expect": {"x": {"formula": "i + 1"}}})");
  }

  ResultFile results() const { return read_results(folder_ / "out.json"); }

  std::vector<std::string> outcomes() const {
    std::vector<std::string> lines;
    for (const Result& result : results().results)
      lines.push_back(result.name + " " + std::string(name_of(result.outcome)));
    return lines;
  }

  static constexpr const char* kRight = "x[i] += 1;";
  static constexpr const char* kWrong = "x[i] += i == 7 ? 2 : 1;";
  static constexpr const char* kHanging = "while (((volatile global int*)x)[0] == 0) {}";

  TemporaryFolder temporary_;
  Path folder_ = temporary_.path() / "my suité";
  std::string printed_;
};

TEST_F(Commands, RunPrintsWhatAKernelWroteOnEveryKindOfBackEnd) {
  write("factor.h", "#define FACTOR 2\n");
  write("k.cl", R"(#include "factor.h"
    kernel void k(global int* out, global const int* in, int2 add, local int* spare) {
      const int i = get_global_id(0);
      spare[get_local_id(0)] = in[i] * FACTOR;
      out[i] = spare[get_local_id(0)] + add.y + EXTRA;
    })");
  for (const char* backend : {"kernport", "kernport-serial", "kernport-gcc", "kernport-clang", "pocl"}) {
    EXPECT_EQ(kernport({"run", "k.cl", "-g", "4", "-l", "2", "int[5]", "int[4]=i*i", "int2:0,10", "local:8",
                        "-DEXTRA=100", "-b", backend, "-o", "saved"}),
              0);
    EXPECT_EQ(printed_, "arg1 int[5]: 110 112 118 128 _\n") << backend;
  }
  kernport({"run", "k.cl", "-g", "2", "int[2]", "saved/arg1.npy", "int2:0,0", "local:8", "-DEXTRA=0"});
  EXPECT_EQ(printed_, "arg1 int[2]: 220 224\n");
  EXPECT_EQ(kernport({"run", "k.cl", "-g", "2", "int[2]", "-DEXTRA=0"}), 1);
  EXPECT_THAT(printed_, HasSubstr("k takes 4 arguments, not 1"));
}

TEST_F(Commands, TestTellsTheOutcomesApart) {
  add_case("broken", "x[i] = y;");
  add_case("crashing", "x[i + (1L << 58)] = 1;");
  add_case("mistaken", kRight, R"("colour": 1,)");
  add_case("needy", kRight, R"("requires": ["cl_no_such_extension"],)");
  add_case("right", kRight);
  add_case("wrong", kWrong);
  for (const char* backend : {"kernport", "pocl"}) {
    EXPECT_EQ(kernport({"test", "-b", backend, "-o", "out.json", "--junit", "junit.xml"}), 1);
    EXPECT_THAT(outcomes(), ElementsAre("broken build-error", "crashing crash", "mistaken case-error",
                                        "needy unsupported", "right pass", "wrong wrong"));
    EXPECT_THAT(printed_, HasSubstr("x[7] is 9, expected 8"));
    EXPECT_THAT(printed_, HasSubstr("broken.cl:2:"));
    EXPECT_THAT(read_text(folder_ / "junit.xml"), HasSubstr(R"(tests="6" failures="1" errors="3" skipped="1")"));
    EXPECT_THAT(read_text(folder_ / "out.json"), Not(HasSubstr(temporary_.path().string())));
  }
  EXPECT_EQ(kernport({"test", "-b", "kernport", "-f", "right,needy"}), 0);
}

TEST_F(Commands, AHangingKernelTimesOut) {
  add_case("hanging", kHanging);
  EXPECT_EQ(kernport({"test", "-b", "kernport", "--timeout", "5", "-o", "out.json"}), 1);
  EXPECT_THAT(outcomes(), ElementsAre("hanging timeout"));
}

TEST_F(Commands, AnInvalidAccessIsWrongOnOclgrind) {
  add_case("right", kRight);
  add_case("stray", "x[i] += 1; x[32] = 0;");
  kernport({"test", "-b", "oclgrind", "-o", "out.json"});
  EXPECT_THAT(outcomes(), ElementsAre("right pass", "stray wrong"));
  EXPECT_THAT(printed_, HasSubstr("Invalid write of size 4"));
}

TEST_F(Commands, AGroupBeyondADevicesLimitIsUnsupported) {
  write("k.cl", "kernel void k(global int* x) { x[0] = 1; }");
  for (const char* backend : {"kernport", "kernport-gcc"}) {
    EXPECT_EQ(kernport({"run", "k.cl", "-g", "1024,1024", "-l", "1024,1024", "int[1]", "-b", backend}), 1);
    EXPECT_THAT(printed_, HasSubstr("unsupported")) << backend;
  }
}

TEST_F(Commands, NothingPassesByNotRunning) {
  add_case("needy", kRight, R"("requires": ["cl_no_such_extension"],)");
  EXPECT_EQ(kernport({"test", "-b", "kernport"}), 1);
  add_case("right", kRight);
  EXPECT_EQ(kernport({"test", "-b", "kernport,absent"}), 1);
  EXPECT_THAT(printed_, HasSubstr("no back end matches 'absent'"));
  EXPECT_EQ(kernport({"test", "--driver", "mine=absent.icd"}), 1);
  EXPECT_THAT(printed_, HasSubstr("the driver 'mine' cannot be used"));
  EXPECT_EQ(kernport({"test", "-f", "absent"}), 1);
  write("empty.case.json", R"({"version": 1, "source": "right.cl", "launches": [{"kernel": "k", "global": [1]}]})");
  EXPECT_EQ(kernport({"test", "empty.case.json", "-b", "kernport"}), 1);
  EXPECT_THAT(printed_, HasSubstr("the case checks nothing"));
}

TEST_F(Commands, ExpectedValuesComeFromCOrFromAnOutsideBackEnd) {
  write("k.cl",
        "kernel void k(global int* out, global int* in, int add) { out[get_global_id(0)] = in[get_global_id(0)] + add; "
        "}");
  write("k.c", R"(void fill(int* in) { in[0] = 5, in[1] = 6; }
                  void add(int* out, const int* in, int add) { out[0] = in[0] + add, out[1] = in[1] + add; })");
  const auto add = [&](const std::string& name, int items, const std::string& reference) {
    write(name + ".case.json", R"({"version": 1, "source": "k.cl", "expect": {"out": {}},
      "buffers": {"out": {"type": "int", "count": 2}, "in": {"type": "int", "count": 2}},
      "setup": {"source": "k.c", "function": "fill", "args": ["in"]}, "reference": )" +
                                   reference + R"(,
      "launches": [{"kernel": "k", "args": ["out", "in", {"int": 3}], "global": [)" +
                                   std::to_string(items) + "]}]}");
  };
  const std::string function = R"({"source": "k.c", "function": "add", "args": ["out", "in", {"int": 3}]})";
  add("function", 2, function);
  add("idle", 2, R"({"source": "k.c", "function": "fill", "args": ["in"]})");
  add("itself", 2, R"({"backend": "kernport*"})");
  add("outside", 2, R"({"backend": "pocl"})");
  add("short", 1, function);
  kernport({"test", "-b", "kernport", "-o", "out.json"});
  EXPECT_THAT(outcomes(),
              ElementsAre("function pass", "idle case-error", "itself case-error", "outside pass", "short wrong"));
  EXPECT_THAT(printed_, HasSubstr("out[1] is -842150451 (poison), expected 9"));
}

TEST_F(Commands, AWholeProgramSeesOnlyItsBackEndsDriverAndEnvironment) {
  write(
      "p.case.json",
      R"({"version": 1, "stdout": "pocl.icd\nset\n", "program": ["sh", "-c", "ls \"$OCL_ICD_VENDORS\"; echo $MARK"]})");
  kernport({"test", "--driver", "mine=/etc/OpenCL/vendors/pocl.icd,MARK=set", "-b", "mine,pocl,kernport-gcc", "-o",
            "out.json"});
  EXPECT_THAT(outcomes(), ElementsAre("p pass", "p wrong", "p unsupported"));
}

TEST_F(Commands, BenchTimesOnlyRightResultsAndRestoresInputs) {
  // It would hang if a run began with the values that the one before left.
  add_case("right", "const int was = x[i]; while (was != i && ((volatile global int*)x)[i] == was) {} x[i] = was + 1;");
  add_case("wrong", kWrong);
  EXPECT_EQ(
      kernport({"bench", "-b", "kernport,pocl", "--rounds", "3", "--max-time", "1000", "--no-peaks", "-o", "out.json"}),
      1);
  EXPECT_THAT(printed_, HasSubstr("geometric mean of 1 of 2 cases"));
  for (const Result& result : results().results) EXPECT_EQ(result.samples.size(), result.name == "right" ? 3 : 0);

  EXPECT_EQ(kernport({"report", "out.json"}), 0);
  EXPECT_THAT(printed_, HasSubstr("report/report.html"));
  EXPECT_THAT(read_text(folder_ / "report/report.md"), HasSubstr("| pocl | 1 of 2 |"));
}

TEST_F(Commands, BenchMeasuresPeaks) {
  add_case("right", kRight);
  EXPECT_EQ(kernport({"bench", "-b", "kernport", "-o", "out.json"}), 0);
  EXPECT_GT(results().backends.at(0).peak_bytes_per_second, 0);
  EXPECT_GT(results().backends.at(0).peak_operations_per_second, 0);
}

TEST_F(Commands, ABaselineForgivesOnlyKnownFailures) {
  add_case("one", kRight);
  add_case("two", kWrong);
  EXPECT_EQ(kernport({"test", "-b", "kernport", "-o", "base.json"}), 1);
  EXPECT_EQ(kernport({"test", "-b", "kernport", "--baseline", "base.json"}), 0);
  add_case("one", kWrong);
  EXPECT_EQ(kernport({"test", "-b", "kernport", "--baseline", "base.json"}), 1);
  EXPECT_THAT(printed_, HasSubstr("regression: one on kernport: wrong, was pass"));
}

TEST_F(Commands, ShardsDivideTheCases) {
  for (const char* name : {"a", "b", "c"})
    write(name + std::string(kCaseSuffix), R"({"version": 1, "program": ["true"]})");
  kernport({"test", "-b", "kernport", "--shard", "1/2", "-o", "out.json"});
  EXPECT_THAT(outcomes(), ElementsAre("a pass", "c pass"));
  kernport({"test", "-b", "kernport", "--shard", "2/2", "-o", "out.json"});
  EXPECT_THAT(outcomes(), ElementsAre("b pass"));
  EXPECT_EQ(kernport({"test", "--shard", "0/2"}), 1);
  EXPECT_EQ(kernport({"test", "-b", "kernport", "-o", "a.case.json"}), 1);
  EXPECT_THAT(read_text(folder_ / "a.case.json"), HasSubstr("program"));
}

TEST_F(Commands, AnInterruptedRunKeepsWhatFinished) {
  add_case("first", kRight);
  add_case("second", kHanging);
  Process process(command({"test", "-b", "kernport", "-o", "out.json"}));
  while (!exists(folder_ / "out.json")) ASSERT_FALSE(process.wait(Seconds(0.05)));
  process.signal(SIGINT);
  EXPECT_EQ(process.wait(Seconds(60)).value().status, 1);
  EXPECT_THAT(outcomes(), ElementsAre("first pass"));
  EXPECT_FALSE(results().complete);
}

TEST_F(Commands, TuneNeverChoosesAWrongCandidate) {
  add_case("macro", "x[i] += STEP;",
           R"("parameters": {"step": 1}, "defines": {"STEP": "step"}, "tune": {"step": [0, 1]},)");
  add_case("shape", "x[i] += get_local_size(0) == 16;");
  EXPECT_EQ(kernport({"tune", "-b", "kernport", "--rounds", "1"}), 0);
  EXPECT_THAT(printed_, testing::ContainsRegex("\nkernport +step=1 .*step=0 \\(wrong\\)"));
  EXPECT_THAT(printed_, testing::ContainsRegex("\nkernport +local=16 .*local=32 \\(wrong\\)"));
  EXPECT_EQ(kernport({"tune", "-b", "kernport", "-f", "macro", "--try", "step=0"}), 1);
}

// The recorded program is `kernport test`, whose worker is an OpenCL program like any other.
TEST_F(Commands, RecordKeepsAFewLaunchesThatReplayWithoutTheOriginal) {
  write("app/types.h", "typedef float real;\ntypedef struct { real position; int hits; } Walker;\n");
  write("app/walk.cl", R"(#include "types.h"
    kernel void walk(global Walker* walkers, real stride, local int* spare, global int* unused) {
      spare[get_local_id(0)] = HITS;
      walkers[get_global_id(0)].position += stride;
      walkers[get_global_id(0)].hits += spare[get_local_id(0)];
    })");
  write("app/walk.case.json", R"({"version": 1, "source": "walk.cl", "defines": {"HITS": 2}, "stdout": "",
    "buffers": {"w": {"type": "char", "count": 65, "fill": 0}},
    "launches": [{"for": "t", "while": "t < 3000", "launches": [
      {"kernel": "walk", "global": [8], "local": [4], "args": ["w", {"float": 0.1}, {"local": 16}, null]}]}]})");
  ASSERT_EQ(kernport({"record", "-o", "cases", "--", kKernport, "test", "app", "-b", "pocl"}), 0) << printed_;
  remove_all(folder_ / "app");

  EXPECT_EQ(kernport({"test", "cases", "-b", "kernport", "-o", "out.json"}), 0);
  EXPECT_THAT(outcomes(), ElementsAre("walk-1 pass", "walk-1024 pass", "walk-2048 pass"));
  const Workload recorded = Case::read(folder_ / "cases/walk-1024.case.json").instantiate("");
  EXPECT_EQ(recorded.buffers.at(0).type.name, "Walker");

  std::string source = read_text(recorded.source);
  write_file(recorded.source, source.replace(source.find("= HITS"), 6, "= 3"));
  EXPECT_EQ(kernport({"test", "cases/walk-1024.case.json", "-b", "kernport"}), 1);
  EXPECT_THAT(printed_, HasSubstr("walkers[0].hits is 2049, expected 2048"));
}

}  // namespace
}  // namespace kernport::harness
