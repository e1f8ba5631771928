#include "harness/running/timing.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <exception>

namespace kernport::harness {
namespace {

struct Contestant {
  Trial* trial;
  size_t runs_per_turn = 1;
  size_t rounds = 0;
};

/// Runs once more, without the compiling that the first run may have held, to see how many runs fit in a turn.
Contestant calibrate(Trial& trial, const TimingOptions& options) try {
  constexpr double kMaxRuns = 10'000;
  const Clock::time_point start = Clock::now();
  const double run_seconds = trial.session->run_again(1);
  const double seconds = Seconds(Clock::now() - start).count();  // also restores the inputs
  trial.session->pause();

  Contestant contestant{&trial, static_cast<size_t>(std::clamp(options.turn_seconds / seconds, 1.0, kMaxRuns)),
                        options.rounds};
  if (seconds * static_cast<double>(options.rounds) > options.max_seconds) {
    // Too slow to waste that run, and too slow for warm caches to matter.
    trial.result.samples.push_back(run_seconds);
    contestant.rounds = static_cast<size_t>(std::max(0.0, options.max_seconds / seconds - 1));
  }
  return contestant;
} catch (const Failure& failure) {
  trial.fail(failure);
  return {&trial};
}

/// Registers one benchmark for each turn, and files their times.
class Tournament : public benchmark::BenchmarkReporter {
 public:
  Tournament() = default;
  Tournament(const Tournament&) = delete;
  Tournament& operator=(const Tournament&) = delete;
  ~Tournament() override { benchmark::ClearRegisteredBenchmarks(); }

  void add_turn(const Contestant& contestant) {
    benchmark::RegisterBenchmark("turn", [this, contestant](benchmark::State& state) { play(contestant, state); })
        ->UseManualTime()
        ->Iterations(static_cast<benchmark::IterationCount>(contestant.runs_per_turn))
        ->Unit(benchmark::kSecond);
    turns_.push_back(contestant.trial);
  }

  void run() {
    if (!turns_.empty()) benchmark::RunSpecifiedBenchmarks(this, ".");
    if (stopped_by_) std::rethrow_exception(stopped_by_);
  }

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      Trial& trial = *turns_.at(run.family_index);
      if (run.run_type == Run::RT_Iteration && trial.session) trial.result.samples.push_back(run.GetAdjustedRealTime());
    }
  }

 private:
  void play(const Contestant& contestant, benchmark::State& state) {
    Trial& trial = *contestant.trial;
    while (state.KeepRunningBatch(state.max_iterations)) {
      if (!trial.session || stopped_by_) continue;
      try {
        if (contestant.runs_per_turn > 1) trial.session->run_again(1);  // wakes its threads, and refills the caches
        state.SetIterationTime(trial.session->run_again(contestant.runs_per_turn));
        trial.session->pause();
      } catch (const Failure& failure) {
        trial.fail(failure);
      } catch (...) {
        stopped_by_ = std::current_exception();  // must not pass through Google Benchmark
      }
    }
  }

  std::vector<Trial*> turns_;
  std::exception_ptr stopped_by_;
};

}  // namespace

void time_in_turn(std::span<Trial> trials, const TimingOptions& options) {
  std::vector<Contestant> contestants;
  for (Trial& trial : trials) {
    if (trial.session) contestants.push_back(calibrate(trial, options));
  }
  Tournament tournament;
  for (size_t round = 0; round < options.rounds; ++round) {
    for (const Contestant& contestant : contestants) {
      if (round < contestant.rounds) tournament.add_turn(contestant);
    }
  }
  tournament.run();
}

}  // namespace kernport::harness
