// NumPy's .npy files.
#pragma once

#include <span>

#include "harness/cases/data_type.h"
#include "harness/support/files.h"

namespace kernport::harness {

class NpyFile {
 public:
  /// Reads the header. Throws if the array is not little-endian, in C order, of a scalar type and whole.
  explicit NpyFile(Path path);

  Scalar scalar() const { return scalar_; }
  size_t count() const { return count_; }
  size_t bytes() const { return count_ * size_of(scalar_); }
  void read(std::byte* destination) const;

 private:
  Path path_;
  Scalar scalar_;
  size_t count_ = 1;
  size_t data_offset_;
};

/// Writes the elements as an array of their scalar type if they have one, and otherwise of bytes.
void write_npy(const Path& path, const DataType& type, std::span<const std::byte> data);

}  // namespace kernport::harness
