#include "harness/running/provenance.h"

#include <fmt/chrono.h>
#include <sched.h>
#include <sys/utsname.h>

#include <sstream>

namespace kernport::harness {
namespace {

std::string processor_name(const std::string& otherwise) {
  std::istringstream lines(read_file("/proc/cpuinfo"));
  for (std::string line; std::getline(lines, line);) {
    const size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return otherwise;
}

Machine this_machine(const std::string& name) {
  utsname system{};
  uname(&system);
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  Machine machine{name, processor_name(system.machine), static_cast<size_t>(CPU_COUNT(&allowed)),
                  fmt::format("{} {}", system.sysname, system.machine)};
  if (name.empty()) machine.name = fmt::format("{}, {} threads", machine.processor, machine.threads);
  return machine;
}

std::string commit_of(const Path& folder) {
  if (!is_installed("git")) return "";
  Process git({.arguments = {"git", "describe", "--always", "--dirty", "--exclude=*"}, .folder = folder});
  git.wait(Seconds(10));
  const std::string line = git.output();
  return line.substr(0, line.find('\n'));
}

}  // namespace

ResultFile describe_run(const Backends& backends, const std::string& machine_name, const std::string& commit,
                        const Path& suite) {
  ResultFile file{.commit = commit.empty() ? commit_of(suite) : commit,
                  .date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                  .machine = this_machine(machine_name)};
  for (const auto& backend : backends) {
    const BackendInfo& info = backend->info();
    BackendRecord record{info.name, info.device.platform, info.device.name, info.device.driver_version,
                         info.device.is_cpu ? file.machine.processor : info.device.name};
    record.is_kernport = info.is_kernport;
    for (const auto& [variable, value] : info.settings) {
      if (!value.empty()) record.settings[variable] = without_paths(value);
    }
    file.backends.push_back(std::move(record));
  }
  return file;
}

std::string without_paths(std::string_view text) {
  constexpr std::string_view kSeparators = " \t\n'\"`:=,()<>[]";
  std::string kept;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find_first_of(kSeparators, start), text.size());
    const size_t last_slash = text.substr(start, end - start).rfind('/');
    // Neither a division nor a comment in quoted source is a path.
    const bool is_path = text[start] == '/' && last_slash > 1 && text[start + 1] != '/' && text[start + 1] != '*';
    if (is_path) start += last_slash + 1;
    kept += text.substr(start, end + 1 - start);
    start = end + 1;
  }
  return kept;
}

}  // namespace kernport::harness
