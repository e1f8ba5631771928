// Entry points are functions that throw ApiError. These adapters give them OpenCL's conventions.
#pragma once

#include <cstring>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>

#include "runtime-shim/opencl/core/object.h"

namespace kernport::opencl {

template <auto kFunction>
struct Entry;

/// A function that returns nothing gives its error as the result.
template <class... Parameters, void (*kFunction)(Parameters...)>
struct Entry<kFunction> {
  static cl_int call(Parameters... arguments) noexcept {
    try {
      kFunction(arguments...);
      return CL_SUCCESS;
    } catch (...) {
      return current_error();
    }
  }
};

/// A function that returns something gives its error through one more parameter.
template <class Result, class... Parameters, Result* (*kFunction)(Parameters...)>
struct Entry<kFunction> {
  static Result* call(Parameters... arguments, cl_int* error) noexcept {
    try {
      if (error) *error = CL_SUCCESS;
      return kFunction(arguments...);
    } catch (...) {
      const cl_int code = current_error();
      if (error) *error = code;
      return nullptr;
    }
  }
};

template <auto kFunction>
constexpr auto kEntry = Entry<kFunction>::call;

/// Where a clGet...Info call wants its answer.
struct Answer {
  size_t room;
  void* target;
  size_t* size;

  void bytes(const void* start, size_t count) const {
    require(target == nullptr || room >= count, CL_INVALID_VALUE);
    if (target != nullptr && count != 0) std::memcpy(target, start, count);
    if (size != nullptr) *size = count;
  }
  /// The type is always spelled out, since it is the size of the answer.
  template <class T>
  void value(std::type_identity_t<T> answer) const {
    bytes(&answer, sizeof(T));  // NOLINT(bugprone-sizeof-expression): handles are pointers
  }
  template <class T>
  void list(const std::vector<T>& items) const {
    bytes(items.data(), std::span(items).size_bytes());
  }
  void text(const std::string& answer) const { bytes(answer.c_str(), answer.size() + 1); }
};

template <auto kFunction>
struct Query;

template <class Handle, void (*kFunction)(Handle, cl_uint, const Answer&)>
struct Query<kFunction> {
  static void call(Handle handle, cl_uint name, size_t room, void* target, size_t* size) {
    kFunction(handle, name, {room, target, size});
  }
};

template <class Handle, class Part, void (*kFunction)(Handle, Part, cl_uint, const Answer&)>
struct Query<kFunction> {
  static void call(Handle handle, Part part, cl_uint name, size_t room, void* target, size_t* size) {
    kFunction(handle, part, name, {room, target, size});
  }
};

/// The entry point for a function that takes an Answer.
template <auto kFunction>
constexpr auto kQuery = kEntry<Query<kFunction>::call>;

template <class T>
void retain(decltype(std::declval<T>().handle()) handle) {
  from<T>(handle).retain();
}

template <class T>
void release(decltype(std::declval<T>().handle()) handle) {
  from<T>(handle).release();
}

template <class T, class Handle>
void set_release_callback(Handle handle, void (*callback)(Handle, void*), void* user_data) {
  T& object = from<T>(handle);
  require(callback != nullptr, CL_INVALID_VALUE);
  object.on_release([=] { callback(handle, user_data); });
}

/// The list of (name, value) pairs at `list` with its final 0, or nothing for null. Each name may come once.
template <class Property>
std::vector<Property> copy_properties(const Property* list, cl_int error) {
  if (list == nullptr) return {};
  size_t end = 0;
  for (; list[end] != 0; end += 2) {
    for (size_t earlier = 0; earlier < end; earlier += 2) require(list[earlier] != list[end], error);
  }
  return {list, list + end + 1};
}

/// Fills the slot of a feature that the driver does not have.
template <class Result, class... Parameters>
void refuse(Result (*&slot)(Parameters...)) {
  slot = [](Parameters... arguments) -> Result {
    if constexpr (std::is_pointer_v<Result>) {
      if (cl_int* error = std::get<sizeof...(Parameters) - 1>(std::tie(arguments...))) *error = CL_INVALID_OPERATION;
      return nullptr;
    } else {
      (static_cast<void>(arguments), ...);
      return CL_INVALID_OPERATION;
    }
  };
}

// One for each file of entry points.
void add_platform_entries(cl_icd_dispatch& table);
void add_device_entries(cl_icd_dispatch& table);
void add_context_entries(cl_icd_dispatch& table);
void add_queue_entries(cl_icd_dispatch& table);
void add_memory_entries(cl_icd_dispatch& table);
void add_buffer_command_entries(cl_icd_dispatch& table);
void add_image_entries(cl_icd_dispatch& table);
void add_shared_memory_entries(cl_icd_dispatch& table);
void add_program_entries(cl_icd_dispatch& table);
void add_kernel_entries(cl_icd_dispatch& table);
void add_launch_entries(cl_icd_dispatch& table);

}  // namespace kernport::opencl
