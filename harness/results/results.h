// Result files, as docs/reports.md describes them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/support/files.h"
#include "harness/worker/outcome.h"

namespace kernport::harness {

inline constexpr int kResultsVersion = 1;

struct Machine {
  std::string name;
  std::string processor;
  size_t threads = 0;
  std::string system;
};

struct BackendRecord {
  std::string name;
  std::string platform;
  std::string device;
  std::string driver_version;
  std::string hardware;  // the same for back ends that share a processor
  std::map<std::string, std::string> settings;
  bool is_kernport = false;
  double peak_bytes_per_second = 0;  // 0 if not measured
  double peak_operations_per_second = 0;
};

struct Result {
  std::string name;
  std::string size;
  std::string setting;  // a candidate of `kernport tune`
  std::string backend;
  Outcome outcome = Outcome::Pass;
  std::string message;
  std::string log;
  double build_seconds = 0;
  double first_run_seconds = 0;
  std::vector<double> samples;  // the seconds of one run, in each round
  double bytes = 0;
  double operations = 0;

  bool is_timed() const { return outcome == Outcome::Pass && !samples.empty(); }
  double median() const;
  /// Half the interquartile range of the samples, over their median.
  double spread() const;
  /// Includes what the first run took beyond the others, since some drivers compile then.
  double total_build_seconds() const;
};

struct ResultFile {
  int version = kResultsVersion;
  std::string kernport = KERNPORT_VERSION;
  std::string commit;
  std::string date;
  bool complete = false;
  Machine machine;
  std::vector<BackendRecord> backends;
  std::vector<Result> results;

  /// Null if there is none.
  const BackendRecord* find_backend(const std::string& name) const;
};

ResultFile read_results(const Path& path);
void write_results(const Path& path, const ResultFile& file);

}  // namespace kernport::harness
