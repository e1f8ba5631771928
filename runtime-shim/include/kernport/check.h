// What a kernel that is compiled for `kernport check` tells the driver.
#pragma once

#include "kernport/work_group.h"

namespace kernport {

/// One access in the source.
struct CheckedAccess {
  enum Kind { Read, Write, Atomic, AtomicRead, AtomicWrite };
  enum Space { Private, Global, Constant, Local, Unknown };

  const char* where;
  const char* name;  // of the parameter or variable, or empty
  Kind kind;
  Space space;
  size_t bytes;
  size_t alignment;  // of the object that starts `offset` bytes earlier
  size_t offset;
  const char* origin;   // the start of that parameter's memory or that variable, if it is known
  size_t origin_bytes;  // of a variable
};

class Checker {
 public:
  virtual ~Checker() = default;

  virtual void start(const WorkItem& item) = 0;
  virtual void add_local_memory(const void* start, size_t bytes) = 0;
  /// Gives `address`, or harmless memory in place of one that is out of bounds.
  virtual void* access(const WorkItem& item, void* address, const CheckedAccess& access) = 0;
  virtual void barrier(const WorkItem& item, const char* where) = 0;
  virtual void sub_group_met(const WorkItem& item, unsigned active) = 0;
};

inline void check_start(Checker* checker, const WorkItem* item) { checker->start(*item); }
inline void check_local(Checker* checker, const void* start, size_t bytes) { checker->add_local_memory(start, bytes); }
inline void check_barrier(Checker* checker, const WorkItem* item, const void* where) {
  checker->barrier(*item, static_cast<const char*>(where));
}
inline void check_sub_group(Checker* checker, const WorkItem* item, unsigned active) {
  checker->sub_group_met(*item, active);
}

inline void* check_access(Checker* checker, const WorkItem* item, const void* address, const void* where,
                          const void* name, int kind, int space, size_t bytes, size_t alignment, size_t offset,
                          const void* origin, size_t origin_bytes) {
  return checker->access(
      *item, const_cast<void*>(address),
      {static_cast<const char*>(where), static_cast<const char*>(name), CheckedAccess::Kind(kind),
       CheckedAccess::Space(space), bytes, alignment, offset, static_cast<const char*>(origin), origin_bytes});
}

}  // namespace kernport
