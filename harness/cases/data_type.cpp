#include "harness/cases/data_type.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace kernport::harness {
namespace {

constexpr std::array<std::string_view, 11> kScalarNames = {"char", "uchar", "short", "ushort", "int",   "uint",
                                                           "long", "ulong", "half",  "float",  "double"};
constexpr size_t kMaxFields = size_t{1} << 20;

size_t round_up(size_t value, size_t multiple) { return (value + multiple - 1) / multiple * multiple; }

void append_fields(DataType& whole, const DataType& part, size_t offset, const std::string& path) {
  for (const Field& field : part.fields)
    whole.fields.push_back({field.scalar, offset + field.offset, path + field.path});
}

std::optional<DataType> built_in(std::string_view name) {
  const size_t digits = std::min(name.find_first_of("0123456789"), name.size());
  const auto* known = std::ranges::find(kScalarNames, name.substr(0, digits));
  if (known == kScalarNames.end()) return std::nullopt;
  const auto scalar = static_cast<Scalar>(known - kScalarNames.begin());
  if (digits == name.size()) return DataType{std::string(name), size_of(scalar), size_of(scalar), {{scalar}}};

  for (const size_t width : {2, 3, 4, 8, 16}) {
    if (name.substr(digits) != std::to_string(width)) continue;
    const size_t size = size_of(scalar) * (width == 3 ? 4 : width);
    DataType vector{std::string(name), size, size};
    for (size_t i = 0; i < width; ++i) vector.fields.push_back({scalar, i * size_of(scalar), fmt::format(".s{:x}", i)});
    return vector;
  }
  return std::nullopt;
}

}  // namespace

std::string_view name_of(Scalar scalar) { return kScalarNames.at(static_cast<size_t>(scalar)); }

size_t size_of(Scalar scalar) {
  return with_type(scalar, [](auto zero) { return sizeof zero; });
}

long double read_scalar(Scalar scalar, const std::byte* place) {
  return with_type(scalar, [&]<class T>(T) { return static_cast<long double>(load<T>(place)); });
}

bool write_scalar(Scalar scalar, long double value, std::byte* place) {
  return with_type(scalar, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      if (!(value >= std::numeric_limits<T>::min() && value <= std::numeric_limits<T>::max())) return false;
      if (static_cast<T>(value) != value) return false;
    }
    const auto converted = static_cast<T>(value);
    std::memcpy(place, &converted, sizeof converted);
    return true;
  });
}

std::string format_scalar(Scalar scalar, const std::byte* place) {
  return with_type(scalar, [&]<class T>(T) {
    using Printable = std::conditional_t<std::is_same_v<T, _Float16>, float, T>;
    return fmt::to_string(+static_cast<Printable>(load<T>(place)));
  });
}

std::optional<Scalar> DataType::dense_scalar() const {
  const Scalar scalar = fields.front().scalar;
  const bool same = std::ranges::all_of(fields, [&](const Field& field) { return field.scalar == scalar; });
  return same && fields.size() * size_of(scalar) == size ? std::optional(scalar) : std::nullopt;
}

std::optional<DataType> TypeTable::find(std::string_view name) const {
  const size_t bracket = name.rfind('[');
  if (bracket == std::string_view::npos) {
    const auto defined = structs_.find(name);
    return defined == structs_.end() ? built_in(name) : defined->second;
  }
  size_t length = 0;
  const char* end = std::from_chars(name.data() + bracket + 1, name.data() + name.size(), length).ptr;
  const std::optional<DataType> element = find(name.substr(0, bracket));
  if (!element || name.substr(end - name.data()) != "]") return std::nullopt;
  if (length == 0 || length > kMaxFields / element->fields.size()) return std::nullopt;
  DataType array{std::string(name), element->size * length, element->alignment};
  for (size_t i = 0; i < length; ++i) append_fields(array, *element, i * element->size, fmt::format("[{}]", i));
  return array;
}

void TypeTable::define_struct(const std::string& name, const std::vector<std::pair<std::string, DataType>>& members) {
  DataType type{name};
  for (const auto& [member_name, member] : members) {
    const size_t offset = round_up(type.size, member.alignment);
    append_fields(type, member, offset, "." + member_name);
    type.size = offset + member.size;
    type.alignment = std::max(type.alignment, member.alignment);
  }
  type.size = round_up(type.size, type.alignment);
  structs_[name] = std::move(type);
}

}  // namespace kernport::harness
