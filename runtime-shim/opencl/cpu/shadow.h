#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "kernport/check.h"

namespace kernport::opencl {

/// One access that is remembered.
struct Touch {
  const char* where = nullptr;  // null if there was none
  uint64_t id = 0;              // of the work-item
  uint32_t barriers = 0;        // that it had passed
  uint32_t clock : 29 = 0;
  CheckedAccess::Kind kind : 3 = CheckedAccess::Read;
};

/// Who has read and written each part of one piece of memory. Only pages that a kernel touches take room.
class Shadow {
 public:
  struct Cell {
    Touch write;
    Touch read;
  };

  Shadow(const char* start, size_t bytes) : start_(start), bytes_(bytes) {}

  size_t bytes() const { return bytes_; }
  bool holds(const char* address, size_t bytes) const {
    return address >= start_ && address + bytes <= start_ + bytes_;
  }
  void extend(const char* end) { bytes_ = std::max<size_t>(bytes_, end - start_); }

  void forget() {
    for (Page& page : pages_) std::ranges::fill(page.cells, Cell{});
  }

  /// Calls `visitor` for each cell of the given bytes.
  template <class Visitor>
  void for_each_cell(const char* address, size_t bytes, Visitor visitor) {
    pages_.resize(bytes_ / kPageBytes + 1);
    const size_t end = address - start_ + bytes;
    for (size_t offset = address - start_; offset < end;) {
      Page& page = pages_[offset / kPageBytes];
      page.refine(((offset | end) % kWordBytes) == 0 ? kWordBytes : 1);
      visitor(page.cells[offset % kPageBytes / page.cell_bytes]);
      offset += page.cell_bytes;
    }
  }

  bool is_written = false;  // or else there is nothing to track

 private:
  static constexpr size_t kPageBytes = 1024;
  static constexpr size_t kWordBytes = 4;

  /// It has a cell for each word until something smaller is accessed.
  struct Page {
    void refine(size_t bytes) {
      if (!cells.empty() && cell_bytes <= bytes) return;
      std::vector<Cell> finer(kPageBytes / bytes);
      for (size_t i = 0; !cells.empty() && i < finer.size(); ++i) finer[i] = cells[i / kWordBytes];
      cells = std::move(finer);
      cell_bytes = bytes;
    }

    std::vector<Cell> cells;
    size_t cell_bytes = kWordBytes;
  };

  const char* start_;
  size_t bytes_;
  std::vector<Page> pages_;
};

}  // namespace kernport::opencl
