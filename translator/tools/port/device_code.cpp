#include "translator/tools/port/device_code.h"

#include <algorithm>

#include "translator/tools/nvcc/toolchain.h"

namespace kernport::port {
namespace {

DeviceCode translate(const std::vector<const Source*>& sources) {
  std::vector<CudaUnit> units;
  opencl::Options options{.fast_math = true};
  for (const Source* source : sources) {
    units.push_back(nvcc::cuda_unit(source->path, source->options));
    options.fast_math = options.fast_math && source->options.fast_math;
  }
  return {sources, opencl::translate_cuda(units, options)};
}

void note(const SourceError& error, Obstacles& obstacles) {
  const auto* unsupported = dynamic_cast<const UnsupportedError*>(&error);
  if (unsupported == nullptr) {
    obstacles.errors.emplace_back(error.what());
    return;
  }
  for (const UnsupportedUse& use : unsupported->uses) {
    const auto is_same = [&](const UnsupportedUse& known) {
      return known.feature == use.feature && known.location == use.location;
    };
    if (std::ranges::none_of(obstacles.unsupported, is_same)) obstacles.unsupported.push_back(use);
  }
}

}  // namespace

std::vector<DeviceCode> translate_device_code(const Project& project, Obstacles& obstacles) {
  std::vector<DeviceCode> programs;
  std::vector<const Source*> all;
  bool needs_linking = false;
  for (const Source& source : project.sources) {
    if (source.language != nvcc::Language::Cuda) continue;
    all.push_back(&source);
    try {
      programs.push_back(translate({&source}));
    } catch (const UndefinedSymbolError&) {
      needs_linking = true;
    } catch (const SourceError& error) {
      note(error, obstacles);
    }
  }
  if (!needs_linking || !obstacles.empty()) return programs;
  if (std::ranges::count(project.sources, true, &Source::has_main) > 1) {
    obstacles.errors.emplace_back(
        "error: device code is shared between files, and there is more than one main function; port one program at a "
        "time");
    return {};
  }
  try {
    return {translate(all)};
  } catch (const SourceError& error) {
    note(error, obstacles);
    return {};
  }
}

}  // namespace kernport::port
