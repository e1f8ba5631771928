#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "harness/fuzz/campaign.h"
#include "harness/fuzz/generator.h"
#include "harness/fuzz/reducer.h"
#include "harness/fuzz/verdict.h"

namespace kernport::harness::fuzz {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

/// Computes nothing. Its outputs are zero, unless the source contains `trigger`; then it is wrong, or crashes.
class FakeBackend : public Backend {
 public:
  FakeBackend(const std::string& name, std::string trigger, Outcome fault)
      : Backend({.name = name, .is_kernport = name.starts_with("kernport")}),
        trigger_(std::move(trigger)),
        fault_(fault) {}

  std::unique_ptr<Session> open(const SessionContext& context) const override {
    launches += context.workload.launches.size();
    const std::string source = read_file(context.workload.source);
    for (const Buffer& buffer : context.workload.buffers) {
      const size_t start = source.find("void " + buffer.name.substr(0, buffer.name.rfind('_')) + "(");
      const size_t found = source.find(trigger_, start);
      if (found == std::string::npos || found > source.find("\n}", start)) continue;
      if (fault_ != Outcome::Wrong) throw Failure(fault_, "planted");
      context.outputs.data()[buffer.offset] = std::byte{1};
    }
    return std::make_unique<IdleSession>();
  }

  mutable size_t launches = 0;

 private:
  struct IdleSession : Session {
    double build() override { return 0; }
    double first_run() override { return 0; }
    double run_again(size_t) override { return 0; }
    std::string output() const override { return ""; }
    std::string log() const override { return ""; }
  };

  std::string trigger_;
  Outcome fault_;
};

std::shared_ptr<FakeBackend> fake(const std::string& name, const std::string& trigger = "no such text",
                                  Outcome fault = Outcome::Wrong) {
  return std::make_shared<FakeBackend>(name, trigger, fault);
}

class Fuzz : public testing::Test {
 protected:
  bool run(const Backends& backends, uint64_t count = 4, uint64_t seed = 1) {
    return run_campaign({.folder = folder_.path(), .first_seed = seed, .count = count}, backends);
  }
  std::string saved(const std::string& name) const { return read_file(folder_.path() / name); }

  TemporaryFolder folder_;
};

TEST_F(Fuzz, ASeedGivesOneKernel) {
  EXPECT_EQ(print(generate(7)), print(generate(7)));
  EXPECT_NE(generate(7).launch.integers, generate(8).launch.integers);
}

TEST_F(Fuzz, KernelsUseTheLanguage) {
  std::string all;
  for (int seed = 0; seed < 100; ++seed) all += print(generate(seed));
  for (const char* text : {"barrier(", "goto ", "switch (", "continue;", "return;", "do {", "Record rec,", "vec.",
                           "atomic_add(", "get_global_id(2)", "+= items", "clamp(", "_helper0(&"}) {
    EXPECT_NE(all.find(text), std::string::npos) << text;
  }
}

TEST_F(Fuzz, ReductionKeepsOnlyWhatFails) {
  const auto has_goto = [](const Kernel& kernel) { return print(kernel).find("goto ") != std::string::npos; };
  int seed = 0;
  while (!has_goto(generate(seed)) || print(generate(seed)).size() < 4000) ++seed;
  const std::string reduced = print(reduce(generate(seed), has_goto, 1000));
  EXPECT_THAT(reduced, HasSubstr("goto "));
  EXPECT_LT(reduced.size(), 1500U) << reduced;
}

TEST_F(Fuzz, ReductionStopsAtItsLimit) {
  int attempts = 0;
  const Kernel kept = reduce(generate(1), [&](const Kernel&) { return ++attempts < 0; }, 5);
  EXPECT_EQ(attempts, 5);
  EXPECT_EQ(print(kept), print(generate(1)));
}

TEST_F(Fuzz, AWrongResultIsSavedAndReduced) {
  EXPECT_FALSE(run({fake("kernport", "void fuzz_3("), fake("kernport-serial"), fake("other")}));
  EXPECT_THAT(saved("progress.json"),
              HasSubstr("fuzz_3: kernport: result 1; kernport-serial: result 2; other: result 2"));
  EXPECT_THAT(saved("progress.json"), Not(ContainsRegex("fuzz_[124]")));
  EXPECT_EQ(saved("fuzz_3.cl"), print(generate(3)));
  EXPECT_LT(saved("fuzz_3_reduced.cl").size(), saved("fuzz_3.cl").size() / 2);
  EXPECT_THAT(saved("fuzz_3_reduced.case.json"), HasSubstr(R"("backend": "other")"));
}

TEST_F(Fuzz, ACrashIsBlamedOnOneKernelOfItsBatch) {
  EXPECT_FALSE(run({fake("kernport", "void fuzz_2(", Outcome::Crash), fake("other")}));
  EXPECT_THAT(saved("progress.json"), HasSubstr("fuzz_2: kernport: crash (planted)"));
  EXPECT_THAT(saved("progress.json"), Not(ContainsRegex("fuzz_[134]")));
}

TEST_F(Fuzz, KernportCannotOutvoteAnOutsideRuntimeAlone) {
  EXPECT_FALSE(run({fake("kernport"), fake("kernport-serial"), fake("other", "void fuzz_1(")}));
}

TEST_F(Fuzz, ASecondOutsideRuntimeBreaksOnlyTies) {
  const auto second = fake("second");
  EXPECT_TRUE(run({fake("kernport"), fake("first", "void fuzz_1("), second}));
  EXPECT_EQ(second->launches, 1U);
}

TEST_F(Fuzz, AKernelThatNoOutsideRuntimeRanIsNoPass) {
  EXPECT_FALSE(run({fake("kernport"), fake("other", "void fuzz_1(", Outcome::BuildError)}));
  EXPECT_THROW(run({fake("kernport"), fake("kernport-serial")}), std::runtime_error);
}

TEST_F(Fuzz, ARunResumesAndRemembers) {
  EXPECT_FALSE(run({fake("kernport", "void fuzz_1("), fake("other")}));
  const auto resumed = fake("kernport");
  EXPECT_FALSE(run({resumed, fake("other")}, 7));
  EXPECT_EQ(resumed->launches, 3U);
  EXPECT_THROW(run({resumed, fake("other")}, 9, 100), std::runtime_error);
}

}  // namespace
}  // namespace kernport::harness::fuzz
