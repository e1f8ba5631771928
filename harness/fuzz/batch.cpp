#include "harness/fuzz/batch.h"

#include <nlohmann/json.hpp>

#include "harness/cases/case.h"
#include "harness/running/trial.h"

namespace kernport::harness::fuzz {
namespace {

using Json = nlohmann::ordered_json;

Json random_buffer(int count, int seed) { return {{"type", "uint"}, {"count", count}, {"random", {{"seed", seed}}}}; }

void add_launch(const Kernel& kernel, bool is_checked, Json& document) {
  const Launch& launch = kernel.launch;
  const std::pair<const char*, int> outputs[] = {{"out", kSlotsPerItem * launch.items},
                                                 {"also", kSlotsPerItem * launch.items},
                                                 {"grid", kCellsPerItem * launch.items},
                                                 {"tally", kTallies}};
  Json arguments = Json::array({"in"});
  for (const auto& [role, count] : outputs) {
    const std::string name = kernel.name + "_" + role;
    document["buffers"][name] = random_buffer(count, static_cast<int>(arguments.size()));
    if (is_checked) document["expect"][name] = Json::object();
    arguments.push_back(name);
  }
  if (launch.aliases_outputs) arguments[2] = arguments[1];
  for (const int value : launch.integers) arguments.push_back({{"int", value}});

  Json step = {{"kernel", kernel.name}, {"global", launch.global}, {"args", arguments}};
  if (!launch.local.empty()) step["local"] = launch.local;
  if (!launch.offset.empty()) step["offset"] = launch.offset;
  document["launches"].push_back(step);
}

std::vector<std::byte> outputs_of(const Kernel& kernel, const Workload& workload, const SharedMemory& image) {
  std::vector<std::byte> bytes;
  for (const Buffer& buffer : workload.buffers) {
    const std::byte* start = image.data() + buffer.offset;
    if (buffer.name.starts_with(kernel.name + "_")) bytes.insert(bytes.end(), start, start + buffer.bytes());
  }
  return bytes;
}

}  // namespace

Path write_case(std::span<const Kernel> kernels, const Path& stem, const std::string& reference) {
  Json document = {{"version", kCaseVersion}, {"source", stem.filename().string() + ".cl"}};
  document["buffers"]["in"] = random_buffer(kInputSize, 0);
  std::string source;
  for (const Kernel& kernel : kernels) {
    source += print(kernel);
    add_launch(kernel, !reference.empty(), document);
  }
  if (!reference.empty()) document["reference"]["backend"] = reference;

  Path file = stem.string() + std::string(kCaseSuffix);
  write_file(stem.string() + ".cl", source);
  write_file(file, document.dump(2) + '\n');
  return file;
}

std::vector<Observation> observe(std::span<const Kernel> kernels, const Backend& backend, Seconds time_limit) {
  if (kernels.empty()) return {};
  const TemporaryFolder folder;
  const Problem problem(Case::read(write_case(kernels, folder.path() / "batch")).instantiate(""), {}, time_limit);
  const Trial trial = run_trial(problem, backend);

  std::vector<Observation> observations;
  if (trial.result.outcome == Outcome::Pass) {
    for (const Kernel& kernel : kernels)
      observations.push_back({.outputs = outputs_of(kernel, problem.workload(), *trial.outputs)});
  } else if (kernels.size() == 1) {
    observations.push_back({trial.result.outcome, trial.result.message});
  } else {
    observations = observe(kernels.first(kernels.size() / 2), backend, time_limit);
    for (Observation& later : observe(kernels.subspan(kernels.size() / 2), backend, time_limit))
      observations.push_back(std::move(later));
  }
  return observations;
}

}  // namespace kernport::harness::fuzz
