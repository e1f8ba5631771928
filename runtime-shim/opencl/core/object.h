// Counted objects, and the handles by which applications know them.
#pragma once

#include <CL/cl_icd.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include "runtime-shim/opencl/core/error.h"

namespace kernport::opencl {

/// Filled before the first handle is given out.
inline cl_icd_dispatch dispatch_table;

/// The ICD loader finds a handle's driver through its first word.
struct HandleHeader {
  const cl_icd_dispatch* dispatch = &dispatch_table;
  cl_int tag = 0;
};

}  // namespace kernport::opencl

// NOLINTBEGIN(bugprone-reserved-identifier): cl.h chose these names
struct _cl_platform_id : kernport::opencl::HandleHeader {};
struct _cl_device_id : kernport::opencl::HandleHeader {};
struct _cl_context : kernport::opencl::HandleHeader {};
struct _cl_command_queue : kernport::opencl::HandleHeader {};
struct _cl_mem : kernport::opencl::HandleHeader {};
struct _cl_sampler : kernport::opencl::HandleHeader {};
struct _cl_program : kernport::opencl::HandleHeader {};
struct _cl_kernel : kernport::opencl::HandleHeader {};
struct _cl_event : kernport::opencl::HandleHeader {};
// NOLINTEND(bugprone-reserved-identifier)

namespace kernport::opencl {

/// `kInvalid`, the error for a bad handle of this kind, doubles as the type tag.
template <class Handle, cl_int kInvalid>
class Object : public Handle {
 public:
  static constexpr cl_int kInvalidHandle = kInvalid;

  Object() { this->tag = kInvalid; }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() { *static_cast<volatile cl_int*>(&this->tag) = 0; }

  Handle* handle() { return this; }
  cl_uint reference_count() const { return references_; }
  void retain() { references_.fetch_add(1, std::memory_order_relaxed); }
  void release() {
    if (references_.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    // The user may free what the object points to, but must still find its parents alive.
    while (!release_callbacks_.empty()) {
      release_callbacks_.back()();
      release_callbacks_.pop_back();
    }
    delete this;
  }

  /// Callbacks run last first.
  void on_release(std::function<void()> callback) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    release_callbacks_.push_back(std::move(callback));
  }

 private:
  std::atomic<cl_uint> references_ = 1;
  std::vector<std::function<void()>> release_callbacks_;
};

/// The object behind a handle that the application passed.
template <class T, class Handle>
T& from(Handle* handle, cl_int error = T::kInvalidHandle) {
  require(handle != nullptr && handle->dispatch == &dispatch_table && handle->tag == T::kInvalidHandle, error);
  return *static_cast<T*>(handle);
}

/// Holds one reference.
template <class T>
class Ref {
 public:
  Ref() = default;
  explicit Ref(T& object) : object_(&object) { object.retain(); }
  Ref(const Ref& other) : object_(other.object_) {
    if (object_) object_->retain();
  }
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_) object_->release();
  }

  template <class... Arguments>
  static Ref make(Arguments&&... arguments) {
    Ref made;
    made.object_ = new T(std::forward<Arguments>(arguments)...);
    return made;
  }

  T* get() const { return object_; }
  T* operator->() const { return object_; }
  T& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }
  /// Hands the reference to the application.
  T* give_away() { return std::exchange(object_, nullptr); }

 private:
  T* object_ = nullptr;
};

}  // namespace kernport::opencl
