// The part of CudaUnitReader that lays out C++ classes, and makes values of them.
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>

#include <algorithm>

#include "translator/frontend/cuda_unit_reader.h"
#include "translator/frontend/cxx_names.h"
#include "translator/frontend/expr_reader.h"

namespace kernport {

using namespace ir;
using llvm::dyn_cast;

namespace {

size_t end_of_fields(const Type& record) {
  return record.fields.empty() || record.is_union ? 0 : record.fields.back().offset + record.fields.back().type->size;
}

/// Keeps the bytes of a field that cannot be read, so that copies of the record have them.
void add_bytes(Type& record, const std::string& name, size_t first, size_t end) {
  first = std::max(first, end_of_fields(record));
  if (first < end) record.fields.push_back({name, array_type(uint_type(8), end - first), first});
}

/// C++ may put what follows a base into the padding at its end.
void trim_base(Field& base, size_t next_offset) {
  if (base.offset + base.type->size <= next_offset) return;
  Type* trimmed = new_record_type(base.type->name + "_as_base");
  trimmed->fields = base.type->fields;
  trimmed->size = next_offset - base.offset;
  if (!trimmed->fields.empty()) trim_base(trimmed->fields.back(), trimmed->size);
  base.type = trimmed;
}

/// A value of a base as one of its trimmed type.
ExprPtr as_part(TypePtr type, const ExprPtr& value) {
  if (value->type == type || type->is_pointer()) return cast(type, value);
  std::vector<ExprPtr> parts(type->fields.size());
  for (size_t i = 0; i < parts.size(); ++i) parts[i] = as_part(type->fields[i].type, part(value, i));
  return construct(type, std::move(parts));
}

std::string field_name(const clang::FieldDecl& field) {
  const auto* closure = dyn_cast<clang::CXXRecordDecl>(field.getParent());
  if (closure == nullptr || !closure->isLambda()) return plain_name(field);
  const clang::LambdaCapture* capture = closure->getCapture(field.getFieldIndex());
  return capture->capturesVariable() ? plain_name(*capture->getCapturedVar()) : "self";
}

}  // namespace

bool stays_in_place(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() && !record->getDefinition()->canPassInRegisters();
}

bool is_empty_class(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() && record->isEmpty();
}

bool has_annotation(const clang::Decl& declaration, std::string_view text) {
  return llvm::any_of(declaration.specific_attrs<clang::AnnotateAttr>(),
                      [&](const clang::AnnotateAttr* note) { return note->getAnnotation() == llvm::StringRef(text); });
}

Qualifiers CudaUnitReader::qualifiers(clang::QualType type) const {
  type = context_.getBaseElementType(type);
  return {AddressSpace::Generic, type.isConstQualified(), type.isVolatileQualified()};
}

TypePtr CudaUnitReader::type(clang::QualType type, clang::SourceLocation use) {
  if (type->isReferenceType()) type = context_.getPointerType(type.getNonReferenceType());
  // A function pointer can be carried around. Only making and calling one is refused.
  if (type->isNullPtrType() || type->isFunctionPointerType()) type = context_.VoidPtrTy;
  if (type->isSpecificBuiltinType(clang::BuiltinType::LongDouble)) type = context_.DoubleTy;  // as in nvcc
  if (type->isMemberPointerType()) reject("function-pointers", use, "a pointer to a member");
  return UnitReader::type(type, use);
}

void CudaUnitReader::add_bases(const clang::CXXRecordDecl& definition, Type& record, clang::SourceLocation use) {
  if (definition.getNumVBases() != 0) reject("virtual-calls", use, "the virtual base of '" + record.name + "'");
  const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(&definition);
  std::map<size_t, const clang::CXXRecordDecl*> bases;
  for (const clang::CXXBaseSpecifier& specifier : definition.bases()) {
    const clang::CXXRecordDecl* base = specifier.getType()->getAsCXXRecordDecl()->getDefinition();
    if (!base->isEmpty()) bases[layout.getBaseClassOffset(base).getQuantity()] = base;
  }
  if (definition.isDynamicClass() && layout.getPrimaryBase() == nullptr) add_bytes(record, "virtual_table", 0, 8);
  for (const auto& [offset, base] : bases) {
    positions_[{&definition, base}] = record.fields.size();
    record.fields.push_back({"base", record_type(*base, use), offset});
  }
}

void CudaUnitReader::add_fields(const clang::RecordDecl& definition, Type& record, clang::SourceLocation use) {
  const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(&definition);
  for (const clang::FieldDecl* field : definition.fields()) {
    if (field->isZeroSize(context_)) continue;
    const size_t first_bit = layout.getFieldOffset(field->getFieldIndex());
    if (!record.is_union && !record.fields.empty() && !field->isBitField())
      trim_base(record.fields.back(), first_bit / 8);
    const size_t bits = field->isBitField()                   ? field->getBitWidthValue()
                        : field->getType()->isReferenceType() ? 64
                                                              : context_.getTypeSize(field->getType());
    TypePtr field_type = nullptr;
    try {
      if (!field->isBitField()) field_type = type(field->getType(), use);
    } catch (const UnsupportedError&) {  // only a use of the field is an error
      field_type = nullptr;
    }
    if (field_type == nullptr || field_type->size * 8 != bits) {
      add_bytes(record, field_name(*field) + "_bytes", first_bit / 8, (first_bit + bits + 7) / 8);
      continue;
    }
    positions_[{&definition, field}] = record.fields.size();
    record.fields.push_back({field_name(*field), field_type, first_bit / 8});
  }
}

TypePtr CudaUnitReader::record_type(const clang::RecordDecl& declaration, clang::SourceLocation use) {
  const clang::RecordDecl* definition = declaration.getDefinition();
  const clang::RecordDecl* key = definition != nullptr ? definition : &declaration;
  if (const auto known = records_.find(key); known != records_.end()) return known->second;
  if (key->isInvalidDecl()) throw UnsupportedError({});
  if (definition != nullptr && has_annotation(*definition, "opencl_vector") &&
      context_.getASTRecordLayout(definition).getSize() == context_.getASTRecordLayout(definition).getAlignment()) {
    for (const clang::FieldDecl* field : definition->fields()) positions_[{definition, field}] = field->getFieldIndex();
    return records_[key] = vector_type(type(definition->field_begin()->getType(), use), definition->getNumFields());
  }
  Type* record = new_record_type(plain_name(declaration));
  records_[key] = record;
  if (definition == nullptr) return record;

  const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(definition);
  record->size = layout.getSize().getQuantity();
  record->alignment = layout.getAlignment().getQuantity();
  record->is_union = definition->isUnion();
  add_bases(*llvm::cast<clang::CXXRecordDecl>(definition), *record, use);
  add_fields(*definition, *record, use);
  if (record->fields.empty()) record->fields.push_back({"nothing", uint_type(8), 0});
  for (size_t i = 0; !record->is_union && i < record->fields.size(); ++i) {
    trim_base(record->fields[i], i + 1 < record->fields.size() ? record->fields[i + 1].offset : record->size);
  }
  const bool is_shared = definition->isExternallyVisible() && !definition->isLambda();
  return records_[key] = is_shared ? shared_record(record) : record;
}

std::optional<unsigned> CudaUnitReader::position(const clang::RecordDecl& owner, const clang::Decl& part) {
  record_type(owner, owner.getLocation());
  const auto* base = dyn_cast<clang::RecordDecl>(&part);
  const auto found = positions_.find({owner.getDefinition(), base != nullptr ? base->getDefinition() : &part});
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

BitField CudaUnitReader::bit_field(const clang::FieldDecl& field) {
  const TypePtr declared = type(field.getType(), field.getLocation());
  return {context_.getFieldOffset(&field), std::min(field.getBitWidthValue(), declared->bits()), declared};
}

ExprPtr CudaUnitReader::record_value(clang::QualType source,
                                     const std::vector<std::pair<const clang::Decl*, ExprPtr>>& parts) {
  const clang::RecordDecl& record = *source->getAsRecordDecl();
  const TypePtr result = type(source, record.getLocation());
  Expr value{.op = Op::Construct, .type = result};
  std::vector<std::pair<BitField, ExprPtr>> bit_fields;
  for (const auto& [declaration, given] : parts) {
    const auto at = position(record, *declaration);
    const auto* field = dyn_cast<clang::FieldDecl>(declaration);
    if (!at && field != nullptr && !field->isZeroSize(context_) && !is_zero(given)) {
      if (!field->isBitField() || result->is_union)
        refuse(field->getLocation(), "an initial value of '" + field_name(*field) + "'");
      bit_fields.emplace_back(bit_field(*field), given);
    }
    if (!at) continue;
    const ExprPtr stored = as_part(result->part_type(*at), given);
    if (result->is_union) {
      value.indices = {*at};
      value.args = {stored};
      continue;
    }
    while (value.args.size() <= *at) value.args.push_back(zero(result->part_type(value.args.size())));
    value.args[*at] = stored;
  }
  ExprPtr object = value.args.empty() ? zero(result) : std::make_shared<const Expr>(std::move(value));
  for (const auto& [field, given] : bit_fields) object = field.insert(object, given);
  return object;
}

ExprPtr CudaUnitReader::constant_value(const clang::APValue& value, clang::QualType source) {
  const TypePtr result = type(source, {});
  if (!value.hasValue() || (value.isLValue() && value.isNullPointer())) return zero(result);
  if (value.isArray()) {
    const clang::QualType element = context_.getAsArrayType(source)->getElementType();
    std::vector<ExprPtr> parts(value.getArrayInitializedElts());
    for (unsigned i = 0; i < parts.size(); ++i) parts[i] = constant_value(value.getArrayInitializedElt(i), element);
    if (value.hasArrayFiller()) {
      const ExprPtr filler = constant_value(value.getArrayFiller(), element);
      if (!filler || !is_zero(filler)) parts.resize(result->count, filler);
    }
    return std::ranges::count(parts, nullptr) == 0 ? construct(result, std::move(parts)) : nullptr;
  }
  std::vector<std::pair<const clang::Decl*, ExprPtr>> parts;
  if (value.isUnion()) {
    const clang::FieldDecl* field = value.getUnionField();
    if (field != nullptr) parts.emplace_back(field, constant_value(value.getUnionValue(), field->getType()));
  } else if (value.isStruct()) {
    const clang::CXXRecordDecl& record = *source->getAsCXXRecordDecl();
    for (const clang::CXXBaseSpecifier& base : record.bases()) {
      parts.emplace_back(base.getType()->getAsRecordDecl(),
                         constant_value(value.getStructBase(parts.size()), base.getType()));
    }
    for (const clang::FieldDecl* field : record.fields()) {
      parts.emplace_back(field, constant_value(value.getStructField(field->getFieldIndex()), field->getType()));
    }
  } else {
    return from_value(value, result);
  }
  const bool is_known = std::ranges::all_of(parts, [](const auto& entry) { return entry.second != nullptr; });
  return is_known ? record_value(source, parts) : nullptr;
}

ExprPtr CudaUnitReader::initial_value(const clang::VarDecl& variable) {
  const clang::VarDecl* initialized = nullptr;
  const clang::Expr* initializer = variable.getAnyInitializer(initialized);
  if (initializer == nullptr || initializer->isValueDependent()) return nullptr;
  const clang::APValue* value = initialized->evaluateValue();
  return value != nullptr ? constant_value(*value, initialized->getType()) : nullptr;
}

}  // namespace kernport
