// An OpenCL layer: the loader puts it between a program and any driver. It captures launch number 1, 2, 4, 8 and so on
// of each kernel, so a million launches cost twenty captures.
#include <CL/cl_layer.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <mutex>
#include <set>

#include "harness/record/capture.h"
#include "harness/worker/opencl_query.h"

namespace kernport::harness {
namespace {

const cl_icd_dispatch* driver = nullptr;

struct SetArgument {
  Argument argument;
  cl_mem buffer = nullptr;
  const char* obstacle = nullptr;
};

struct KernelState {
  std::string source;
  std::string options;
  std::map<cl_uint, SetArgument> arguments;
  size_t* launches = nullptr;  // shared by the kernel objects of one name, source and options
};

/// Never destroyed, since a program may call OpenCL from its exit handlers.
struct State {
  std::mutex mutex;
  Path folder;
  std::map<void*, const char*> objects;  // null for a buffer; otherwise why it cannot be recorded
  std::map<cl_kernel, KernelState> kernels;
  std::map<std::string, size_t> launch_counts;
  std::set<cl_event> open_user_events;
}* state = nullptr;

using Lock = std::scoped_lock<std::mutex>;

/// Replaces the function `Entry` of the table with one that also calls `Note` on its result and arguments.
template <auto Entry, auto Note, class Value, class... Arguments>
void observe_with(Value (*&slot)(Arguments...)) {
  slot = [](Arguments... arguments) {
    const Value value = (driver->*Entry)(arguments...);
    const Lock lock(state->mutex);
    Note(value, arguments...);
    return value;
  };
}

template <auto Entry, auto Note>
void observe(cl_icd_dispatch& table) {
  observe_with<Entry, Note>(table.*Entry);
}

// A handle's address may be reused, so each new object replaces what was known under it.
constexpr auto kNoteBuffer = [](void* buffer, auto...) { state->objects[buffer] = nullptr; };
constexpr auto kNoteImage = [](void* image, auto...) {
  state->objects[image] = "it takes an image, a sampler or a pipe";
};

constexpr auto kNoteClone = [](cl_kernel copy, cl_kernel original, cl_int*) {
  state->kernels[copy] = state->kernels[original];
};
constexpr auto kNoteUserEvent = [](cl_event event, auto...) { state->open_user_events.insert(event); };
constexpr auto kNoteEventStatus = [](cl_int, cl_event event, cl_int) { state->open_user_events.erase(event); };
constexpr auto kNoteSvm = [](cl_int, cl_kernel kernel, cl_uint index, const void*) {
  state->kernels[kernel].arguments[index] = {.obstacle = "it takes shared virtual memory"};
};

/// The program is asked now, since some drivers forget it once it is released, even while it has kernels.
void note_kernel(cl_kernel kernel, cl_program program, const char* /*name*/, cl_int* /*code*/) {
  if (kernel == nullptr) return;
  KernelState& known = state->kernels[kernel] = {query_text(driver->clGetProgramInfo, program, CL_PROGRAM_SOURCE)};
  for (cl_device_id device : query_list<cl_device_id>(driver->clGetProgramInfo, program, CL_PROGRAM_DEVICES)) {
    if (known.options.empty())
      known.options = query_text(driver->clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS);
  }
}

void note_kernels(cl_int code, cl_program program, cl_uint count, cl_kernel* kernels, const cl_uint* made) {
  if (code != CL_SUCCESS || kernels == nullptr) return;
  for (cl_uint i = 0; i < (made != nullptr ? *made : count); ++i) note_kernel(kernels[i], program, nullptr, nullptr);
}

void note_argument(cl_int code, cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  if (code != CL_SUCCESS) return;
  SetArgument& set = state->kernels[kernel].arguments[index];
  // Null also stands for a null buffer; the kernel's signature tells them apart later.
  set = {{Argument::Kind::Local, size}};
  if (value == nullptr) return;
  const auto* bytes = static_cast<const std::byte*>(value);
  set = {{Argument::Kind::Value, 0, {bytes, bytes + size}}};
  void* handle = size == sizeof(void*) ? load<void*>(bytes) : nullptr;
  const auto object = state->objects.find(handle);
  if (handle == nullptr || object == state->objects.end()) return;
  set = {{Argument::Kind::Buffer}, static_cast<cl_mem>(handle), object->second};
}

std::vector<size_t> range_of(const size_t* values, cl_uint dimensions) {
  return values == nullptr ? std::vector<size_t>() : std::vector<size_t>(values, values + dimensions);
}

bool overlap(cl_mem a, cl_mem b) {
  const auto place = [](cl_mem buffer) {
    auto* parent = query<cl_mem>(driver->clGetMemObjectInfo, buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
    const auto start = query<size_t>(driver->clGetMemObjectInfo, buffer, CL_MEM_OFFSET);
    return std::tuple(parent != nullptr ? parent : buffer, start,
                      start + query<size_t>(driver->clGetMemObjectInfo, buffer, CL_MEM_SIZE));
  };
  const auto [a_whole, a_start, a_end] = place(a);
  const auto [b_whole, b_start, b_end] = place(b);
  return a_whole == b_whole && a_start < b_end && b_start < a_end;
}

/// One launch, from just before it is enqueued until it has finished.
class Recording {
 public:
  Recording(cl_command_queue queue, cl_kernel kernel, KernelLaunch launch) : queue_(queue), kernel_(kernel) {
    capture_.launch = std::move(launch);
  }

  /// Counts the launch, and says whether it is one to capture.
  bool is_due() {
    const Lock lock(state->mutex);
    KernelState& known = state->kernels[kernel_];
    if (known.launches == nullptr) {
      known.launches = &state->launch_counts[kernel_name() + hash_of(known.source + known.options)];
    }
    capture_.number = ++*known.launches;
    if (!std::has_single_bit(capture_.number)) return false;
    describe(known);
    for (const auto& [index, set] : known.arguments) add_argument(set);
    if (capture_.source.empty()) capture_.obstacle = "its program was not built from source in one step";
    // Waiting for the queue could then wait for ever.
    if (!state->open_user_events.empty()) capture_.obstacle = "it was launched while a user event was open";
    return true;
  }

  void read_before(cl_uint event_count, const cl_event* events) {
    if (capture_.obstacle.empty() && event_count != 0) driver->clWaitForEvents(event_count, events);
    read_buffers(&CapturedBuffer::before);
  }

  void read_after() {
    read_buffers(&CapturedBuffer::after);
    write_capture(state->folder, capture_);
  }

 private:
  std::string kernel_name() const { return query_text(driver->clGetKernelInfo, kernel_, CL_KERNEL_FUNCTION_NAME); }

  void describe(const KernelState& known) {
    auto* device = query<cl_device_id>(driver->clGetCommandQueueInfo, queue_, CL_QUEUE_DEVICE);
    auto* platform = query<cl_platform_id>(driver->clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    capture_.launch.kernel = kernel_name();
    capture_.source = known.source;
    capture_.options = known.options;
    capture_.working_folder = std::filesystem::current_path();
    capture_.platform = query_text(driver->clGetPlatformInfo, platform, CL_PLATFORM_NAME);
    capture_.device_extensions = query_text(driver->clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS);
  }

  void add_argument(const SetArgument& set) {
    Argument& argument = capture_.launch.arguments.emplace_back(set.argument);
    if (set.obstacle != nullptr) capture_.obstacle = set.obstacle;
    if (set.obstacle != nullptr || set.buffer == nullptr) return;
    argument.number = std::ranges::find(buffers_, set.buffer) - buffers_.begin();
    if (argument.number < buffers_.size()) return;
    if (std::ranges::any_of(buffers_, std::bind_front(overlap, set.buffer))) capture_.obstacle = "its buffers overlap";
    buffers_.push_back(set.buffer);
  }

  void read_buffers(std::string CapturedBuffer::* moment) {
    if (!capture_.obstacle.empty()) return;
    if (driver->clFinish(queue_) != CL_SUCCESS) capture_.obstacle = "it failed";
    capture_.buffers.resize(buffers_.size());
    for (size_t i = 0; i < buffers_.size() && capture_.obstacle.empty(); ++i) {
      std::string bytes(query<size_t>(driver->clGetMemObjectInfo, buffers_[i], CL_MEM_SIZE), '\0');
      if (!read(buffers_[i], bytes) && !read_through_copy(buffers_[i], bytes))
        capture_.obstacle = "a buffer could not be read";
      capture_.buffers[i].*moment = write_blob(state->folder, bytes);
    }
  }

  bool read(cl_mem buffer, std::string& bytes) const {
    return driver->clEnqueueReadBuffer(queue_, buffer, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr) ==
           CL_SUCCESS;
  }

  /// For buffers that the host may not read.
  bool read_through_copy(cl_mem buffer, std::string& bytes) const {
    auto* context = query<cl_context>(driver->clGetMemObjectInfo, buffer, CL_MEM_CONTEXT);
    cl_mem copy = driver->clCreateBuffer(context, CL_MEM_READ_WRITE, bytes.size(), nullptr, nullptr);
    if (copy == nullptr) return false;
    const bool done =
        driver->clEnqueueCopyBuffer(queue_, buffer, copy, 0, 0, bytes.size(), 0, nullptr, nullptr) == CL_SUCCESS &&
        driver->clFinish(queue_) == CL_SUCCESS && read(copy, bytes);
    driver->clReleaseMemObject(copy);
    return done;
  }

  cl_command_queue queue_;
  cl_kernel kernel_;
  std::vector<cl_mem> buffers_;
  Capture capture_;
};

/// A launch that cannot be recorded must still run.
template <class Step>
bool attempt(Step step) try {
  step();
  return true;
} catch (const std::exception& error) {
  std::fprintf(stderr, "kernport: warning: a launch was not recorded: %s\n", error.what());
  return false;
}

cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                     const size_t* global, const size_t* local, cl_uint event_count, const cl_event* events,
                     cl_event* event) {
  const auto enqueue = [&] {
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, event_count, events, event);
  };
  if (queue == nullptr || kernel == nullptr || global == nullptr || dimensions < 1 || dimensions > 3 ||
      std::count(global, global + dimensions, 0) != 0) {
    return enqueue();
  }
  Recording recording(queue, kernel,
                      {"", range_of(global, dimensions), range_of(local, dimensions), range_of(offset, dimensions)});
  bool is_due = false;
  const bool is_ready = attempt([&] {
    is_due = recording.is_due();
    if (is_due) recording.read_before(event_count, events);
  });
  const cl_int code = enqueue();
  if (is_ready && is_due && code == CL_SUCCESS) attempt([&] { recording.read_after(); });
  return code;
}

cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint event_count, const cl_event* events,
                    cl_event* event) {
  const size_t one = 1;
  return enqueue_range(queue, kernel, 1, nullptr, &one, &one, event_count, events, event);
}

void intercept(cl_icd_dispatch& table) {
  using Table = cl_icd_dispatch;
  observe<&Table::clCreateBuffer, kNoteBuffer>(table);
  observe<&Table::clCreateBufferWithProperties, kNoteBuffer>(table);
  observe<&Table::clCreateSubBuffer, kNoteBuffer>(table);
  observe<&Table::clCreateImage, kNoteImage>(table);
  observe<&Table::clCreateImage2D, kNoteImage>(table);
  observe<&Table::clCreateImage3D, kNoteImage>(table);
  observe<&Table::clCreateImageWithProperties, kNoteImage>(table);
  observe<&Table::clCreatePipe, kNoteImage>(table);
  observe<&Table::clCreateSampler, kNoteImage>(table);
  observe<&Table::clCreateSamplerWithProperties, kNoteImage>(table);
  observe<&Table::clCreateKernel, note_kernel>(table);
  observe<&Table::clCreateKernelsInProgram, note_kernels>(table);
  observe<&Table::clCloneKernel, kNoteClone>(table);
  observe<&Table::clSetKernelArg, note_argument>(table);
  observe<&Table::clSetKernelArgSVMPointer, kNoteSvm>(table);
  observe<&Table::clCreateUserEvent, kNoteUserEvent>(table);
  observe<&Table::clSetUserEventStatus, kNoteEventStatus>(table);
  table.clEnqueueNDRangeKernel = enqueue_range;
  table.clEnqueueTask = enqueue_task;
}

}  // namespace
}  // namespace kernport::harness

extern "C" [[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info name, size_t room, void* value,
                                                                size_t* size) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (name != CL_LAYER_API_VERSION || (value != nullptr && room < sizeof version)) return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, &version, sizeof version);
  if (size != nullptr) *size = sizeof version;
  return CL_SUCCESS;
}

extern "C" [[gnu::visibility("default")]] cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target,
                                                             cl_uint* own_entries, const cl_icd_dispatch** own_table) {
  using namespace kernport::harness;
  constexpr cl_uint kEntries = sizeof(cl_icd_dispatch) / sizeof(void*);
  const char* folder = std::getenv(kCaptureFolderVariable);
  if (entries < kEntries || folder == nullptr || state != nullptr) return CL_INVALID_VALUE;
  driver = target;
  state = new State{.folder = folder};
  static cl_icd_dispatch table = *target;
  intercept(table);
  *own_entries = kEntries;
  *own_table = &table;
  return CL_SUCCESS;
}
