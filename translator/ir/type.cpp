#include "translator/ir/type.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <deque>
#include <map>
#include <mutex>
#include <tuple>

namespace kernport::ir {
namespace {

std::mutex types_mutex;

TypePtr unique(const Type& type) {
  static std::map<std::tuple<TypeKind, size_t, bool, TypePtr, size_t, Qualifiers, std::string>, Type> types;
  const std::scoped_lock lock(types_mutex);
  const std::tuple key(type.kind, type.size, type.is_signed, type.element, type.count, type.pointee, type.name);
  return &types.try_emplace(key, type).first->second;
}

TypePtr number_type(TypeKind kind, unsigned bits, bool is_signed) {
  return unique({.kind = kind, .size = bits / 8, .alignment = bits / 8, .is_signed = is_signed});
}

}  // namespace

TypePtr void_type() { return unique({}); }
TypePtr bool_type() { return number_type(TypeKind::Bool, 8, false); }
TypePtr int_type(unsigned bits) { return number_type(TypeKind::Int, bits, true); }
TypePtr uint_type(unsigned bits) { return number_type(TypeKind::Int, bits, false); }
TypePtr float_type(unsigned bits) { return number_type(TypeKind::Float, bits, false); }

TypePtr vector_type(TypePtr element, size_t width) {
  if (width == 1) return element;
  const size_t size = element->size * std::bit_ceil(width);
  return unique({.kind = TypeKind::Vector, .size = size, .alignment = size, .element = element, .count = width});
}

TypePtr array_type(TypePtr element, size_t count) {
  return unique({.kind = TypeKind::Array,
                 .size = element->size * count,
                 .alignment = element->alignment,
                 .element = element,
                 .count = count});
}

TypePtr pointer_type(TypePtr element, Qualifiers pointee) {
  return unique({.kind = TypeKind::Pointer, .size = 8, .alignment = 8, .element = element, .pointee = pointee});
}

TypePtr opaque_type(const std::string& name) {
  const size_t size = name.starts_with("image") ? 8 : 4;
  return unique({.kind = TypeKind::Opaque, .size = size, .alignment = size, .name = name});
}

Type* new_record_type(const std::string& name) {
  static std::deque<Type> records;
  const std::scoped_lock lock(types_mutex);
  return &records.emplace_back(Type{.kind = TypeKind::Record, .name = name});
}

std::string to_string(TypePtr type) {
  static constexpr std::array kInts{"char", "short", "int", "long"};
  static constexpr std::array kFloats{"", "half", "float", "double"};
  static constexpr std::array kSpaces{"private ", "global ", "constant ", "local ", ""};
  switch (type->kind) {
    case TypeKind::Void: return "void";
    case TypeKind::Bool: return "bool";
    case TypeKind::Int: return std::string(type->is_signed ? "" : "u") + kInts.at(std::countr_zero(type->size));
    case TypeKind::Float: return kFloats.at(std::countr_zero(type->size));
    case TypeKind::Vector: return to_string(type->element) + std::to_string(type->count);
    case TypeKind::Array: return fmt::format("{}[{}]", to_string(type->element), type->count);
    case TypeKind::Pointer:
      return fmt::format("{}{}{}{}*", kSpaces.at(static_cast<size_t>(type->pointee.space)),
                         type->pointee.is_const ? "const " : "", type->pointee.is_volatile ? "volatile " : "",
                         to_string(type->element));
    case TypeKind::Record:
    case TypeKind::Opaque: break;
  }
  return type->name;
}

}  // namespace kernport::ir
