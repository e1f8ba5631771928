#include "harness/backends/discovery.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "harness/backends/ahead_of_time.h"
#include "harness/backends/cuda_program.h"
#include "harness/backends/opencl_driver.h"

namespace kernport::harness {
namespace {

constexpr std::string_view kKernportPlatform = "Kernport";
/// Oclgrind installs no .icd file.
constexpr const char* kOclgrindLibraries[] = {"/usr/lib/oclgrind/liboclgrind-rt-icd.so",
                                              "/usr/local/lib/liboclgrind-rt-icd.so"};

/// "intel" for "Intel(R) OpenCL".
std::string short_name(const std::string& platform) {
  if (platform == "Portable Computing Language") return "pocl";
  std::string name;
  for (const unsigned char letter : platform) {
    if (std::isalnum(letter) == 0) break;
    name += static_cast<char>(std::tolower(letter));
  }
  return name.empty() ? "opencl" : name;
}

struct DriverChoice {
  std::string name;  // empty to take it from the platform
  Path location;
  Environment settings;
};

DriverChoice parse_driver(const std::string& text) {
  const std::string complaint = "--driver takes NAME=LOCATION[,VARIABLE=VALUE...], not '" + text + "'";
  DriverChoice choice;
  std::istringstream parts(text);
  for (std::string part; std::getline(parts, part, ',');) {
    const size_t equals = part.find('=');
    if (equals == 0 || equals == std::string::npos) throw std::runtime_error(complaint);
    if (choice.name.empty()) {
      choice = {part.substr(0, equals), part.substr(equals + 1)};
    } else {
      choice.settings[part.substr(0, equals)] = part.substr(equals + 1);
    }
  }
  if (choice.location.empty()) throw std::runtime_error(complaint);
  return choice;
}

class Finder {
 public:
  Backends find(const std::vector<std::string>& named_drivers) {
    add_kernport();
    for (const std::string& text : named_drivers) add_named(parse_driver(text));
    std::vector<Path> installed = icd_files(environment_variable("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"));
    for (const char* library : kOclgrindLibraries) {
      if (std::filesystem::exists(library)) installed.emplace_back(library);
    }
    for (const Path& location : installed) add_installed(location);
    return found_;
  }

 private:
  Backends::iterator named(const std::string& name) {
    return std::ranges::find_if(found_, [&](const auto& backend) { return backend->info().name == name; });
  }

  static Backends backends_of(const DriverChoice& choice) {
    const auto driver = std::make_shared<OpenclDriver>(choice.location);
    Backends backends;
    for (const Device& device : driver->list_devices(choice.settings)) {
      std::string name = choice.name.empty() ? short_name(device.platform) : choice.name;
      if (!backends.empty()) name += fmt::format(".{}", backends.size());
      BackendInfo info{name, device, choice.settings, device.platform == kKernportPlatform,
                       device.platform == "Oclgrind"};
      // Oclgrind misreads some of the instructions that optimisation makes.
      if (info.is_simulator) info.settings.try_emplace("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable");
      info.is_simulator |= device.name.starts_with("HSA simulator");
      backends.push_back(make_opencl_backend(info, driver, backends.size()));
    }
    return backends;
  }

  /// For drivers that the user did not ask for, which must not stop the run.
  static Backends backends_or_warning(const DriverChoice& choice) try {
    return backends_of(choice);
  } catch (const Failure& failure) {
    fmt::print(stderr, "kernport: warning: leaving out the driver {}: {}\n", choice.location.string(), failure.what());
    return {};
  }

  void add_kernport() {
    const Path icd = install_prefix() / "etc/OpenCL/vendors/kernport.icd";
    if (!std::filesystem::exists(icd)) return;
    found_ = backends_or_warning({"kernport", icd, {{"KERNPORT_LOWERING", ""}, {"KERNPORT_DEVICE", ""}}});
    if (found_.empty()) return;
    // The driver's devices after the first are HSA GPUs.
    if (found_.size() > 1) {
      found_.resize(1);
      add_named({"kernport-hsa", icd, {{"KERNPORT_DEVICE", "hsa"}}});
    }
    const Device device = found_.front()->info().device;
    found_.push_back(make_opencl_backend(
        {"kernport-serial", device, {{"KERNPORT_LOWERING", "serial"}, {"KERNPORT_DEVICE", ""}}, true},
        std::make_shared<OpenclDriver>(icd), 0));
    add_ahead_of_time("kernport-gcc", device, {"g++"});
    add_ahead_of_time("kernport-clang", device, {"clang++-22", "clang++"});
    add_hsa_simulator(icd);
  }

  void add_hsa_simulator(const Path& icd) {
    if (!std::filesystem::exists(install_prefix() / "lib/libkernport-hsa-sim.so")) return;
    const bool is_asked_for = environment_variable("KERNPORT_DEVICE", "") == "hsa-sim";
    for (const auto& probed : backends_or_warning({"hsa-sim", icd, {{"KERNPORT_DEVICE", "hsa-sim"}}})) {
      for (const std::string wave_size : {"32", "64"}) {
        BackendInfo info = probed->info();
        info.name += wave_size == "64" ? "64" : "";
        info.settings["KERNPORT_HSA_WAVE_SIZE"] = wave_size;
        info.is_opt_in = !is_asked_for || wave_size == "64";
        const auto place = info.is_opt_in ? found_.end() : found_.begin();
        found_.insert(place, make_opencl_backend(std::move(info), std::make_shared<OpenclDriver>(icd), 0));
      }
    }
  }

  void add_ahead_of_time(const std::string& name, const Device& device, const std::vector<std::string>& compilers) {
    const auto compiler = std::ranges::find_if(compilers, is_installed);
    if (compiler == compilers.end()) return;
    BackendInfo info{name, device, {}, true};
    Process version({{*compiler, "-dumpversion"}});
    version.wait(Seconds(60));
    const std::string number = version.output();
    info.device.driver_version += fmt::format(", {} {}", *compiler, number.substr(0, number.find('\n')));
    found_.push_back(make_ahead_of_time_backend(std::move(info), *compiler));
  }

  void add_named(const DriverChoice& choice) try {
    for (const auto& backend : backends_of(choice)) {
      const auto replaced = named(backend->info().name);
      found_.insert(replaced == found_.end() ? replaced : found_.erase(replaced), backend);
    }
  } catch (const Failure& failure) {
    throw std::runtime_error(fmt::format("the driver '{}' cannot be used: {}{}{}", choice.name, failure.what(),
                                         failure.log.empty() ? "" : "\n", failure.log));
  }

  void add_installed(const Path& location) {
    for (const auto& backend : backends_or_warning({.location = location})) {
      const BackendInfo& info = backend->info();
      const auto rival = named(info.name);
      if (rival == found_.end()) {
        found_.push_back(backend);
        installed_names_.push_back(info.name);
      } else if (std::ranges::count(installed_names_, info.name) != 0 && !info.is_simulator) {
        // Two installed drivers of one maker, such as Intel's for the CPU and for the GPU.
        return add_named({info.name + "-" + location.stem().string(), location});
      }
    }
  }

  Backends found_;
  std::vector<std::string> installed_names_;
};

}  // namespace

Backends find_backends(const std::vector<std::string>& named_drivers) {
  return with_cuda_programs(Finder().find(named_drivers));
}

Backends select_backends(const Backends& all, const std::vector<std::string>& patterns) {
  Backends selected;
  for (const std::string& pattern : patterns) {
    std::vector<std::string> others;
    for (const auto& backend : all) {
      if (!matches(pattern, backend->info().name)) {
        others.push_back(backend->info().name);
      } else if (std::ranges::count(selected, backend) == 0) {
        selected.push_back(backend);
      }
    }
    if (others.size() < all.size()) continue;
    throw std::runtime_error(fmt::format("no back end matches '{}'; there are: {}", pattern, fmt::join(others, ", ")));
  }
  return selected;
}

bool matches(const std::string& pattern, const std::string& name) {
  return pattern == name || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

}  // namespace kernport::harness
