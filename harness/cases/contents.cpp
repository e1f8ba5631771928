#include "harness/cases/contents.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "harness/cases/npy.h"

namespace kernport::harness {
namespace {

void write_checked(Scalar scalar, long double value, std::byte* place, const Node& source) {
  if (write_scalar(scalar, value, place)) return;
  source.fail(fmt::format("{} is not a value of type {}", static_cast<double>(value), name_of(scalar)));
}

/// Calls `visit(index, scalar, place)` for each scalar of `count` elements.
template <class Visit>
void for_each_scalar(const DataType& type, std::byte* start, size_t count, Visit visit) {
  size_t index = 0;
  for (size_t element = 0; element < count; ++element) {
    for (const Field& field : type.fields) visit(index++, field.scalar, start + element * type.size + field.offset);
  }
}

void flatten(const Node& node, std::vector<const Node*>& leaves) {
  if (node.kind == Node::Kind::List) {
    for (const Node& child : node.children) flatten(child, leaves);
  } else {
    leaves.push_back(&node);
  }
}

Contents read_fill(const Node& node, const DataType& type, const Evaluator& evaluator) {
  std::vector<std::byte> element(type.size);
  for (const Field& field : type.fields)
    write_checked(field.scalar, evaluator.number(node), &element[field.offset], node);
  return {[element](std::byte* start, size_t count) {
    for (size_t i = 0; i < count; ++i) std::memcpy(start + i * element.size(), element.data(), element.size());
  }};
}

Contents read_list(const Node& node, const DataType& type, const Evaluator& evaluator) {
  const std::vector<std::byte> bytes = read_values(node, type, evaluator);
  return {[bytes](std::byte* start, size_t) { std::memcpy(start, bytes.data(), bytes.size()); },
          bytes.size() / type.size};
}

Contents read_formula(const Node& node, const DataType& type, const Evaluator& evaluator) {
  return {[node, type, formula = evaluator.formula(node)](std::byte* start, size_t count) {
    for_each_scalar(type, start, count, [&](size_t index, Scalar scalar, std::byte* place) {
      write_checked(scalar, formula(index), place, node);
    });
  }};
}

struct RandomSource {
  uint64_t seed;
  std::optional<long double> min;
  std::optional<long double> max;

  template <class T>
  std::pair<long double, long double> bounds() const {
    if constexpr (std::is_integral_v<T>) {
      return {min.value_or(std::numeric_limits<T>::min()), max.value_or(std::numeric_limits<T>::max())};
    }
    return {min.value_or(0), max.value_or(1)};
  }

  template <class T>
  void write_field(const DataType& type, size_t field, std::byte* start, size_t count) const {
    using Wide = std::conditional_t<std::is_integral_v<T>, __int128, double>;
    const auto low = static_cast<Wide>(bounds<T>().first);
    const Wide width = static_cast<Wide>(bounds<T>().second) - low;
    for (size_t element = 0; element < count; ++element) {
      const uint64_t z = split_mix(seed, element * type.fields.size() + field);
      T value;
      if constexpr (std::is_integral_v<T>) {
        const auto choices = static_cast<uint64_t>(width + 1);  // 0 for all 2^64
        value = static_cast<T>(low + (choices == 0 ? z : z % choices));
      } else {
        value = static_cast<T>(low + width * (static_cast<double>(z >> 11) * 0x1p-53));
      }
      std::memcpy(start + element * type.size + type.fields[field].offset, &value, sizeof value);
    }
  }
};

Contents read_random(const Node& node, const DataType& type, const Evaluator& evaluator) {
  node.allow_only({"seed", "min", "max"});
  RandomSource source{evaluator.whole_number(node.at("seed"))};
  if (const Node* min = node.find("min")) source.min = evaluator.number(*min);
  if (const Node* max = node.find("max")) source.max = evaluator.number(*max);
  for (const Field& field : type.fields) {
    const auto [low, high] = with_type(field.scalar, [&]<class T>(T) { return source.bounds<T>(); });
    if (!(low <= high)) node.fail("'min' is above 'max'");
    std::byte unused[sizeof(double)];
    for (const long double bound : {low, high}) write_checked(field.scalar, bound, unused, node);
  }
  return {[source, type](std::byte* start, size_t count) {
    for (size_t field = 0; field < type.fields.size(); ++field) {
      with_type(type.fields[field].scalar, [&]<class T>(T) { source.write_field<T>(type, field, start, count); });
    }
  }};
}

NpyFile open_npy(const Node& node, const Path& folder) {
  const Path path = folder / node.text();
  try {
    return NpyFile(path);
  } catch (const std::runtime_error& error) {
    node.fail(error.what());
  }
}

Contents read_npy(const Node& node, const DataType& type, const Path& folder) {
  const NpyFile file = open_npy(node, folder);
  const Scalar wanted = type.dense_scalar().value_or(Scalar::Uchar);
  if (file.scalar() != wanted) {
    node.fail(fmt::format("{} holds {} values, but a buffer of {} needs {}", node.text(), name_of(file.scalar()),
                          type.name, name_of(wanted)));
  }
  if (file.bytes() % type.size != 0)
    node.fail(fmt::format("{} does not hold whole {} elements", node.text(), type.name));
  return {[file](std::byte* start, size_t) { file.read(start); }, file.bytes() / type.size};
}

}  // namespace

std::vector<std::byte> read_values(const Node& node, const DataType& type, const Evaluator& evaluator) {
  std::vector<const Node*> leaves;
  flatten(node, leaves);
  if (leaves.empty() || leaves.size() % type.fields.size() != 0) {
    node.fail(fmt::format("each {} takes {} scalars, but there are {}", type.name, type.fields.size(), leaves.size()));
  }
  const size_t count = leaves.size() / type.fields.size();
  std::vector<std::byte> bytes(count * type.size);
  for_each_scalar(type, bytes.data(), count, [&](size_t index, Scalar scalar, std::byte* place) {
    write_checked(scalar, evaluator.number(*leaves[index]), place, *leaves[index]);
  });
  return bytes;
}

std::optional<Contents> read_contents(const Node& object, const DataType& type, const Evaluator& evaluator,
                                      const Path& folder) {
  std::optional<Contents> contents;
  for (const Node& node : object.members()) {
    const auto give = [&](Contents given) {
      if (contents) node.fail("only one of fill, values, formula, random and file can be given");
      contents = std::move(given);
    };
    if (node.key == "fill") give(read_fill(node, type, evaluator));
    if (node.key == "values") give(read_list(node, type, evaluator));
    if (node.key == "formula") give(read_formula(node, type, evaluator));
    if (node.key == "random") give(read_random(node, type, evaluator));
    if (node.key == "file") give(read_npy(node, type, folder));
  }
  return contents;
}

}  // namespace kernport::harness
