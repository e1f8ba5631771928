#include "harness/fuzz/command.h"

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "harness/backends/discovery.h"
#include "harness/fuzz/campaign.h"

namespace kernport::harness::fuzz {
namespace {

struct Options {
  CampaignOptions campaign;
  std::vector<std::string> patterns = {"kernport", "kernport-serial", "oclgrind"};
  std::vector<std::string> drivers;
};

bool fuzz(const Options& options) {
  catch_interrupts();
  // Kernels that run once must not push the user's out of the cache.
  setenv("KERNPORT_CACHE_MB", "0", 0);
  // Oclgrind misreads some optimised code. Its race check guards the generator's promise.
  setenv("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable", 0);
  setenv("OCLGRIND_DATA_RACES", "1", 0);
  return run_campaign(options.campaign, select_backends(find_backends(options.drivers), options.patterns));
}

}  // namespace

void add_command(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  CampaignOptions& campaign = options->campaign;
  CLI::App& command = *app.add_subcommand("fuzz", "Compare back ends on generated kernels");
  command.option_defaults()->always_capture_default();
  const auto at_least = [](int least) { return CLI::Range(least, 2'000'000'000).description(""); };
  command.add_option("folder", campaign.folder, "For the progress, and for the cases that differ")->required();
  command.add_option("-n,--count", campaign.count, "Kernels in all, with those of earlier runs")->check(at_least(1));
  command.add_option("--seed", campaign.first_seed, "Of the first kernel; each next one adds 1")->check(at_least(0));
  command.add_option("--batch", campaign.batch_size, "Kernels in one program")->check(at_least(1));
  command.add_option("--reduce", campaign.reduce_attempts, "The most tries at making a kernel that differs smaller")
      ->check(at_least(0));
  command.add_option("--timeout", campaign.timeout_seconds, "Seconds allowed for a batch")->check(at_least(1));
  command.add_option("-b,--backend", options->patterns, "Back ends. Outside ones after the first only break ties")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("PATTERN,...");
  command.add_option("--driver", options->drivers, "Add an OpenCL driver, as for `test`")
      ->allow_extra_args(false)
      ->type_name("NAME=LOCATION")
      ->default_str("");
  command.callback([options] {
    if (!fuzz(*options)) throw CLI::RuntimeError(1);
  });
}

}  // namespace kernport::harness::fuzz
