#include "runtime-shim/opencl/core/kernel.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime-shim/opencl/core/alignment.h"

namespace kernport::opencl {
namespace {

std::vector<Kernel::Build> find_builds(Program& program, const std::string& name) {
  const Executables executables = program.executables();
  std::vector<Kernel::Build> builds;
  for (const auto& executable : executables) {
    const auto& kernels = executable->linked->kernels;
    const auto found = std::ranges::find(kernels, name, &KernelSignature::name);
    if (found != kernels.end()) builds.push_back({executable, static_cast<size_t>(found - kernels.begin())});
  }
  require(!builds.empty(), CL_INVALID_KERNEL_NAME);
  const auto agrees = [&](const Kernel::Build& build) {
    return build.signature().parameters == builds.front().signature().parameters;
  };
  require(builds.size() == executables.size() && std::ranges::all_of(builds, agrees), CL_INVALID_KERNEL_DEFINITION);
  return builds;
}

}  // namespace

struct Arguments::Bound : Dispatch {
  std::vector<Block> values;
  std::vector<Ref<Memory>> owners;
};

Arguments::Arguments(const KernelSignature& signature) : signature_(&signature) {
  size_t end = 0;
  for (const Parameter& parameter : signature.parameters) {
    const size_t alignment = std::min(std::bit_ceil(parameter.size), sizeof(Block));
    slots_.push_back({.offset = round_up(end, alignment)});
    end = slots_.back().offset + parameter.size;
  }
  values_.resize(end / sizeof(Block) + 1);
}

void Arguments::set(size_t index, const void* value, size_t size, std::optional<std::span<char>> buffer,
                    const Memory* owner) {
  Slot& slot = slots_[index];
  std::memcpy(reinterpret_cast<char*>(values_.data()) + slot.offset, value, size);
  slot = {slot.offset, true, buffer};
  if (owner != nullptr) slot.owner = owner->watch();
}

size_t Arguments::local_bytes() const {
  constexpr size_t kBeyondAnyDevice = size_t{1} << 40;
  size_t total = 0;
  for (size_t i = 0; i < slots_.size(); ++i) {
    if (signature_->parameters[i].kind != ParameterKind::Local) continue;
    size_t bytes = 0;
    std::memcpy(&bytes, reinterpret_cast<const char*>(values_.data()) + slots_[i].offset, sizeof bytes);
    total += std::min(bytes, kBeyondAnyDevice);
  }
  return total;
}

std::shared_ptr<const Dispatch> Arguments::bind(const Range& range, size_t largest_shared_bytes) const {
  auto bound = std::make_shared<Bound>();
  bound->range = range;
  bound->largest_shared_bytes = largest_shared_bytes;
  bound->values = values_;
  bound->arguments.reserve(slots_.size());
  bound->buffers.reserve(slots_.size());
  bound->owners.reserve(slots_.size());
  for (size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    require(slot.is_set, CL_INVALID_KERNEL_ARGS);
    bound->arguments.push_back(reinterpret_cast<char*>(bound->values.data()) + slot.offset);
    if (slot.owner) {
      const std::shared_ptr<Memory> owner = slot.owner->lock();
      if (!owner) {
        throw ApiError{CL_INVALID_KERNEL_ARGS, "the argument '" + signature_->parameters[i].name + "' of '" +
                                                   signature_->name + "' has been released"};
      }
      bound->owners.emplace_back(*owner);
    }
    if (!slot.buffer) {
      bound->has_unknown_buffers = true;
    } else if (!slot.buffer->empty()) {
      bound->buffers.push_back({slot.buffer->data(), slot.buffer->size(), signature_->parameters[i].is_read_only()});
    }
  }
  return bound;
}

Kernel::Kernel(Program& program, const std::string& name)
    : program(program),
      builds(find_builds(program, name)),
      signature(builds.front().signature()),
      arguments(signature) {
  ++program.kernel_count;
}

const Parameter& Kernel::parameter(size_t position) const {
  require(position < signature.parameters.size(), CL_INVALID_ARG_INDEX);
  return signature.parameters[position];
}

const Kernel::Build& Kernel::build_for(const Device& device, cl_int error) const {
  for (const Build& build : builds) {
    if (build.executable->device == &device) return build;
  }
  throw ApiError{error};
}

Work Kernel::prepare(const Build& build, const Range& range) const {
  return build.executable->code->prepare(build.index, arguments.bind(range, context().largest_shared_bytes()));
}

}  // namespace kernport::opencl
