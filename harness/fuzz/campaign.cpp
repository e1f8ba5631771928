#include "harness/fuzz/campaign.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/commands/console.h"
#include "harness/fuzz/generator.h"
#include "harness/fuzz/reducer.h"
#include "harness/fuzz/verdict.h"

namespace kernport::harness::fuzz {
namespace {

struct Progress {
  uint64_t first_seed = 0;
  uint64_t done = 0;
  std::vector<std::string> different;
  std::vector<std::string> unconfirmed;
  std::vector<std::string> outvoted;  // agreed, but only after an outside runtime dissented
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, first_seed, done, different, unconfirmed, outvoted)

Progress read_progress(const Path& file, uint64_t first_seed) try {
  if (!exists(file)) return {.first_seed = first_seed};
  Progress progress = nlohmann::json::parse(read_text(file));
  if (progress.first_seed == first_seed) return progress;
  throw std::runtime_error(fmt::format("{} is of a run that began at seed {}; give that seed, or another folder",
                                       file.string(), progress.first_seed));
} catch (const nlohmann::json::exception& error) {
  throw std::runtime_error(fmt::format("{} is not the progress of a run: {}", file.string(), error.what()));
}

class Campaign {
 public:
  Campaign(const CampaignOptions& options, const Backends& backends) : options_(options) {
    const auto is_kernport = [](const auto& backend) { return backend->info().is_kernport; };
    std::ranges::copy_if(backends, std::back_inserter(backends_), is_kernport);
    if (backends_.empty() || backends_.size() == backends.size())
      throw std::runtime_error("fuzzing needs one of Kernport's back ends and one from outside, such as Oclgrind");
    always_asked_ = backends_.size() + 1;
    std::ranges::remove_copy_if(backends, std::back_inserter(backends_), is_kernport);
  }

  bool run() {
    const Path file = options_.folder / "progress.json";
    progress_ = read_progress(file, options_.first_seed);
    if (progress_.done > 0) print_line(fmt::format("resuming after {} kernels", progress_.done));
    while (progress_.done < options_.count) {
      show_progress(fmt::format("[{}/{}]", progress_.done, options_.count));
      std::vector<Kernel> kernels;
      while (kernels.size() < options_.batch_size && progress_.done < options_.count)
        kernels.push_back(generate(options_.first_seed + progress_.done++));
      check(kernels);
      write_file(file, nlohmann::json(progress_).dump(2) + '\n');
    }
    print_line(fmt::format("{} kernels: {} different, {} unconfirmed, {} with an outside runtime outvoted",
                           progress_.done, progress_.different.size(), progress_.unconfirmed.size(),
                           progress_.outvoted.size()));
    return progress_.different.empty() && progress_.unconfirmed.empty();
  }

 private:
  Observation observe_one(const Kernel& kernel, const Backend& backend) const {
    return observe({&kernel, 1}, backend, Seconds(options_.timeout_seconds)).front();
  }

  void check(const std::vector<Kernel>& kernels) {
    std::vector<std::vector<Testimony>> testimonies(kernels.size());
    for (const auto& backend : std::span(backends_).first(always_asked_)) {
      const std::vector<Observation> observations = observe(kernels, *backend, Seconds(options_.timeout_seconds));
      for (size_t i = 0; i < kernels.size(); ++i) testimonies[i].push_back({backend.get(), observations[i]});
    }
    for (size_t i = 0; i < kernels.size(); ++i) settle(kernels[i], testimonies[i]);
  }

  void settle(const Kernel& kernel, std::vector<Testimony>& testimonies) {
    if (judge(testimonies).kind == Verdict::Kind::Agreed) return;
    for (const auto& backend : std::span(backends_).subspan(always_asked_))
      testimonies.push_back({backend.get(), observe_one(kernel, *backend)});

    const Verdict verdict = judge(testimonies);
    const std::string line = kernel.name + ": " + describe(testimonies);
    print_line(line);
    if (verdict.kind == Verdict::Kind::Agreed) return progress_.outvoted.push_back(line);
    (verdict.kind == Verdict::Kind::Different ? progress_.different : progress_.unconfirmed).push_back(line);

    const bool is_witness_outside = verdict.witness != nullptr && !verdict.witness->backend->info().is_kernport;
    const std::string reference = (is_witness_outside ? *verdict.witness : testimonies.back()).backend->info().name;
    Path saved = write_case({&kernel, 1}, options_.folder / kernel.name, reference);
    if (verdict.witness != nullptr && options_.reduce_attempts > 0) {
      show_progress("reducing " + kernel.name);
      const Kernel reduced =
          reduce(kernel, std::bind_front(&Campaign::fails_alike, this, verdict), options_.reduce_attempts);
      saved = write_case({&reduced, 1}, options_.folder / (kernel.name + "_reduced"), reference);
    }
    print_line("  see " + saved.string());
  }

  bool fails_alike(const Verdict& verdict, const Kernel& kernel) const {
    const Observation suspect = observe_one(kernel, *verdict.suspect->backend);
    if (suspect.outcome != verdict.suspect->observation.outcome) return false;
    const Observation witness = observe_one(kernel, *verdict.witness->backend);
    return witness.ran() && !suspect.agrees_with(witness);
  }

  const CampaignOptions& options_;
  Backends backends_;
  size_t always_asked_ = 0;  // the other outside runtimes only break ties
  Progress progress_;
};

}  // namespace

bool run_campaign(const CampaignOptions& options, const Backends& backends) {
  return Campaign(options, backends).run();
}

}  // namespace kernport::harness::fuzz
