// Reads the case format of docs/cases.md. Every mistake throws SourceError.
#pragma once

#include "harness/cases/workload.h"

namespace kernport::harness {

inline constexpr int kCaseVersion = 1;
inline constexpr std::string_view kCaseSuffix = ".case.json";

/// For each parameter, the values to try.
using SearchSpace = std::map<std::string, std::vector<double>>;

class Case {
 public:
  static Case read(const Path& file);
  Case(Node document, Path folder);

  /// `wanted` if the case has such a size; otherwise its only size, or "" if it has none.
  std::string choose_size(const std::string& wanted) const;
  SearchSpace search_space() const;
  bool has_parameter(const std::string& name) const;
  /// False if any result at all would pass.
  bool checks_something() const;

  Workload instantiate(const std::string& size, const Parameters& overrides = {}) const;

 private:
  Node document_;
  Path folder_;
};

struct CaseFile {
  std::string name;  // its path below the folder that was searched, without the suffix
  Path path;
};

/// The case files among `paths` and below them, sorted by name.
std::vector<CaseFile> find_cases(const std::vector<Path>& paths);

}  // namespace kernport::harness
