// The part of ExprReader that reads C++'s references, members and conversions, and CUDA's built-in variables.
#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprConcepts.h>
#include <clang/AST/RecordLayout.h>

#include "translator/frontend/cuda_unit_reader.h"
#include "translator/frontend/cxx_names.h"
#include "translator/frontend/expr_reader.h"

namespace kernport {

using namespace ir;
using llvm::dyn_cast;
using llvm::isa;

namespace {

/// The OpenCL function that gives the components of one of CUDA's built-in variables.
const char* query_for(const clang::VarDecl& variable) {
  if (!has_annotation(variable, "built_in")) return nullptr;
  const llvm::StringRef name = variable.getName();
  if (name == "threadIdx") return "get_local_id";
  if (name == "blockIdx") return "get_group_id";
  return name == "blockDim" ? "get_local_size" : "get_num_groups";
}

ExprPtr position_in_grid(const char* query, TypePtr type) {
  std::vector<ExprPtr> parts(3);
  for (int i = 0; i < 3; ++i) parts[i] = cast(uint_type(), builtin(query, uint_type(64), {constant(uint_type(), i)}));
  return construct(type, std::move(parts));
}

/// What a wrapper that changes nothing stands for, or null.
const clang::Expr* unwrapped(const clang::Expr& expr) {
  if (const auto* e = dyn_cast<clang::SubstNonTypeTemplateParmExpr>(&expr)) return e->getReplacement();
  if (const auto* e = dyn_cast<clang::CXXDefaultArgExpr>(&expr)) return e->getExpr();
  if (const auto* e = dyn_cast<clang::CXXDefaultInitExpr>(&expr)) return e->getExpr();
  if (const auto* e = dyn_cast<clang::CXXRewrittenBinaryOperator>(&expr)) return e->getSemanticForm();
  const auto* list = dyn_cast<clang::InitListExpr>(&expr);
  return list != nullptr && list->isTransparent() ? list->getInit(0) : nullptr;
}

const clang::CXXRecordDecl& class_of(clang::QualType type) {
  return *(type->isPointerType() ? type->getPointeeType() : type)->getAsCXXRecordDecl()->getDefinition();
}

/// How far the base that `expr` converts to or from is into `derived`.
int64_t base_offset(const clang::CastExpr& expr, const clang::CXXRecordDecl* derived) {
  int64_t offset = 0;
  for (const clang::CXXBaseSpecifier* step : expr.path()) {
    const clang::CXXRecordDecl* base = &class_of(step->getType());
    offset += derived->getASTContext().getASTRecordLayout(derived).getBaseClassOffset(base).getQuantity();
    derived = base;
  }
  return offset;
}

ExprPtr unless_null(const ExprPtr& pointer, const ExprPtr& moved) {
  return select(binary(Op::NotEqual, pointer, zero(pointer->type)), moved, zero(moved->type));
}

}  // namespace

ExprPtr ExprReader::view_as(const ExprPtr& place, TypePtr type) {
  const ExprPtr address = address_of(materialize(place));
  return deref(cast(pointer_type(type, address->type->pointee), address));
}

ExprPtr ExprReader::field_of(const ExprPtr& object, const clang::FieldDecl& field, clang::SourceLocation use) {
  const TypePtr type = unit_.type(field.getType(), use);
  const auto position = cuda().position(*field.getParent(), field);
  if (!position && field.isZeroSize(unit_.context())) return view_as(object, type);
  if (!position && !field.isBitField())
    unit_.refuse(use, "the field '" + field.getNameAsString() + "' of type '" + field.getType().getAsString() + "'");
  // A record that points to itself may have been replaced with that of another unit.
  const TypePtr owner = unit_.type(unit_.context().getCanonicalTagType(field.getParent()), use);
  const ExprPtr whole = object->type == owner ? object : view_as(object, owner);
  if (field.isBitField()) {
    ExprPtr value = cuda().bit_field(field).read(whole);
    cuda().current.bit_fields.try_emplace(value, cuda().bit_field(field), whole);
    return value;
  }
  ExprPtr place = part(whole, *position);
  Qualifiers memory = place_qualifiers(*place);
  if (!field.isMutable() || !std::exchange(memory.is_const, false)) return place;
  return deref(cast(pointer_type(type, memory), address_of(place)));
}

bool ExprReader::store_bits(const ExprPtr& place, const ExprPtr& value) {
  const auto found = cuda().current.bit_fields.find(place);
  if (found == cuda().current.bit_fields.end()) return false;
  found->second.first.store(found->second.second, value, builder_);
  return true;
}

ExprPtr ExprReader::base_of(const ExprPtr& object, const clang::CXXRecordDecl& owner,
                            const clang::CXXRecordDecl& base) {
  const TypePtr type = unit_.type(unit_.context().getCanonicalTagType(&base), base.getLocation());
  const auto position = cuda().position(owner, base);
  const ExprPtr storage = position ? member(object, *position) : object;
  return storage->type == type ? storage : view_as(storage, type);
}

ExprPtr ExprReader::read_base(const clang::CastExpr& expr) {
  const clang::Expr& operand = *expr.getSubExpr();
  const clang::CXXRecordDecl* owner = &class_of(operand.getType());
  const bool is_pointer = operand.getType()->isPointerType();
  const ExprPtr whole = read(operand);
  const bool keeps_null = is_pointer && expr.getCastKind() == clang::CK_DerivedToBase && base_offset(expr, owner) != 0;
  ExprPtr object = is_pointer ? deref(whole) : whole;
  for (const clang::CXXBaseSpecifier* step : expr.path()) {
    object = base_of(object, *owner, class_of(step->getType()));
    owner = &class_of(step->getType());
  }
  if (!is_pointer) return object;
  const ExprPtr address = cast(type_of(expr), address_of(object));
  return keeps_null ? unless_null(whole, address) : address;
}

ExprPtr ExprReader::read_derived(const clang::CastExpr& expr) {
  const bool is_pointer = expr.getType()->isPointerType();
  const ExprPtr base = is_pointer ? read(*expr.getSubExpr()) : read_address(*expr.getSubExpr());
  const TypePtr type = is_pointer ? type_of(expr) : pointer_type(type_of(expr), base->type->pointee);
  const int64_t offset = base_offset(expr, &class_of(expr.getType()));
  const ExprPtr bytes = cast(pointer_type(int_type(8), base->type->pointee), base);
  const ExprPtr address = cast(type, offset == 0 ? base : address_of(index(bytes, constant(int_type(), -offset))));
  if (!is_pointer) return deref(address);
  return offset == 0 ? address : unless_null(base, address);
}

std::optional<ExprPtr> ExprReader::read_cxx_cast(const clang::CastExpr& expr) {
  const clang::Expr& operand = *expr.getSubExpr();
  switch (expr.getCastKind()) {
    case clang::CK_LValueToRValue: return cast(type_of(expr), read_value(operand));
    case clang::CK_LValueToRValueBitCast:
    case clang::CK_LValueBitCast: return view_as(read(operand), type_of(expr));
    case clang::CK_ConstructorConversion:
    case clang::CK_UserDefinedConversion: return read(operand);
    case clang::CK_DerivedToBase:
    case clang::CK_UncheckedDerivedToBase: return read_base(expr);
    case clang::CK_BaseToDerived: return read_derived(expr);
    case clang::CK_Dynamic: cuda().reject("virtual-calls", expr.getExprLoc(), "dynamic_cast");
    case clang::CK_FunctionToPointerDecay:
      cuda().reject("function-pointers", expr.getExprLoc(), "the address of a function");
    case clang::CK_NoOp: break;
    default: return std::nullopt;
  }
  if (!expr.isGLValue()) return expr.getType()->isVoidType() ? std::optional(read(operand)) : std::nullopt;
  ExprPtr place = read(operand);
  const bool changes_access = (operand.getType().isConstQualified() && !expr.getType().isConstQualified()) ||
                              operand.getType().isVolatileQualified() != expr.getType().isVolatileQualified();
  if (!changes_access && place->type == type_of(expr)) return place;
  const TypePtr pointer = unit_.type(unit_.context().getPointerType(expr.getType()), expr.getExprLoc());
  return deref(cast(pointer, address_of(materialize(place))));
}

ExprPtr ExprReader::read_declared(const clang::ValueDecl& declaration, const clang::Expr& use) {
  const clang::SourceLocation where = use.getExprLoc();
  if (const clang::FieldDecl* capture = cuda().current.captures.lookup(&declaration)) {
    const ExprPtr place = field_of(deref(cuda().current.self), *capture, where);
    return capture->getType()->isReferenceType() ? deref(place) : place;
  }
  if (const auto* binding = dyn_cast<clang::BindingDecl>(&declaration)) return read(*binding->getBinding());
  if (const auto* enumerator = dyn_cast<clang::EnumConstantDecl>(&declaration)) {
    const ExprPtr value = constant(type_of(use), enumerator->getInitVal().extOrTrunc(64).getZExtValue());
    return enumerator->getDeclContext()->getParent()->isRecord() ? value : named(value, plain_name(*enumerator));
  }
  const auto* variable = dyn_cast<clang::VarDecl>(&declaration);
  if (variable == nullptr)
    cuda().reject("function-pointers", where, "the address of '" + declaration.getNameAsString() + "'");
  if (const char* query = query_for(*variable)) return position_in_grid(query, type_of(use));

  const clang::QualType type = variable->getType();
  const bool is_own =
      variable->hasLocalStorage() && variable->getParentFunctionOrMethod() == cuda().current.declaration;
  if (!is_own && type.isConstQualified() && !type.isVolatileQualified() && type->isScalarType()) {
    if (const ExprPtr value = cuda().initial_value(*variable)) {
      const bool has_plain_name =
          variable->getDeclContext()->isFileContext() && !isa<clang::VarTemplateSpecializationDecl>(variable);
      return has_plain_name && !type->isPointerType() ? named(value, plain_name(*variable)) : value;
    }
    const clang::Expr* initializer = variable->getAnyInitializer();
    if (initializer != nullptr && isa<clang::StringLiteral>(initializer->IgnoreParenImpCasts()))
      return read(*initializer);
  }
  const ExprPtr place = ref(unit_.variable(*variable, where));
  return cuda().is_indirect(*variable) ? deref(place) : place;
}

ExprPtr ExprReader::read_member(const clang::MemberExpr& expr) {
  const auto* field = dyn_cast<clang::FieldDecl>(expr.getMemberDecl());
  if (field == nullptr) {
    if (has_effects(*expr.getBase())) read_for_effect(*expr.getBase());
    return read_declared(*expr.getMemberDecl(), expr);
  }
  const ExprPtr base = read(*expr.getBase());
  const ExprPtr place = field_of(expr.isArrow() ? deref(base) : base, *field, expr.getExprLoc());
  return field->getType()->isReferenceType() ? deref(place) : place;
}

void ExprReader::bind(const clang::OpaqueValueExpr& opaque) {
  if (unit_.cuda() == nullptr) unit_.refuse(opaque.getExprLoc(), "this operator is not supported");
  const clang::Expr& source = *opaque.getSourceExpr();
  cuda().current.opaque_values[&opaque] = source.isGLValue() ? read(source) : builder_.snapshot("tested", read(source));
}

/// The operators whose result is a place in C++.
std::optional<ExprPtr> ExprReader::read_cxx_operator(const clang::Expr& expr) {
  if (const auto* choice = dyn_cast<clang::AbstractConditionalOperator>(&expr)) {
    return expr.isGLValue() ? deref(read_conditional(*choice, true)) : read_conditional(*choice);
  }
  const auto* one = dyn_cast<clang::UnaryOperator>(&expr);
  const auto* two = dyn_cast<clang::BinaryOperator>(&expr);
  if (two != nullptr && two->isPtrMemOp())
    cuda().reject("function-pointers", expr.getExprLoc(), "a pointer to a member");
  if (!(one != nullptr && one->isPrefix()) && !(two != nullptr && two->isAssignmentOp())) return std::nullopt;
  if (expr.refersToBitField()) return read_value(expr);
  read_for_effect(expr);
  // The store may change what the place's own indices read, so its address is taken first.
  Stmt stored = std::move(block_.back());
  block_.pop_back();
  if (stored.target->op != Op::Variable)
    stored.target = deref(builder_.temporary("place", address_of(stored.target)->type, address_of(stored.target)));
  block_.push_back(stored);
  return stored.target;
}

std::optional<ExprPtr> ExprReader::dispatch_cxx(const clang::Expr& expr) {
  if (isa<clang::RecoveryExpr>(expr) || expr.isInstantiationDependent() || expr.getType().isNull())
    throw UnsupportedError({});
  if (const clang::Expr* inner = unwrapped(expr)) return read(*inner);
  if (const auto object = read_object(expr)) return object;
  if (const auto place = read_cxx_operator(expr)) return place;
  if (const auto* e = dyn_cast<clang::CastExpr>(&expr)) return read_cxx_cast(*e);
  if (const auto* e = dyn_cast<clang::DeclRefExpr>(&expr)) return read_declared(*e->getDecl(), expr);
  if (const auto* e = dyn_cast<clang::MemberExpr>(&expr)) return read_member(*e);
  if (const auto* e = dyn_cast<clang::CallExpr>(&expr)) return read_cxx_call(*e, true);
  if (const auto* e = dyn_cast<clang::OpaqueValueExpr>(&expr)) return cuda().current.opaque_values.at(e);
  if (const auto* e = dyn_cast<clang::StringLiteral>(&expr); e != nullptr && e->isLValue() && e->isOrdinary()) {
    return deref(cast(pointer_type(type_of(expr), {AddressSpace::Generic, true}), string_constant(e->getString())));
  }
  if (isa<clang::ArrayInitIndexExpr>(expr)) return cast(type_of(expr), cuda().current.array_position);
  if (isa<clang::CXXScalarValueInitExpr, clang::CXXNullPtrLiteralExpr, clang::GNUNullExpr>(expr)) {
    return expr.getType()->isVoidType() ? nullptr : zero(type_of(expr));
  }
  if (isa<clang::SizeOfPackExpr, clang::CXXNoexceptExpr, clang::ArrayTypeTraitExpr, clang::ConceptSpecializationExpr,
          clang::RequiresExpr, clang::SourceLocExpr>(expr)) {
    return read_literal(expr);
  }
  if (isa<clang::CXXThisExpr>(expr)) {
    const CxxFunction& function = cuda().current;
    if (function.defaulted) return cast(type_of(expr), function.defaulted);
    if (function.captured_this == nullptr) return cast(type_of(expr), function.self);
    const ExprPtr captured = field_of(deref(function.self), *function.captured_this, expr.getExprLoc());
    return cast(type_of(expr), captured->type->is_pointer() ? captured : address_of(captured));
  }
  if (isa<clang::CXXDeleteExpr>(expr)) cuda().reject("device-heap", expr.getExprLoc(), "delete");
  if (isa<clang::CXXThrowExpr>(expr)) unit_.refuse(expr.getExprLoc(), "'throw'");
  return std::nullopt;
}

ExprPtr ExprReader::read_value(const clang::Expr& expr) {
  const clang::Expr& bare = *expr.IgnoreParens();
  if (unit_.cuda() == nullptr || !bare.isGLValue()) return read(bare);
  if (const clang::Expr* inner = unwrapped(bare)) return read_value(*inner);
  if (is_empty_class(bare.getType())) {  // it may share its byte with something else
    if (has_effects(bare)) read(bare);
    return zero(type_of(bare));
  }
  if (const auto* e = dyn_cast<clang::ImplicitCastExpr>(&bare); e != nullptr && e->getCastKind() == clang::CK_NoOp) {
    return cast(type_of(bare), read_value(*e->getSubExpr()));
  }
  if (const auto* e = dyn_cast<clang::MaterializeTemporaryExpr>(&bare)) return read(*e->getSubExpr());
  if (const auto* e = dyn_cast<clang::AbstractConditionalOperator>(&bare)) return read_conditional(*e);
  if (const auto* e = dyn_cast<clang::UnaryOperator>(&bare); e != nullptr && e->isPrefix())
    return read_increment(*e, true);
  if (const auto* e = dyn_cast<clang::BinaryOperator>(&bare); e != nullptr && e->isAssignmentOp())
    return read_assignment(*e, true);
  const auto* call = dyn_cast<clang::CallExpr>(&bare);
  const ExprPtr chosen = call != nullptr ? read_min_or_max(*call) : nullptr;
  return chosen ? chosen : read(bare);
}

ExprPtr ExprReader::read_address(const clang::Expr& expr) {
  if (const auto* full = dyn_cast<clang::ExprWithCleanups>(&expr)) {
    return with_temporaries([&] { return read_address(*full->getSubExpr()); });
  }
  const TypePtr type = unit_.type(unit_.context().getPointerType(expr.getType()), expr.getExprLoc());
  return cast(type, address_of(materialize(read(expr))));
}

}  // namespace kernport
