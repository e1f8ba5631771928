#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <system_error>

#include "harness/support/files.h"

namespace kernport::harness {

/// Zeroed memory that a child process can map through a descriptor.
class SharedMemory {
 public:
  explicit SharedMemory(size_t bytes) : file_(memfd_create("kernport", MFD_CLOEXEC), "memory"), bytes_(bytes + 1) {
    void* start = ftruncate(file_.get(), static_cast<off_t>(bytes_)) == 0
                      ? mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0)
                      : MAP_FAILED;
    if (start == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot get memory");
    data_ = static_cast<std::byte*>(start);
  }
  ~SharedMemory() { munmap(data_, bytes_); }

  std::byte* data() const { return data_; }
  int descriptor() const { return file_.get(); }

 private:
  Descriptor file_;
  size_t bytes_;  // never 0, which mmap refuses
  std::byte* data_;
};

}  // namespace kernport::harness
