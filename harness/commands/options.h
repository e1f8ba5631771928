// The subcommands, apart from how their command lines are parsed. Each returns its exit status.
#pragma once

#include <string>
#include <vector>

#include "harness/running/timing.h"

namespace kernport::harness {

struct BackendOptions {
  std::vector<std::string> patterns;
  std::vector<std::string> drivers;
  double timeout_seconds = 120;
};

struct RunOptions {
  std::string source;
  std::string kernel;
  std::vector<std::string> global;
  std::vector<std::string> local;
  std::vector<std::string> arguments;
  std::vector<std::string> defines;
  std::vector<std::string> build_options;
  std::string output_folder;
  BackendOptions backends;
};

struct SuiteOptions {
  std::vector<std::string> paths;
  std::vector<std::string> filters;
  std::vector<std::string> exclusions;
  std::string size;
  std::string shard;
  BackendOptions backends;
  TimingOptions timing;

  std::string output;
  std::string junit;
  std::string machine;
  std::string commit;
  std::string baseline;
  double margin_percent = 10;
  bool skips_peaks = false;
  std::vector<std::string> search;  // "NAME=1,2,3"
};

struct RecordOptions {
  std::string output_folder;
  std::vector<std::string> command;
  size_t keep = 3;
  double tolerance = 1e-4;
};

struct ReportOptions {
  std::vector<std::string> paths;
  std::string output_folder = "report";
};

int run_command(const RunOptions& options);
int test_command(const SuiteOptions& options);
int bench_command(const SuiteOptions& options);
int tune_command(const SuiteOptions& options);
int backends_command(const BackendOptions& options);
int record_command(const RecordOptions& options);
int report_command(const ReportOptions& options);

}  // namespace kernport::harness
