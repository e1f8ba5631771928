#include "harness/backends/opencl_driver.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/backends/worker_session.h"

namespace kernport::harness {
namespace {

namespace fs = std::filesystem;

class ProgramSession : public Session {
 public:
  ProgramSession(const SessionContext& context, Environment environment)
      : command_{context.workload.program, std::move(environment), context.workload.folder},
        time_limit_(context.time_limit) {}

  double build() override { return 0; }
  double first_run() override { return run_again(1); }
  std::string output() const override { return output_; }
  std::string log() const override { return errors_; }

  double run_again(size_t runs) override try {
    const Clock::time_point start = Clock::now();
    for (size_t i = 0; i < runs; ++i) {
      Process process(command_);
      const std::optional<Exit> exit = process.wait(time_limit_);
      output_ = process.output();
      errors_ = process.errors();
      if (!exit)
        throw Failure(Outcome::Timeout, fmt::format("still running after {:.3g} s", time_limit_.count()), errors_);
      if (exit->succeeded()) continue;
      throw Failure(exit->signal != 0 ? Outcome::Crash : Outcome::Wrong, "the program " + exit->describe(),
                    output_ + errors_);
    }
    return Seconds(Clock::now() - start).count();
  } catch (const std::system_error& error) {
    throw Failure(Outcome::CaseError, error.what());
  }

 private:
  Command command_;
  Seconds time_limit_;
  std::string output_;
  std::string errors_;
};

class OpenclBackend : public Backend {
 public:
  OpenclBackend(BackendInfo info, std::shared_ptr<const OpenclDriver> driver, size_t device)
      : Backend(std::move(info)), driver_(std::move(driver)), device_(device) {}

  std::unique_ptr<Session> open(const SessionContext& context) const override {
    const Environment environment = driver_->environment(info().settings);
    if (context.workload.program.empty()) return std::make_unique<WorkerSession>(context, environment, device_);
    if (device_ != 0) throw Failure(Outcome::Unsupported, "a whole program chooses its own device");
    return std::make_unique<ProgramSession>(context, environment);
  }

 private:
  std::shared_ptr<const OpenclDriver> driver_;
  size_t device_;
};

}  // namespace

// A folder is the one form of OCL_ICD_VENDORS that every loader takes.
OpenclDriver::OpenclDriver(const Path& location) {
  if (!fs::exists(location)) throw Failure(Outcome::Crash, "there is no file or folder " + location.string());
  for (const Path& file : icd_files(location)) {
    write_file(vendors_.path() / (file.stem().string() + ".icd"),
               file.extension() == ".icd" ? read_text(file) : fs::absolute(file).string() + "\n");
  }
}

Environment OpenclDriver::environment(Environment settings) const {
  settings["OCL_ICD_VENDORS"] = vendors_.path() / "";
  settings["OCL_ICD_FILENAMES"] = "";
  return settings;
}

std::vector<Device> OpenclDriver::list_devices(const Environment& settings) const {
  constexpr Seconds kLimit(120);
  WorkerProcess worker({.environment = environment(settings)});
  std::vector<Device> devices = worker.ask({Request::Kind::ListDevices}, kLimit, "listing devices").devices;
  if (devices.empty()) throw Failure(Outcome::Crash, "it does not load, or has no device", worker.process().errors());
  return devices;
}

std::shared_ptr<const Backend> make_opencl_backend(BackendInfo info, std::shared_ptr<const OpenclDriver> driver,
                                                   size_t device) {
  return std::make_shared<OpenclBackend>(std::move(info), std::move(driver), device);
}

std::vector<Path> icd_files(const Path& location) {
  if (fs::is_regular_file(location)) return {location};
  std::vector<Path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(location, absent)) {
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace kernport::harness
