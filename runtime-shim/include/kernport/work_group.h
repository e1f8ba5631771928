// The loops over groups and work-items that generated kernels run in.
#pragma once

#include "kernport/abi.h"
#include "kernport/builtins/numeric.h"

namespace kernport {

/// How one version of a kernel cuts a launch into groups. Each group is a task.
struct Grid {
  size_t group[3];    // zeros keep the launch's local size; a kernel that cannot tell may get another
  unsigned order[3];  // the dimensions, from the one that changes fastest
};

/// Answers OpenCL C's work-item queries. The SIMD lowering asks only about the first work-item of a group.
class WorkItem {
 public:
  KERNPORT_INLINE WorkItem(const Launch& launch, const Grid& grid) : range_(launch.range), globals_(launch.globals) {
    for (int d = 0; d < 3; ++d) {
      if (grid.group[d] != 0) range_.local[d] = grid.group[d];
      groups_[d] = (range_.global[d] + range_.local[d] - 1) / range_.local[d];
    }
  }

  KERNPORT_INLINE u32 get_work_dim() const { return range_.dimensions; }
  KERNPORT_INLINE u64 get_global_size(u32 d) const { return d < 3 ? range_.global[d] : 1; }
  KERNPORT_INLINE u64 get_global_offset(u32 d) const { return d < 3 ? range_.offset[d] : 0; }
  KERNPORT_INLINE u64 get_enqueued_local_size(u32 d) const { return d < 3 ? range_.local[d] : 1; }
  KERNPORT_INLINE u64 get_num_groups(u32 d) const { return d < 3 ? groups_[d] : 1; }
  KERNPORT_INLINE u64 get_group_id(u32 d) const { return d < 3 ? group[d] : 0; }
  KERNPORT_INLINE u64 get_local_id(u32 d) const { return d < 3 ? local_id[d] : 0; }
  KERNPORT_INLINE u64 get_global_id(u32 d) const {
    return d < 3 ? range_.offset[d] + group[d] * range_.local[d] + local_id[d] : 0;
  }
  KERNPORT_INLINE u64 get_local_size(u32 d) const {
    if (d >= 3) return 1;
    const size_t left = range_.global[d] - group[d] * range_.local[d];
    return left < range_.local[d] ? left : range_.local[d];
  }
  KERNPORT_INLINE u64 get_local_linear_id() const { return linear_id; }
  KERNPORT_INLINE const WorkItem* get_work_item() const { return this; }
  KERNPORT_INLINE char* get_program_variables() const { return globals_; }

  size_t group[3] = {};
  size_t local_id[3] = {};
  size_t linear_id = 0;

 private:
  Range range_;
  char* globals_;
  size_t groups_[3];
};

template <class T>
KERNPORT_INLINE T argument(const Launch& launch, int position) {
  T value;
  __builtin_memcpy(&value, launch.arguments[position], sizeof value);
  return value;
}

constexpr size_t padded(size_t bytes) {
  return (bytes + kScratchAlignment - 1) / kScratchAlignment * kScratchAlignment;
}

/// The next `bytes` of scratch memory.
KERNPORT_INLINE void* take(char*& scratch, size_t bytes) {
  char* start = scratch;
  scratch += padded(bytes);
  return start;
}

/// A launch of at most `light_items` work-items stays on the calling thread.
inline Plan make_plan(const WorkItem& item, size_t scratch_bytes, size_t light_items) {
  const size_t items = item.get_global_size(0) * item.get_global_size(1) * item.get_global_size(2);
  return {item.get_num_groups(0) * item.get_num_groups(1) * item.get_num_groups(2), scratch_bytes,
          items <= light_items};
}

template <class Body>
KERNPORT_INLINE void for_each_group(WorkItem& item, const Grid& grid, size_t first, size_t end, Body body) {
  const unsigned fast = grid.order[0];
  const unsigned middle = grid.order[1];
  const unsigned slow = grid.order[2];
  item.group[fast] = first % item.get_num_groups(fast);
  item.group[middle] = first / item.get_num_groups(fast) % item.get_num_groups(middle);
  item.group[slow] = first / item.get_num_groups(fast) / item.get_num_groups(middle);
  for (size_t task = first; task < end; ++task) {
    body();
    if (++item.group[fast] < item.get_num_groups(fast)) continue;
    item.group[fast] = 0;
    if (++item.group[middle] < item.get_num_groups(middle)) continue;
    item.group[middle] = 0;
    ++item.group[slow];
  }
}

template <class Body>
KERNPORT_INLINE void for_each_item(WorkItem& item, Body body) {
  item.linear_id = 0;
  for (item.local_id[2] = 0; item.local_id[2] < item.get_local_size(2); ++item.local_id[2]) {
    for (item.local_id[1] = 0; item.local_id[1] < item.get_local_size(1); ++item.local_id[1]) {
      for (item.local_id[0] = 0; item.local_id[0] < item.get_local_size(0); ++item.local_id[0], ++item.linear_id)
        body();
    }
  }
}

/// Where a work-item of the serial lowering stopped to let the others run.
struct Progress {
  enum State { Ready, AtBarrier, AtSubGroup, Done };

  State state;
  int point;        // 0 at the start; later points come later in the kernel's text
  unsigned active;  // the lanes that went on together from a sub-group's point
};

KERNPORT_INLINE u64 progress_bytes() { return sizeof(Progress); }
KERNPORT_INLINE i32 resume_point(const Progress* own) { return own->point; }
KERNPORT_INLINE u32 active_lanes(const Progress* own) { return own->active; }
KERNPORT_INLINE void give_way(Progress* own, int point) { *own = {Progress::Ready, point, 0}; }
KERNPORT_INLINE void wait_for_group(Progress* own, int point) { *own = {Progress::AtBarrier, point, 0}; }
KERNPORT_INLINE void wait_for_sub_group(Progress* own, int point) { *own = {Progress::AtSubGroup, point, 0}; }

namespace detail {

/// When none of a sub-group can run, those that are furthest behind go on. Returns whether any can run now.
inline bool release_sub_group(Progress* lanes, size_t count) {
  int earliest = __INT_MAX__;
  for (size_t i = 0; i < count; ++i) {
    if (lanes[i].state == Progress::Ready) return true;
    if (lanes[i].state == Progress::AtSubGroup && lanes[i].point < earliest) earliest = lanes[i].point;
  }
  unsigned active = 0;
  for (size_t i = 0; i < count; ++i)
    active |= unsigned(lanes[i].state == Progress::AtSubGroup && lanes[i].point == earliest) << i;
  for (size_t i = 0; i < count; ++i) {
    if ((active >> i & 1) != 0) lanes[i] = {Progress::Ready, earliest, active};
  }
  return active != 0;
}

/// Returns whether any work-item can run. One that has finished counts as having reached every barrier.
inline bool release(Progress* items, size_t count) {
  bool can_run = false;
  for (size_t first = 0; first < count; first += kSubGroupSize) {
    can_run |= release_sub_group(items + first, count - first < kSubGroupSize ? count - first : kSubGroupSize);
  }
  if (can_run) return true;
  for (size_t i = 0; i < count; ++i) {
    if (items[i].state != Progress::AtBarrier) continue;
    items[i].state = Progress::Ready;
    can_run = true;
  }
  return can_run;
}

}  // namespace detail

/// Calls `resume` for each work-item of the group in turn, until all have finished.
template <class Body>
inline void take_turns(WorkItem& item, Progress* progress, Body resume) {
  const size_t count = item.get_local_size(0) * item.get_local_size(1) * item.get_local_size(2);
  for (size_t i = 0; i < count; ++i) progress[i] = {Progress::Ready, 0, 0};
  do {
    for_each_item(item, [&] {
      if (progress[item.linear_id].state != Progress::Ready) return;
      progress[item.linear_id].state = Progress::Done;
      resume();
    });
  } while (detail::release(progress, count));
}

}  // namespace kernport
