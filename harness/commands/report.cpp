#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/console.h"
#include "harness/commands/options.h"
#include "harness/report/writers.h"

namespace kernport::harness {
namespace {

namespace fs = std::filesystem;

std::vector<ResultFile> read_all(const std::vector<std::string>& paths) {
  std::vector<Path> files;
  for (const Path path : paths) {
    if (!fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      if (entry.path().extension() == ".json" && entry.path().stem().extension() != ".case")
        files.push_back(entry.path());
    }
  }
  if (files.empty()) throw std::runtime_error(fmt::format("there is no result file in {}", fmt::join(paths, ", ")));
  std::ranges::sort(files);
  std::vector<ResultFile> results(files.size());
  std::ranges::transform(files, results.begin(), read_results);
  return results;
}

}  // namespace

int report_command(const ReportOptions& options) {
  const Report report = make_report(read_all(options.paths));
  for (const std::string& warning : report.warnings) fmt::print(stderr, "kernport: warning: {}\n", warning);
  const Path folder = options.output_folder;
  write_file(folder / "report.html", to_html(report));
  write_file(folder / "report.md", to_markdown(report));
  write_file(folder / "performance.csv", to_performance_csv(report));
  write_file(folder / "correctness.csv", to_correctness_csv(report));
  if (report.speedups.empty()) {
    fs::remove(folder / "speedup.svg");  // that of an earlier report
  } else {
    write_file(folder / "speedup.svg", to_svg(report.speedups.front()));
  }
  print_line(fs::absolute(folder / "report.html").lexically_normal());
  return 0;
}

}  // namespace kernport::harness
