// Errors, and queries and settings of the device.
#include "runtime-shim/cuda/core/runtime.h"

using namespace kernport::cuda;

namespace {

constexpr const char* kUnknownError = "unrecognized error code";

cudaError_t answer(int* place, int value) {
  return api_call([&](Runtime&) { result(place) = value; });
}

/// For hints that nothing here can use.
cudaError_t accept() {
  return api_call([](Context&) {});
}

}  // namespace

cudaError_t cudaPeekAtLastError() { return last_error(); }

cudaError_t cudaGetLastError() {
  const cudaError_t error = last_error();
  // An error that has ruined the context stays until it is reset.
  if (error != cudaErrorAssert && error != cudaErrorLaunchFailure) last_error() = cudaSuccess;
  return error;
}

const char* cudaGetErrorName(cudaError_t error) {
#define KERNPORT_NAME(name, value, description) \
  case name: return #name;
  switch (error) { KERNPORT_CUDA_ERRORS(KERNPORT_NAME) }
  return kUnknownError;
}

const char* cudaGetErrorString(cudaError_t error) {
#define KERNPORT_DESCRIPTION(name, value, description) \
  case name: return description;
  switch (error) { KERNPORT_CUDA_ERRORS(KERNPORT_DESCRIPTION) }
  return kUnknownError;
}

cudaError_t cudaGetDeviceCount(int* count) {
  return api_call([&](Runtime& runtime) {
    result(count) = 0;
    runtime.device();
    *count = 1;
  });
}

cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) { return answer(device, 0); }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUDART_VERSION); }

cudaError_t cudaSetDevice(int device) {
  return api_call([&](Context&) { check_ordinal(device); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return api_call([&](Runtime& runtime) {
    check_ordinal(device);
    result(properties) = properties_of(runtime.device().info());
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return api_call([&](Runtime& runtime) {
    check_ordinal(device);
    const cudaDeviceProp properties = properties_of(runtime.device().info());
#define KERNPORT_ATTRIBUTE(name, number, member) \
  case name: result(value) = static_cast<int>(properties.member); return;
    switch (attribute) { KERNPORT_CUDA_ATTRIBUTES(KERNPORT_ATTRIBUTE) }
    throw Error{cudaErrorInvalidValue};
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api_call([&](Context& context) { context.flags = flags; });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return api_call([&](Context& context) { result(flags) = context.flags | cudaDeviceMapHost; });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api_call([&](Context& context) {
    require(limit <= cudaLimitMallocHeapSize, cudaErrorUnsupportedLimit);
    context.limits[limit] = value;
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return api_call([&](Context& context) {
    require(limit <= cudaLimitMallocHeapSize, cudaErrorUnsupportedLimit);
    result(value) = context.limits[limit];
  });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache /*preference*/) { return accept(); }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*preference*/) { return accept(); }
cudaError_t cudaProfilerStart() { return accept(); }
cudaError_t cudaProfilerStop() { return accept(); }

cudaError_t cudaDeviceSynchronize() {
  return api_call([](Context& context) { context.synchronize(); });
}

cudaError_t cudaDeviceReset() {
  last_error() = cudaSuccess;
  return api_call([](Runtime& runtime) { runtime.reset(); });
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return api_call([&](Runtime&) {
    check_ordinal(device);
    check_ordinal(peer);
    result(can_access) = 0;
  });
}

// A device is not its own peer, and there is no other.
cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
  return last_error() = cudaErrorInvalidDevice;
}
cudaError_t cudaDeviceDisablePeerAccess(int /*peer*/) { return last_error() = cudaErrorInvalidDevice; }
