// The types of buffers' elements and of arguments, as lists of scalars.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernport::harness {

enum class Scalar { Char, Uchar, Short, Ushort, Int, Uint, Long, Ulong, Half, Float, Double };

/// Calls `function` with a zero of the scalar's C++ type.
template <class Function>
auto with_type(Scalar scalar, Function function) {
  switch (scalar) {
    case Scalar::Char: return function(int8_t{});
    case Scalar::Uchar: return function(uint8_t{});
    case Scalar::Short: return function(int16_t{});
    case Scalar::Ushort: return function(uint16_t{});
    case Scalar::Int: return function(int32_t{});
    case Scalar::Uint: return function(uint32_t{});
    case Scalar::Long: return function(int64_t{});
    case Scalar::Ulong: return function(uint64_t{});
    case Scalar::Half: return function(_Float16{});
    case Scalar::Float: return function(float{});
    case Scalar::Double: break;
  }
  return function(double{});
}

template <class T>
T load(const std::byte* place) {
  T value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

std::string_view name_of(Scalar scalar);
size_t size_of(Scalar scalar);
inline bool is_floating(Scalar scalar) { return scalar >= Scalar::Half; }

/// Exact for every scalar.
long double read_scalar(Scalar scalar, const std::byte* place);
/// False, and nothing is written, if an integer type cannot hold the value.
bool write_scalar(Scalar scalar, long double value, std::byte* place);
/// The shortest text that reads back as the same value.
std::string format_scalar(Scalar scalar, const std::byte* place);

struct Field {
  Scalar scalar;
  size_t offset = 0;
  std::string path;  // from the element, such as ".position.s2"
};

struct DataType {
  std::string name;
  size_t size = 0;
  size_t alignment = 1;
  std::vector<Field> fields;

  /// The scalar of every field, if they are all the same and leave no padding.
  std::optional<Scalar> dense_scalar() const;
};

/// The built-in types, and the structs that a case defines.
class TypeTable {
 public:
  /// Takes names such as "int", "float4", "Particle" and "short[8]".
  std::optional<DataType> find(std::string_view name) const;
  void define_struct(const std::string& name, const std::vector<std::pair<std::string, DataType>>& members);

 private:
  std::map<std::string, DataType, std::less<>> structs_;
};

}  // namespace kernport::harness
