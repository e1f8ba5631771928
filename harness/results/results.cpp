#include "harness/results/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace kernport::harness {

void to_json(nlohmann::json& json, Outcome outcome) { json = name_of(outcome); }

// NLOHMANN_JSON_SERIALIZE_ENUM would read an unknown name as the first, which is a pass.
void from_json(const nlohmann::json& json, Outcome& outcome) {
  const auto* known = std::ranges::find(kOutcomeNames, json.get<std::string>());
  if (known == kOutcomeNames.end()) throw std::runtime_error("unknown outcome " + json.dump());
  outcome = static_cast<Outcome>(known - kOutcomeNames.begin());
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, name, processor, threads, system)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BackendRecord, name, platform, device, driver_version, hardware, settings,
                                   is_kernport, peak_bytes_per_second, peak_operations_per_second)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, name, size, setting, backend, outcome, message, log, build_seconds,
                                   first_run_seconds, samples, bytes, operations)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ResultFile, version, kernport, commit, date, complete, machine, backends, results)

namespace {

/// Interpolates between neighbours.
double quantile(std::vector<double> values, double fraction) {
  std::ranges::sort(values);
  const double position = fraction * static_cast<double>(values.size() - 1);
  const double below = std::floor(position);
  return std::lerp(values.at(static_cast<size_t>(below)), values.at(static_cast<size_t>(std::ceil(position))),
                   position - below);
}

}  // namespace

double Result::median() const { return quantile(samples, 0.5); }

double Result::spread() const { return (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2 / median(); }

double Result::total_build_seconds() const { return build_seconds + std::max(0.0, first_run_seconds - median()); }

const BackendRecord* ResultFile::find_backend(const std::string& name) const {
  const auto backend = std::ranges::find(backends, name, &BackendRecord::name);
  return backend == backends.end() ? nullptr : &*backend;
}

ResultFile read_results(const Path& path) {
  const std::string text = read_text(path);
  try {
    const nlohmann::json json = nlohmann::json::parse(text);
    if (json.at("version") != kResultsVersion) {
      throw std::runtime_error(fmt::format("its version is {}, not {}", json.at("version").dump(), kResultsVersion));
    }
    auto file = json.get<ResultFile>();
    for (const Result& result : file.results) {
      if (file.find_backend(result.backend) == nullptr) throw std::runtime_error("unknown back end " + result.backend);
      if (std::ranges::any_of(result.samples, [](double seconds) { return seconds <= 0; })) {
        throw std::runtime_error(result.name + " has a time that is not positive");
      }
    }
    return file;
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("{} is not a result file that can be read: {}", path.string(), error.what()));
  }
}

void write_results(const Path& path, const ResultFile& file) {
  const auto dump = [](const nlohmann::json& json, int indent) {
    return json.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
  };
  // One result a line keeps the file short, and its history readable.
  nlohmann::json json = file;
  std::vector<std::string> lines;
  for (const nlohmann::json& result : json["results"]) lines.push_back(dump(result, -1));
  json.erase("results");
  const std::string head = dump(json, 2);
  write_file(path, fmt::format("{},\n  \"results\": [\n    {}\n  ]\n}}\n", head.substr(0, head.rfind('\n')),
                               fmt::join(lines, ",\n    ")));
}

}  // namespace kernport::harness
