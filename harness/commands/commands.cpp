#include "harness/commands/commands.h"

#include <CLI/CLI.hpp>

#include "harness/commands/options.h"
#include "harness/support/files.h"

namespace kernport::harness {
namespace {

/// A subcommand, and the options that it will be called with.
template <class Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, const std::string& name, const std::string& description,
                                           int (*function)(const Options&)) {
  const auto options = std::make_shared<Options>();
  CLI::App* command = app.add_subcommand(name, description)->callback([options, function] {
    if (const int status = function(*options)) throw CLI::RuntimeError(status);
  });
  return {*command, *options};
}

/// An option that can be repeated, and leaves the words after its value alone.
CLI::Option* add_list(CLI::App& command, const std::string& names, std::vector<std::string>& values,
                      const std::string& value_name, const std::string& description) {
  return command.add_option(names, values, description)->allow_extra_args(false)->type_name(value_name);
}

CLI::Option* add_text(CLI::App& command, const std::string& names, std::string& value, const std::string& value_name,
                      const std::string& description) {
  return command.add_option(names, value, description)->type_name(value_name)->capture_default_str();
}

template <class Number>
void add_number(CLI::App& command, const std::string& name, Number& value, Number least,
                const std::string& description) {
  command.add_option(name, value, description)
      ->check(CLI::Range(least, Number{1'000'000}).description(""))
      ->capture_default_str();
}

void add_backend_options(CLI::App& command, BackendOptions& options) {
  add_list(command, "-b,--backend", options.patterns, "PATTERN,...", "Back ends to use, in order")->delimiter(',');
  add_list(command, "--driver", options.drivers, "NAME=LOCATION[,VARIABLE=VALUE...]",
           "Add an OpenCL driver (an .icd file, its folder, or a library), with its own environment");
}

void add_timeout(CLI::App& command, BackendOptions& options) {
  add_number(command, "--timeout", options.timeout_seconds, 0.1, "Seconds allowed for a build, and for a run");
}

void add_suite_options(CLI::App& command, SuiteOptions& options, const std::string& size) {
  options.paths = {"."};
  options.size = size;
  command.add_option("paths", options.paths, "Case files, or folders to search (default: this one)")->type_name("PATH");
  add_list(command, "-f,--filter", options.filters, "PATTERN,...", "Only cases with this in their name")
      ->delimiter(',');
  add_list(command, "-x,--exclude", options.exclusions, "PATTERN,...", "No cases with this in their name")
      ->delimiter(',');
  add_text(command, "--size", options.size, "NAME", "The size of each case");
  add_text(command, "--shard", options.shard, "I/N", "Only every Nth case, starting with number I (from 1)");
  add_backend_options(command, options.backends);
  add_timeout(command, options.backends);
  add_text(command, "-o,--output", options.output, "FILE", "Write a result file, for `report` or --baseline");
  add_text(command, "--machine", options.machine, "NAME", "This machine's name in the result file");
  add_text(command, "--commit", options.commit, "ID", "The commit in the result file (default: that of the cases)");
}

void add_verdict_options(CLI::App& command, SuiteOptions& options) {
  add_text(command, "--junit", options.junit, "FILE", "Write JUnit XML");
  add_text(command, "--baseline", options.baseline, "FILE", "Fail only on what is worse than in this result file");
}

void add_timing_options(CLI::App& command, TimingOptions& options) {
  add_number(command, "--rounds", options.rounds, size_t{1}, "Turns that each back end gets");
  add_number(command, "--turn-time", options.turn_seconds, 0.0, "Seconds of one turn");
  add_number(command, "--max-time", options.max_seconds, 0.0, "Seconds after which a slow back end gets no more turns");
}

void add_run(CLI::App& app) {
  const auto [command, options] = add_command(app, "run", "Run one kernel, and print what it wrote", run_command);
  add_text(command, "source", options.source, "FILE", "OpenCL C")->required();
  command
      .add_option("arguments", options.arguments,
                  "In order: int:5  float4:0,0,1,1  local:BYTES  FILE.npy  'float[16]' (an output)\n"
                  "'float[16]=random'  'int[16]=i*i'  'int[]=3,1,2'")
      ->type_name("ARGUMENT");
  add_list(command, "-g,--global", options.global, "X[,Y[,Z]]", "The global size")->delimiter(',')->required();
  add_list(command, "-l,--local", options.local, "X[,Y[,Z]]", "The local size")->delimiter(',');
  add_text(command, "-k,--kernel", options.kernel, "NAME", "The kernel, if the source has several");
  add_list(command, "-D", options.defines, "NAME[=VALUE]", "Define a macro");
  add_list(command, "--option", options.build_options, "OPTION", "A build option, as in --option=-cl-std=CL2.0");
  add_text(command, "-o,--output", options.output_folder, "FOLDER", "Save what it wrote as .npy files");
  add_backend_options(command, options.backends);
  add_timeout(command, options.backends);
}

void add_test(CLI::App& app) {
  const auto [command, options] = add_command(app, "test", "Check cases on every back end", test_command);
  add_suite_options(command, options, "small");
  add_verdict_options(command, options);
  const auto use_checks = [&backends = options.backends] {
    backends.drivers.push_back("kernport-check=" + (install_prefix() / "etc/OpenCL/vendors").string() +
                               ",KERNPORT_LOWERING=check");
    backends.patterns.emplace_back("kernport-check");
  };
  command.add_flag_callback("--check", use_checks, "Run on Kernport with its checks for races and bad accesses");
}

void add_bench(CLI::App& app) {
  const auto [command, options] = add_command(app, "bench", "Check and time cases on every back end", bench_command);
  add_suite_options(command, options, "large");
  add_verdict_options(command, options);
  add_number(command, "--margin", options.margin_percent, 0.0, "The slowdown, in percent, that --baseline lets pass");
  add_timing_options(command, options.timing);
  command.add_flag("--no-peaks", options.skips_peaks, "Leave the devices' peak rates out of the result file");
}

void add_tune(CLI::App& app) {
  const auto [command, options] =
      add_command(app, "tune", "Find each back end's best local size or parameters", tune_command);
  add_suite_options(command, options, "large");
  add_list(command, "--try", options.search, "NAME=NUMBER,...",
           "Values of a parameter, in place of the case's \"tune\"");
  add_timing_options(command, options.timing);
}

void add_report(CLI::App& app) {
  const auto [command, options] =
      add_command(app, "report", "Merge result files into HTML, Markdown and CSV", report_command);
  command.add_option("paths", options.paths, "Result files, or folders of them")->required()->type_name("PATH");
  add_text(command, "-o,--output", options.output_folder, "FOLDER", "Where the report goes");
}

void add_backends(CLI::App& app) {
  const auto [command, options] =
      add_command(app, "backends", "List the back ends that cases can run on", backends_command);
  add_backend_options(command, options);
}

void add_record(CLI::App& app) {
  const auto [command, options] =
      add_command(app, "record", "Turn the launches of an OpenCL program into cases", record_command);
  add_text(command, "-o,--output", options.output_folder, "FOLDER", "Where the cases go")->required();
  add_number(command, "--keep", options.keep, size_t{1}, "The most cases for one kernel");
  add_number(command, "--tolerance", options.tolerance, 0.0, "Relative, for float; its square is used for double");
  command.add_option("command", options.command, "The program and its arguments, after --")
      ->required()
      ->type_name("WORD");
  command.positionals_at_end();
}

}  // namespace

void add_commands(CLI::App& app) {
  add_run(app);
  add_test(app);
  add_bench(app);
  add_tune(app);
  add_record(app);
  add_report(app);
  add_backends(app);
}

}  // namespace kernport::harness
