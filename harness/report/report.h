// Result files, merged and analysed. The writers only lay this out.
#pragma once

#include "harness/report/metrics.h"

namespace kernport::harness {

/// One back end on one machine.
struct Platform {
  std::string label;
  Machine machine;
  BackendRecord backend;  // with the highest peaks that any back end reached on its hardware
  std::string commit;
  std::string date;

  bool shares_hardware_with(const Platform& other) const {
    return machine.name == other.machine.name && backend.hardware == other.backend.hardware;
  }
};

struct CorrectnessRow {
  std::string name;
  std::vector<std::optional<Result>> worst;  // over all sizes, for each platform
};

/// Its lists follow Report::timed_platforms.
struct TimingRow {
  std::string name;
  std::string size;
  std::string label;  // the name, and the size too if the case was timed at several
  std::vector<std::optional<Result>> results;
  std::vector<Efficiency> application;
  std::vector<Efficiency> architectural;
};

/// One back end against the best of its rivals on the same hardware.
struct Speedups {
  std::string subject;
  std::string hardware;
  std::vector<std::string> rivals;
  std::vector<std::pair<std::string, double>> cases;
  double mean = 0;

  std::string describe() const;
};

struct TuningTable {
  std::string name;
  std::vector<std::string> platforms;
  std::vector<std::vector<std::string>> rows;  // from compare_best_settings
};

struct Report {
  std::vector<Platform> platforms;
  std::vector<size_t> timed_platforms;
  std::vector<CorrectnessRow> correctness;
  std::vector<TimingRow> timings;
  std::vector<Speedups> speedups;
  std::vector<TuningTable> tuning;
  std::vector<std::string> warnings;
};

/// Files with the same machine name are of one machine, and the later of two results replaces the earlier.
Report make_report(std::vector<ResultFile> files);

}  // namespace kernport::harness
