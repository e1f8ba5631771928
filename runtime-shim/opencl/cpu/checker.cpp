#include "runtime-shim/opencl/cpu/checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <mutex>
#include <optional>
#include <set>

#include "kernport/check.h"
#include "runtime-shim/opencl/cpu/shadow.h"

namespace kernport::opencl {
namespace {

constexpr const char* kKindNames[] = {"read", "write", "atomic update", "atomic read", "atomic write"};

bool is_write(CheckedAccess::Kind kind) { return kind != CheckedAccess::Read && kind != CheckedAccess::AtomicRead; }
bool is_atomic(CheckedAccess::Kind kind) { return kind >= CheckedAccess::Atomic; }

class FaultFinder : public Checker {
 public:
  FaultFinder(std::string kernel, const Dispatch& dispatch, bool knows_all_memory)
      : kernel_(std::move(kernel)),
        range_(dispatch.range),
        buffers_(dispatch.buffers),
        knows_all_memory_(knows_all_memory) {
    // Buffers that overlap share a shadow, so that a race between two arguments is seen.
    std::vector<BufferSpan> sorted = buffers_;
    std::ranges::sort(sorted, {}, &BufferSpan::start);
    for (const BufferSpan& buffer : sorted) {
      const auto* start = static_cast<const char*>(buffer.start);
      if (!shadows_.empty() && shadows_.back().holds(start, 1)) {
        shadows_.back().extend(start + buffer.bytes);
      } else {
        shadows_.emplace_back(start, buffer.bytes);
      }
      shadows_.back().is_written |= !buffer.read_only;
    }
    global_shadows_ = shadows_.size();
  }

  std::vector<std::string> finish() && {
    end_group();
    return std::move(faults_);
  }

  void start(const WorkItem& item) override {
    if (item.linear_id != 0) return;
    end_group();
    group_start_ += items_.size();
    items_.assign(item.get_local_size(0) * item.get_local_size(1) * item.get_local_size(2), {});
    groups_.push_back({group_start_, item});
    for (size_t i = global_shadows_; i < shadows_.size(); ++i) shadows_[i].forget();
  }

  void add_local_memory(const void* start, size_t bytes) override {
    const auto* address = static_cast<const char*>(start);
    if (shadow_of(address, 1) == nullptr) shadows_.emplace_back(address, bytes).is_written = true;
  }

  void barrier(const WorkItem& item, const char* where) override {
    settle_write();
    const uint32_t passed = items_[item.linear_id].barriers++;
    if (passed == barriers_.size()) barriers_.push_back(where);
    if (std::strcmp(barriers_[passed], where) == 0) return;
    report(where, "divergent barrier", id_of(item),
           fmt::format("other work-items of the group wait at {}", barriers_[passed]));
  }

  void sub_group_met(const WorkItem& item, unsigned active) override {
    const size_t first = item.linear_id - item.linear_id % kSubGroupSize;
    if (item.linear_id != first + __builtin_ctz(active)) return;
    ++clock_;
    for (; active != 0; active &= active - 1) items_[first + __builtin_ctz(active)].met_at = clock_;
  }

  void* access(const WorkItem& item, void* pointer, const CheckedAccess& access) override {
    settle_write();
    char* address = static_cast<char*>(pointer);
    Shadow* shadow = access.space == CheckedAccess::Private ? nullptr : shadow_of(address, access.bytes);
    if (!is_in_bounds(address, access, shadow, id_of(item))) {
      harmless_.assign(access.bytes / sizeof(Block) + 1, {});
      return harmless_.data();
    }
    if ((reinterpret_cast<size_t>(address) - access.offset) % access.alignment != 0) {
      report(access.where, "misaligned access", id_of(item),
             fmt::format("{} needs an alignment of {} bytes", describe(access), access.alignment));
    }
    if (shadow != nullptr && shadow->is_written) track(*shadow, address, access, item);
    return pointer;
  }

 private:
  struct Item {
    uint32_t barriers = 0;
    uint32_t met_at = 0;  // when it last met its sub-group
  };
  struct Group {
    uint64_t first_id;
    WorkItem first_item;
  };
  /// A write that races with another, which is harmless if it turns out to store the same value.
  struct PendingWrite {
    const char* address;
    std::string old_bytes;
    CheckedAccess access;
    uint64_t id;
    Touch earlier;
  };

  uint64_t id_of(const WorkItem& item) const { return group_start_ + item.linear_id; }

  std::string name_of(uint64_t id) const {
    const Group& group = *std::prev(std::ranges::upper_bound(groups_, id, {}, &Group::first_id));
    std::vector<size_t> coordinates;
    uint64_t rest = id - group.first_id;
    for (unsigned d = 0; d < range_.dimensions; ++d) {
      coordinates.push_back(group.first_item.get_global_id(d) + rest % group.first_item.get_local_size(d));
      rest /= group.first_item.get_local_size(d);
    }
    return fmt::format("work-item ({})", fmt::join(coordinates, ", "));
  }

  static std::string describe(const CheckedAccess& access) {
    return fmt::format("the {}-byte {}{}", access.bytes, kKindNames[access.kind],
                       *access.name != '\0' ? fmt::format(" of '{}'", access.name) : "");
  }

  bool is_new(const char* where, std::string_view fault) { return reported_.emplace(where, fault).second; }

  void report(const char* where, std::string_view fault, uint64_t id, const std::string& detail) {
    if (is_new(where, fault))
      faults_.push_back(
          fmt::format("{}: error: {} in kernel '{}', {}: {}", where, fault, kernel_, name_of(id), detail));
  }

  void report_race(const CheckedAccess& access, uint64_t id, const Touch& earlier) {
    if (reported_.contains({access.where, "data race"})) return;
    report(access.where, "data race", id,
           fmt::format("{} has no barrier after the {} by {} at {}", describe(access), kKindNames[earlier.kind],
                       name_of(earlier.id), earlier.where));
  }

  Shadow* shadow_of(const char* address, size_t bytes) {
    const auto found =
        std::ranges::find_if(shadows_, [&](const Shadow& shadow) { return shadow.holds(address, bytes); });
    return found != shadows_.end() ? &*found : nullptr;
  }

  bool is_in_bounds(const char* address, const CheckedAccess& access, const Shadow* shadow, uint64_t id) {
    if (*access.name == '\0') {
      const bool must_be_known =
          access.space == CheckedAccess::Local || (access.space == CheckedAccess::Global && knows_all_memory_);
      if (shadow != nullptr || !must_be_known) return true;
      report(access.where, "out-of-bounds access", id, describe(access) + " is outside every buffer");
      return false;
    }
    size_t bytes = access.origin_bytes;
    if (bytes == 0 && access.space == CheckedAccess::Local) {
      const Shadow* memory = shadow_of(access.origin, 1);
      bytes = memory != nullptr ? memory->bytes() : 0;
    } else if (bytes == 0) {
      for (const BufferSpan& buffer : buffers_)
        bytes = std::max(bytes, buffer.start == access.origin ? buffer.bytes : 0);
      // A pointer into shared virtual memory may be followed backwards.
      if (access.origin != nullptr && !knows_all_memory_ &&
          (bytes == 0 || shadow != nullptr || address < access.origin))
        return true;
    }
    const ptrdiff_t offset = address - access.origin;
    if (offset >= 0 && offset + access.bytes <= bytes) return true;
    report(access.where, "out-of-bounds access", id,
           fmt::format("{} is at byte {} of {}", describe(access), offset, bytes));
    return false;
  }

  /// Whether nothing orders `earlier` before what `item` does now.
  bool is_concurrent(const Touch& earlier, const WorkItem& item) const {
    if (earlier.where == nullptr || earlier.id == id_of(item)) return false;
    if (earlier.id < group_start_) return true;
    const Item& own = items_[item.linear_id];
    const bool has_met =
        (earlier.id - group_start_) / kSubGroupSize == item.linear_id / kSubGroupSize && earlier.clock < own.met_at;
    return earlier.barriers >= own.barriers && !has_met;
  }

  void track(Shadow& shadow, const char* address, const CheckedAccess& access, const WorkItem& item) {
    const Touch now{access.where, id_of(item), items_[item.linear_id].barriers, clock_, access.kind};
    const auto conflicts = [&](const Touch& earlier) {
      return is_concurrent(earlier, item) && !(is_atomic(earlier.kind) && is_atomic(access.kind));
    };
    bool is_initialized = false;
    shadow.for_each_cell(address, access.bytes, [&](Shadow::Cell& cell) {
      is_initialized |= cell.write.where != nullptr;
      if (conflicts(cell.write) && access.kind == CheckedAccess::Write && cell.write.kind == CheckedAccess::Write) {
        pending_ = {address, std::string(address, access.bytes), access, now.id, cell.write};
      } else if (conflicts(cell.write)) {
        report_race(access, now.id, cell.write);
      }
      if (is_write(access.kind) && conflicts(cell.read)) report_race(access, now.id, cell.read);
      // The oldest access that is still unordered conflicts with all that a later one would.
      Touch& slot = is_write(access.kind) ? cell.write : cell.read;
      if (!is_concurrent(slot, item) || (is_atomic(slot.kind) && !is_atomic(access.kind))) slot = now;
    });
    const bool needs_value = access.kind != CheckedAccess::Write && access.kind != CheckedAccess::AtomicWrite;
    if (needs_value && !is_initialized && &shadow >= shadows_.data() + global_shadows_) {
      report(access.where, "uninitialised local memory", now.id, describe(access) + " finds nothing written");
    }
  }

  void settle_write() {
    if (!pending_) return;
    if (std::memcmp(pending_->address, pending_->old_bytes.data(), pending_->old_bytes.size()) != 0) {
      report_race(pending_->access, pending_->id, pending_->earlier);
    }
    pending_.reset();
  }

  void end_group() {
    settle_write();
    for (size_t i = 0; i < items_.size(); ++i) {
      if (items_[i].barriers == barriers_.size()) continue;
      report(barriers_[items_[i].barriers], "divergent barrier", group_start_ + i,
             "it finishes without reaching this barrier");
      break;
    }
    barriers_.clear();
  }

  const std::string kernel_;
  const Range range_;
  const std::vector<BufferSpan> buffers_;
  const bool knows_all_memory_;
  std::vector<Shadow> shadows_;  // of global memory, and then of local memory
  size_t global_shadows_ = 0;
  std::vector<Group> groups_;
  uint64_t group_start_ = 0;  // work-items are numbered in the order in which they start
  std::vector<Item> items_;
  std::vector<const char*> barriers_;  // that the group has reached
  uint32_t clock_ = 0;
  std::optional<PendingWrite> pending_;
  std::vector<Block> harmless_;
  std::set<std::pair<const char*, std::string_view>> reported_;
  std::vector<std::string> faults_;
};

}  // namespace

std::vector<std::string> run_checked(const KernelCode& code, const KernelSignature& kernel, const Dispatch& dispatch,
                                     char* globals, bool knows_all_memory) {
  FaultFinder finder(kernel.name, dispatch, knows_all_memory);
  Checker* checker = &finder;
  std::vector<void*> arguments(dispatch.arguments.begin(), dispatch.arguments.begin() + kernel.parameters.size());
  for (size_t i = 0; i < kernel.parameters.size(); ++i) {
    if (kernel.parameters[i].kind == ParameterKind::Local) arguments.push_back(arguments[i]);
  }
  arguments.push_back(static_cast<void*>(&checker));
  const Launch launch{dispatch.range, arguments.data(), globals};
  const Plan plan = code.plan(launch);
  std::vector<Block> scratch(plan.scratch_bytes / sizeof(Block) + 1);
  if (plan.tasks != 0) code.run(launch, 0, plan.tasks, reinterpret_cast<char*>(scratch.data()));
  return std::move(finder).finish();
}

void report_faults(const std::vector<std::string>& faults) {
  if (faults.empty()) return;
  static std::mutex mutex;
  static std::set<std::string> places;
  const char* log = std::getenv("KERNPORT_CHECK_LOG");
  if (log == nullptr) throw ApiError{CL_OUT_OF_RESOURCES, fmt::to_string(fmt::join(faults, "\n"))};
  const std::lock_guard lock(mutex);
  for (const std::string& fault : faults) {
    if (!places.insert(fault.substr(0, fault.find(", work-item"))).second) continue;
    fmt::print(stderr, "{}\n", fault);
    std::ofstream(log, std::ios::app) << fault << '\n';
  }
}

}  // namespace kernport::opencl
