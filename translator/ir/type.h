#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace kernport::ir {

enum class TypeKind { Void, Bool, Int, Float, Vector, Pointer, Array, Record, Opaque };
enum class AddressSpace { Private, Global, Constant, Local, Generic };

struct Type;
/// Types live as long as the process, and equal types have equal addresses.
using TypePtr = const Type*;

struct Field {
  std::string name;
  TypePtr type;
  size_t offset;
};

/// What a pointer says of the memory that it points to.
struct Qualifiers {
  AddressSpace space = AddressSpace::Private;
  bool is_const = false;
  bool is_volatile = false;

  auto operator<=>(const Qualifiers&) const = default;
};

inline bool is_read_only(const Qualifiers& memory) { return memory.is_const || memory.space == AddressSpace::Constant; }

struct Type {
  TypeKind kind = TypeKind::Void;
  size_t size = 0;  // in bytes
  size_t alignment = 1;
  bool is_signed = false;     // Int
  TypePtr element = nullptr;  // Vector, Array, Pointer
  size_t count = 0;           // Vector, Array
  Qualifiers pointee;         // Pointer
  std::string name;           // Record; Opaque, as in "image2d_t", "sampler_t" and "event_t"
  std::vector<Field> fields;  // Record
  bool is_union = false;      // Record

  bool is_void() const { return kind == TypeKind::Void; }
  bool is_bool() const { return kind == TypeKind::Bool; }
  bool is_int() const { return kind == TypeKind::Int; }
  bool is_float() const { return kind == TypeKind::Float; }
  bool is_vector() const { return kind == TypeKind::Vector; }
  bool is_pointer() const { return kind == TypeKind::Pointer; }
  bool is_array() const { return kind == TypeKind::Array; }
  bool is_record() const { return kind == TypeKind::Record; }
  bool is_opaque() const { return kind == TypeKind::Opaque; }
  bool is_aggregate() const { return is_vector() || is_array() || is_record(); }
  unsigned bits() const { return size * 8; }
  /// The component type of a vector, and any other type itself.
  TypePtr scalar() const { return is_vector() ? element : this; }
  /// The number of components of a vector, and 1 for any other type.
  size_t width() const { return is_vector() ? count : 1; }
  /// The components, elements or fields of an aggregate.
  size_t part_count() const { return is_record() ? fields.size() : count; }
  TypePtr part_type(size_t index) const { return is_record() ? fields[index].type : element; }
  size_t part_offset(size_t index) const { return is_record() ? fields[index].offset : index * element->size; }
};

TypePtr void_type();
TypePtr bool_type();
TypePtr int_type(unsigned bits = 32);
TypePtr uint_type(unsigned bits = 32);
TypePtr float_type(unsigned bits = 32);
/// A width of 1 gives `element` itself.
TypePtr vector_type(TypePtr element, size_t width);
TypePtr array_type(TypePtr element, size_t count);
TypePtr pointer_type(TypePtr element, Qualifiers pointee);
/// Samplers and events are 32-bit values; images are the size of a pointer.
TypePtr opaque_type(const std::string& name);
/// A record distinct from all others. The caller fills in its layout, which may refer to the record itself.
Type* new_record_type(const std::string& name);

/// The OpenCL C spelling, as in "global const float4*".
std::string to_string(TypePtr type);

}  // namespace kernport::ir
