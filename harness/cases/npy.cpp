#include "harness/cases/npy.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

namespace kernport::harness {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr size_t kMaxHeaderBytes = size_t{1} << 20;
/// In the order of Scalar.
constexpr std::array<std::string_view, 11> kDescriptions = {"|i1", "|u1", "<i2", "<u2", "<i4", "<u4",
                                                            "<i8", "<u8", "<f2", "<f4", "<f8"};

/// What stands between `open` and `close` after a key of the header's dictionary.
std::string entry(const std::string& header, std::string_view key, char open, char close) {
  const size_t start = header.find(open, header.find(':', header.find(key)));
  if (start == std::string::npos) return "?";
  return header.substr(start + 1, header.find(close, start + 1) - start - 1);
}

}  // namespace

NpyFile::NpyFile(Path path) : path_(std::move(path)) {
  const auto fault = [&](const std::string& reason) { return std::runtime_error(path_.string() + " " + reason); };
  std::ifstream file(path_, std::ios::binary);
  if (!file) throw fault("cannot be read");
  std::string start(kMagic.size() + 2, '\0');
  file.read(start.data(), static_cast<std::streamsize>(start.size()));
  uint32_t header_bytes = 0;
  file.read(reinterpret_cast<char*>(&header_bytes), start[kMagic.size()] == 1 ? 2 : 4);
  if (!file || !start.starts_with(kMagic) || header_bytes > kMaxHeaderBytes) throw fault("is not a NumPy .npy file");
  std::string header(header_bytes, '\0');
  if (!file.read(header.data(), header_bytes)) throw fault("is cut short");
  data_offset_ = file.tellg();

  const std::string description = entry(header, "descr", '\'', '\'');
  const auto* known = std::ranges::find(kDescriptions, description == "|b1" ? "|u1" : description);
  if (known == kDescriptions.end()) throw fault("holds '" + description + "', which is no little-endian OpenCL scalar");
  scalar_ = static_cast<Scalar>(known - kDescriptions.begin());

  std::string shape = entry(header, "shape", '(', ')');
  if (shape.find_first_not_of("0123456789, ") != std::string::npos) throw fault("has no valid shape");
  std::ranges::replace(shape, ',', ' ');
  const size_t room = (std::filesystem::file_size(path_) - data_offset_) / size_of(scalar_);
  size_t long_dimensions = 0;
  std::istringstream extents(shape);
  for (size_t extent = 0; extents >> extent;) {
    if (__builtin_mul_overflow(count_, extent, &count_)) throw fault("has no valid shape");
    long_dimensions += extent > 1 ? 1 : 0;
  }
  if (count_ > room) throw fault("is cut short");
  if (long_dimensions > 1 && entry(header, "fortran_order", ':', ',').find("True") != std::string::npos) {
    throw fault("is in Fortran order; save numpy.ascontiguousarray(array)");
  }
}

void NpyFile::read(std::byte* destination) const {
  std::ifstream file(path_, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(data_offset_));
  if (!file.read(reinterpret_cast<char*>(destination), static_cast<std::streamsize>(bytes()))) {
    throw std::runtime_error("cannot read " + path_.string());
  }
}

void write_npy(const Path& path, const DataType& type, std::span<const std::byte> data) {
  constexpr size_t kHeaderBytes = 118;  // puts the data at a multiple of 64
  const Scalar scalar = type.dense_scalar().value_or(Scalar::Uchar);
  const std::string header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}",
                                         kDescriptions.at(static_cast<size_t>(scalar)), data.size() / size_of(scalar));
  std::string contents(kMagic);
  contents += {1, 0, kHeaderBytes, 0};
  contents += fmt::format("{:{}}\n", header, kHeaderBytes - 1);
  contents.append(reinterpret_cast<const char*>(data.data()), data.size());
  write_file(path, contents);
}

}  // namespace kernport::harness
