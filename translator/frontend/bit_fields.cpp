#include "translator/frontend/bit_fields.h"

#include <algorithm>

namespace kernport {

using namespace ir;

namespace {

/// One byte of a record, and the bits of a field that it holds.
struct Piece {
  unsigned array;  // the field of the record
  size_t element;
  int64_t shift;  // from the bit-field's lowest bit to the byte's
  int64_t mask;
};

std::vector<Piece> pieces(const BitField& field, TypePtr record) {
  std::vector<Piece> result;
  const size_t end = field.first_bit + field.width;
  for (size_t byte = field.first_bit / 8; byte * 8 < end; ++byte) {
    const auto array = std::ranges::find_if(record->fields, [&](const Field& each) {
      return each.type->is_array() && each.type->element == uint_type(8) && byte - each.offset < each.type->size;
    });
    const size_t low = std::max(field.first_bit, byte * 8) - byte * 8;
    const size_t high = std::min<size_t>(end - byte * 8, 8);
    result.push_back({static_cast<unsigned>(array - record->fields.begin()), byte - array->offset,
                      static_cast<int64_t>(byte * 8 - field.first_bit), (1 << high) - (1 << low)});
  }
  return result;
}

ExprPtr shifted_left(const ExprPtr& value, int64_t count) {
  return count == 0 ? value
                    : binary(count > 0 ? Op::ShiftLeft : Op::ShiftRight, value, constant(value->type, std::abs(count)));
}

ExprPtr masked(const ExprPtr& value, int64_t mask) { return binary(Op::BitAnd, value, constant(value->type, mask)); }

/// `old` with its part of `value`.
ExprPtr updated(const ExprPtr& old, const Piece& piece, const ExprPtr& value) {
  const auto known = int_value(value);
  if (known && int_value(old)) {
    const int64_t moved = piece.shift > 0 ? *known >> piece.shift : *known << -piece.shift;
    return constant(old->type, (old->bits & ~piece.mask) | (moved & piece.mask));
  }
  const TypePtr wide = uint_type(std::max(32U, value->type->bits()));
  const ExprPtr bits = masked(shifted_left(cast(wide, value), -piece.shift), piece.mask);
  return cast(old->type,
              piece.mask == 0xFF ? bits : binary(Op::BitOr, masked(cast(wide, old), 0xFF & ~piece.mask), bits));
}

}  // namespace

ExprPtr BitField::read(const ExprPtr& object) const {
  const TypePtr wide = uint_type(std::max(32U, type->bits()));
  ExprPtr value;
  for (const Piece& piece : pieces(*this, object->type)) {
    const ExprPtr byte = cast(wide, part(part(object, piece.array), piece.element));
    const ExprPtr bits = shifted_left(piece.mask == 0xFF ? byte : masked(byte, piece.mask), piece.shift);
    value = value ? binary(Op::BitOr, value, bits) : bits;
  }
  if (type->is_bool()) return binary(Op::NotEqual, value, zero(wide));
  const auto spare = static_cast<int64_t>(wide->bits() - width);
  return cast(type,
              type->is_signed ? shifted_left(cast(int_type(wide->bits()), shifted_left(value, spare)), -spare) : value);
}

void BitField::store(const ExprPtr& object, const ExprPtr& value, Builder& out) const {
  const ExprPtr stored = out.snapshot("bits", value);
  for (const Piece& piece : pieces(*this, object->type)) {
    const ExprPtr byte = part(member(object, piece.array), piece.element);
    out.add(assign(byte, updated(byte, piece, stored)));
  }
}

ExprPtr BitField::insert(const ExprPtr& object, const ExprPtr& value) const {
  const auto all_parts = [](const ExprPtr& aggregate) {
    std::vector<ExprPtr> parts(aggregate->type->part_count());
    for (size_t i = 0; i < parts.size(); ++i) parts[i] = part(aggregate, i);
    return parts;
  };
  std::vector<ExprPtr> fields = all_parts(object);
  for (const Piece& piece : pieces(*this, object->type)) {
    std::vector<ExprPtr> bytes = all_parts(fields[piece.array]);
    bytes[piece.element] = updated(bytes[piece.element], piece, value);
    fields[piece.array] = construct(fields[piece.array]->type, std::move(bytes));
  }
  return construct(object->type, std::move(fields));
}

}  // namespace kernport
