#include "harness/cases/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kernport::harness {
namespace {

/// The gap between neighbouring values of T at `value`.
template <class T>
double unit_in_last_place(double value) {
  constexpr int kFractionBits = sizeof(T) == 2 ? 10 : sizeof(T) == 4 ? 23 : 52;
  constexpr int kMinExponent = sizeof(T) == 2 ? -14 : sizeof(T) == 4 ? -126 : -1022;
  return std::ldexp(1.0, std::max(std::ilogb(value), kMinExponent) - kFractionBits);
}

template <class T>
bool agree(T actual, T expected, const Tolerance& tolerance) {
  if (actual == expected) return true;
  if constexpr (std::is_integral_v<T>) {
    const uint64_t error = static_cast<uint64_t>(std::max(actual, expected)) - std::min(actual, expected);
    return static_cast<double>(error) <= tolerance.absolute_for_integers;
  } else {
    const auto got = static_cast<double>(actual);
    const auto wanted = static_cast<double>(expected);
    if (!std::isfinite(got) || !std::isfinite(wanted)) return std::isnan(got) && std::isnan(wanted);
    const double error = std::abs(got - wanted);
    return error <= tolerance.absolute || error <= tolerance.relative * std::abs(wanted) ||
           error <= tolerance.ulp * unit_in_last_place<T>(wanted);
  }
}

std::vector<std::byte> sorted(const DataType& type, size_t count, const std::byte* data) {
  std::vector<const std::byte*> elements(count);
  for (size_t i = 0; i < count; ++i) elements[i] = data + i * type.size;
  std::ranges::sort(elements, [&](const std::byte* a, const std::byte* b) {
    for (const Field& field : type.fields) {
      const long double x = read_scalar(field.scalar, a + field.offset);
      const long double y = read_scalar(field.scalar, b + field.offset);
      if (std::isnan(x) != std::isnan(y)) return std::isnan(y);
      if (std::islessgreater(x, y)) return x < y;
    }
    return false;
  });
  std::vector<std::byte> copy(count * type.size);
  for (size_t i = 0; i < count; ++i) std::memcpy(&copy[i * type.size], elements[i], type.size);
  return copy;
}

}  // namespace

bool is_poison(const std::byte* place, size_t size) {
  return std::all_of(place, place + size, [](std::byte byte) { return byte == kPoison; });
}

std::optional<std::string> find_difference(const std::string& name, const DataType& type, size_t count,
                                           const std::byte* actual, const std::byte* expected,
                                           const Tolerance& tolerance) {
  if (std::memcmp(actual, expected, count * type.size) == 0) return std::nullopt;
  if (tolerance.any_order) {
    Tolerance in_order = tolerance;
    in_order.any_order = false;
    return find_difference("sorted " + name, type, count, sorted(type, count, actual).data(),
                           sorted(type, count, expected).data(), in_order);
  }

  size_t wrong = 0;
  size_t first_element = count;
  const Field* first_field = nullptr;
  for (const Field& field : type.fields) {
    with_type(field.scalar, [&]<class T>(T) {
      for (size_t element = 0; element < count; ++element) {
        const size_t offset = element * type.size + field.offset;
        if (agree(load<T>(actual + offset), load<T>(expected + offset), tolerance)) continue;
        ++wrong;
        if (element < first_element) first_field = &field;
        first_element = std::min(first_element, element);
      }
    });
  }
  const size_t scalars = count * type.fields.size();
  if (first_field == nullptr || static_cast<double>(wrong) <= tolerance.outliers * static_cast<double>(scalars)) {
    return std::nullopt;
  }
  const auto describe = [&](const std::byte* data) {
    const std::byte* place = data + first_element * type.size + first_field->offset;
    return format_scalar(first_field->scalar, place) +
           (is_poison(place, size_of(first_field->scalar)) ? " (poison)" : "");
  };
  return fmt::format("{}[{}]{} is {}, expected {}; {} of {} values are wrong", name, first_element, first_field->path,
                     describe(actual), describe(expected), wrong, scalars);
}

std::optional<std::string> find_difference(const std::string& actual, const std::string& expected) {
  if (actual == expected) return std::nullopt;
  const size_t same = std::ranges::mismatch(actual, expected).in1 - actual.begin();
  const size_t line_start = same == 0 ? 0 : actual.rfind('\n', same - 1) + 1;
  const auto line_of = [&](const std::string& text) {
    if (line_start == text.size()) return std::string("the end of the output");
    const size_t end = text.find('\n', line_start);
    return fmt::format("\"{}\"{}", text.substr(line_start, end - line_start),
                       end == std::string::npos ? " with no line end" : "");
  };
  return fmt::format("line {} of the output is {}, expected {}",
                     1 + std::count(actual.data(), actual.data() + line_start, '\n'), line_of(actual),
                     line_of(expected));
}

}  // namespace kernport::harness
