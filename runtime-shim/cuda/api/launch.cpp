// Launching kernels, and their attributes.
#include <algorithm>
#include <cstring>

#include "runtime-shim/cuda/core/runtime.h"

using namespace kernport::cuda;

namespace {

struct Configuration {
  dim3 grid;
  dim3 block;
  size_t shared;
  cudaStream_t stream;
};

/// A stack, since the arguments of one launch can make another.
std::vector<Configuration>& pushed_configurations() {
  // Never destroyed: a global's destructor may launch after this thread's have run.
  alignas(std::vector<Configuration>) thread_local char storage[sizeof(std::vector<Configuration>)];
  thread_local auto* stack = new (storage) std::vector<Configuration>;
  return *stack;
}

Configuration pop_configuration() {
  std::vector<Configuration>& stack = pushed_configurations();
  require(!stack.empty(), cudaErrorMissingConfiguration);
  const Configuration top = stack.back();
  stack.pop_back();
  if (stack.empty()) stack.shrink_to_fit();
  return top;
}

const Kernel& kernel_at(const void* function) { return Runtime::instance().registry.kernel(function); }

size_t max_threads(const cudaDeviceProp& limits, const KernelInterface& kernel) {
  const size_t of_device = limits.maxThreadsPerBlock;
  return kernel.max_threads == 0 ? of_device : std::min(kernel.max_threads, of_device);
}

void check_sizes(const Dispatch& dispatch, const cudaDeviceProp& limits, const KernelInterface& kernel) {
  for (size_t d = 0; d < 3; ++d) {
    require(dispatch.grid[d] != 0 && dispatch.grid[d] <= static_cast<size_t>(limits.maxGridSize[d]),
            cudaErrorInvalidConfiguration);
    require(dispatch.block[d] != 0 && dispatch.block[d] <= static_cast<size_t>(limits.maxThreadsDim[d]),
            cudaErrorInvalidConfiguration);
  }
  const size_t threads = dispatch.block[0] * dispatch.block[1] * dispatch.block[2];
  require(threads <= static_cast<size_t>(limits.maxThreadsPerBlock), cudaErrorInvalidConfiguration);
  require(threads <= max_threads(limits, kernel));
}

Argument pointer_argument(Memory& memory, const void* pointer) {
  const void* address = memory.host_address(pointer);
  Allocation* allocation = memory.find(address);
  if (allocation == nullptr) return {Argument::Kind::Pointer, pointer};
  memory.lend(*allocation);
  return {Argument::Kind::Pointer, memory.device_address(*allocation, address), allocation->size,
          memory.device_address(*allocation, allocation->address)};
}

Argument argument_for(Context& context, const Kernel& kernel, const Parameter& parameter, const void* value,
                      size_t shared) {
  const void* pointer = nullptr;
  switch (parameter.kind) {
    case Parameter::Kind::Value: return {Argument::Kind::Value, value, parameter.number};
    case Parameter::Kind::DynamicShared: return {Argument::Kind::Shared, nullptr, std::max<size_t>(shared, 1)};
    case Parameter::Kind::Pointer: std::memcpy(&pointer, value, sizeof pointer); break;
    case Parameter::Kind::Variable:
      pointer = context.storage(kernel.module->variables[parameter.number]).address;
      break;
    case Parameter::Kind::AssertFlag: pointer = context.assert_flag().address; break;
  }
  return pointer_argument(context.memory, pointer);
}

void launch(Context& context, const Kernel& kernel, const Configuration& configuration, void** values) {
  const auto& [grid, block, shared, stream] = configuration;
  Dispatch dispatch{{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}};
  context.stream(stream);
  check_sizes(dispatch, properties_of(context.device.info()), *kernel.interface);
  LoadedKernel& loaded = context.loaded(kernel);
  require(shared <= loaded.max_dynamic_shared);
  if (!loaded.code) loaded.code = context.device.load(*kernel.module->program, kernel.interface->name);

  dispatch.arguments.reserve(kernel.interface->parameters.size());
  for (const Parameter& parameter : kernel.interface->parameters) {
    require(parameter.is_hidden() || values != nullptr);
    dispatch.arguments.push_back(
        argument_for(context, kernel, parameter, parameter.is_hidden() ? nullptr : *values++, shared));
  }
  if (kernel.interface->loads_pointers) dispatch.also_reachable = context.memory.lend_all();
  context.queue();
  loaded.code->launch(dispatch);
  if (context.memory.has_lent_mirrors()) context.synchronize();
}

void check_layout(const KernelInterface& kernel, const size_t* sizes, size_t count) {
  std::vector<size_t> expected;
  for (const Parameter& parameter : kernel.parameters) {
    if (!parameter.is_hidden())
      expected.push_back(parameter.kind == Parameter::Kind::Value ? parameter.number : sizeof(void*));
  }
  if (!std::equal(expected.begin(), expected.end(), sizes, sizes + count)) {
    fail_loudly(cudaErrorInvalidDeviceFunction,
                "the host and the device disagree on the parameters of '" + kernel.name + "'");
  }
}

}  // namespace

void kernport::cuda::launch_configured(const void* function, void** arguments, const size_t* sizes, size_t count) {
  Configuration configuration{};
  if (api_call([&](Runtime&) { configuration = pop_configuration(); }) != cudaSuccess) return;
  api_call([&](Context& context) {
    check_layout(*kernel_at(function).interface, sizes, count);
    launch(context, kernel_at(function), configuration, arguments);
  });
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
  pushed_configurations().push_back({grid, block, shared, stream});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, void* stream) {
  *grid = dim3(0);  // Clang launches whatever the result is
  *static_cast<cudaStream_t*>(stream) = nullptr;
  return api_call([&](Runtime&) {
    const Configuration top = pop_configuration();
    *grid = top.grid;
    *block = top.block;
    *shared = top.shared;
    *static_cast<cudaStream_t*>(stream) = top.stream;
  });
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                             cudaStream_t stream) {
  return api_call(
      [&](Context& context) { launch(context, kernel_at(kernel), {grid, block, shared, stream}, arguments); });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return api_call([&](Context& context) {
    const Kernel& found = kernel_at(kernel);
    const cudaDeviceProp limits = properties_of(context.device.info());
    result(attributes) = {};
    attributes->sharedSizeBytes = found.interface->static_shared;
    attributes->maxThreadsPerBlock = max_threads(limits, *found.interface);
    attributes->maxDynamicSharedSizeBytes = context.loaded(found).max_dynamic_shared;
    attributes->numRegs = limits.regsPerMultiprocessor / limits.maxThreadsPerMultiProcessor;
    attributes->ptxVersion = attributes->binaryVersion = limits.major * 10 + limits.minor;
    attributes->preferredShmemCarveout = cudaSharedmemCarveoutDefault;
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return api_call([&](Context& context) {
    const Kernel& found = kernel_at(kernel);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) return;
    require(attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0);
    require(found.interface->static_shared + value <= context.device.info().shared_bytes);
    context.loaded(found).max_dynamic_shared = value;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*preference*/) {
  return api_call([&](Runtime&) { kernel_at(kernel); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig /*preference*/) {
  return api_call([&](Runtime&) { kernel_at(kernel); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block_size,
                                                          size_t shared) {
  return api_call([&](Context& context) {
    require(block_size > 0);
    const Kernel& found = kernel_at(kernel);
    const cudaDeviceProp limits = properties_of(context.device.info());
    result(blocks) = 0;
    if (static_cast<size_t>(block_size) > max_threads(limits, *found.interface) ||
        shared > context.loaded(found).max_dynamic_shared)
      return;
    const size_t warps = (block_size + limits.warpSize - 1) / limits.warpSize;
    *blocks = std::min<size_t>(
        {static_cast<size_t>(limits.maxBlocksPerMultiProcessor),
         limits.maxThreadsPerMultiProcessor / limits.warpSize / warps,
         limits.sharedMemPerMultiprocessor / std::max<size_t>(found.interface->static_shared + shared, 1)});
  });
}
