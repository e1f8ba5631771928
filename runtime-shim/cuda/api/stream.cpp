// Streams and events.
#include "runtime-shim/cuda/core/runtime.h"

using namespace kernport::cuda;

namespace {

template <class Object>
Object* create(std::map<Object*, std::unique_ptr<Object>>& objects, unsigned flags) {
  auto object = std::make_unique<Object>();
  object->flags = flags;
  Object* handle = object.get();
  objects.emplace(handle, std::move(object));
  return handle;
}

Marker& reached_marker(Context& context, cudaEvent_t handle) {
  const CUevent_st& event = context.event(handle);
  require(event.marker && (event.flags & cudaEventDisableTiming) == 0, cudaErrorInvalidResourceHandle);
  require(event.marker->is_reached(), cudaErrorNotReady);
  return *event.marker;
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return api_call([&](Context& context) {
    require(stream != nullptr && flags <= cudaStreamNonBlocking);
    *stream = create(context.streams, flags);
  });
}

// As on a GPU that has no priorities, each one is clamped to 0.
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return api_call([&](Context& context) {
    context.stream(stream);
    result(priority) = 0;
  });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = 0;
  if (greatest != nullptr) *greatest = 0;
  return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return api_call([&](Context& context) { result(flags) = context.stream(stream).flags; });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return api_call(
      [&](Context& context) { require(context.streams.erase(stream) == 1, cudaErrorInvalidResourceHandle); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return api_call([&](Context& context) {
    context.stream(stream);
    context.synchronize();
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return api_call([&](Context& context) {
    context.stream(stream);
    require(context.is_idle(), cudaErrorNotReady);
    context.synchronize();
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  // What the event marks is already ahead in the queue.
  return api_call([&](Context& context) {
    context.stream(stream);
    context.event(event);
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned flags) {
  if (callback == nullptr || flags != 0) return last_error() = cudaErrorInvalidValue;
  const cudaError_t status = cudaStreamSynchronize(stream);
  if (status != cudaErrorInvalidResourceHandle) callback(stream, status, data);
  return status;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  if (function == nullptr) return last_error() = cudaErrorInvalidValue;
  const cudaError_t status = cudaStreamSynchronize(stream);
  if (status == cudaSuccess) function(data);
  return status;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return api_call([&](Context& context) {
    require(event != nullptr && flags <= (cudaEventBlockingSync | cudaEventDisableTiming));
    *event = create(context.events, flags);
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return api_call([&](Context& context) { require(context.events.erase(event) == 1, cudaErrorInvalidResourceHandle); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return api_call([&](Context& context) {
    context.stream(stream);
    std::unique_ptr<Marker>& marker = context.event(event).marker;
    marker = context.queue().mark();
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return api_call([&](Context& context) {
    if (const auto& marker = context.event(event).marker) marker->wait();
    context.settle();
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return api_call([&](Context& context) {
    if (const auto& marker = context.event(event).marker) require(marker->is_reached(), cudaErrorNotReady);
    context.settle();
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return api_call([&](Context& context) {
    const int64_t from = reached_marker(context, start).nanoseconds();
    result(milliseconds) = static_cast<float>(reached_marker(context, end).nanoseconds() - from) * 1e-6F;
  });
}
