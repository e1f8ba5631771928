// The part of ExprReader that makes, copies and destroys C++ objects.
#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

#include <algorithm>

#include "translator/frontend/cuda_unit_reader.h"
#include "translator/frontend/expr_reader.h"

namespace kernport {

using namespace ir;
using llvm::dyn_cast;
using llvm::isa;

namespace {

/// The expression that makes the object which `expr` gives.
const clang::Expr& maker_of(const clang::Expr& expr) {
  const clang::Expr& bare = *expr.IgnoreParens();
  if (const auto* e = dyn_cast<clang::CXXBindTemporaryExpr>(&bare)) return maker_of(*e->getSubExpr());
  if (const auto* e = dyn_cast<clang::ConstantExpr>(&bare)) return maker_of(*e->getSubExpr());
  if (const auto* e = dyn_cast<clang::CXXDefaultArgExpr>(&bare)) return maker_of(*e->getExpr());
  if (const auto* e = dyn_cast<clang::CXXDefaultInitExpr>(&bare)) return maker_of(*e->getExpr());
  if (const auto* e = dyn_cast<clang::InitListExpr>(&bare); e != nullptr && e->isTransparent())
    return maker_of(*e->getInit(0));
  if (!bare.getType()->isRecordType() || bare.isGLValue()) return bare;
  if (const auto* e = dyn_cast<clang::CompoundLiteralExpr>(&bare)) return maker_of(*e->getInitializer());
  if (const auto* e = dyn_cast<clang::CastExpr>(&bare)) {
    const clang::CastKind kind = e->getCastKind();
    if (kind == clang::CK_NoOp || kind == clang::CK_ConstructorConversion || kind == clang::CK_UserDefinedConversion) {
      return maker_of(*e->getSubExpr());
    }
  }
  if (const auto* e = dyn_cast<clang::CXXConstructExpr>(&bare); e != nullptr && e->isElidable()) {
    const auto* source = dyn_cast<clang::MaterializeTemporaryExpr>(e->getArg(0));
    if (source != nullptr) return maker_of(*source->getSubExpr());
  }
  return bare;
}

/// What braces, brackets or a lambda give to the elements, or to the bases and fields, of an object.
struct Parts {
  llvm::ArrayRef<clang::Expr*> values;
  const clang::Expr* filler = nullptr;  // of the rest of an array, unless that is zero
  std::vector<const clang::Decl*> targets;
};

std::optional<Parts> parts_of(const clang::Expr& expr) {
  Parts parts;
  const clang::FieldDecl* active = nullptr;
  if (const auto* list = dyn_cast<clang::InitListExpr>(&expr); list != nullptr && !list->isStringLiteralInit()) {
    parts = {list->inits(), list->getArrayFiller()};
    active = list->getInitializedFieldInUnion();
  } else if (const auto* brackets = dyn_cast<clang::CXXParenListInitExpr>(&expr)) {
    parts = {brackets->getInitExprs(), brackets->getArrayFiller()};
    active = brackets->getInitializedFieldInUnion();
  } else if (const auto* lambda = dyn_cast<clang::LambdaExpr>(&expr)) {
    parts.values = {lambda->capture_init_begin(), lambda->capture_init_end()};
  } else {
    return std::nullopt;
  }
  if (llvm::isa_and_nonnull<clang::ImplicitValueInitExpr>(parts.filler)) parts.filler = nullptr;
  if (expr.getType()->isArrayType()) return parts;
  const clang::CXXRecordDecl* record = expr.getType()->getAsCXXRecordDecl();
  if (record == nullptr) return std::nullopt;
  for (const clang::CXXBaseSpecifier& base : record->bases())
    parts.targets.push_back(base.getType()->getAsRecordDecl());
  for (const clang::FieldDecl* field : record->fields()) {
    if (!field->isUnnamedBitField() && (!record->isUnion() || field == active)) parts.targets.push_back(field);
  }
  parts.targets.resize(std::min(parts.targets.size(), parts.values.size()));
  return parts;
}

/// Whether the object that `expr` makes needs its address, or statements, and so cannot be one IR value.
bool needs_place(const clang::Expr& expr) {
  if (const auto* full = dyn_cast<clang::ExprWithCleanups>(&expr)) return needs_place(*full->getSubExpr());
  const clang::Expr& maker = maker_of(expr);
  if (maker.isGLValue() || isa<clang::ImplicitValueInitExpr>(maker)) return false;
  if (stays_in_place(maker.getType()) || isa<clang::ArrayInitLoopExpr, clang::CXXInheritedCtorInitExpr>(maker))
    return true;
  if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&maker))
    return !construction->getConstructor()->isTrivial();
  const auto parts = parts_of(maker);
  return parts && (parts->filler != nullptr || llvm::any_of(parts->values, [](const clang::Expr* value) {
                     return isa<clang::CXXDefaultInitExpr>(value) ||
                            (value->getType()->isArrayType() && needs_place(*value));
                   }));
}

bool leaves_unset(const clang::Expr& expr) {
  const auto* construction = dyn_cast<clang::CXXConstructExpr>(&maker_of(expr));
  return construction != nullptr && construction->getConstructor()->isTrivial() && construction->getNumArgs() == 0 &&
         !construction->requiresZeroInitialization();
}

/// Whether destroying an object of `type` does anything.
bool needs_destruction(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() || record->hasTrivialDestructor()) return false;
  const clang::CXXDestructorDecl* destructor = record->getDestructor();
  if (destructor == nullptr) return false;
  const auto* body = llvm::dyn_cast_or_null<clang::CompoundStmt>(destructor->getBody());
  if (!destructor->isDefaulted() && (body == nullptr || !body->body_empty())) return true;
  return llvm::any_of(record->bases(), [](const auto& base) { return needs_destruction(base.getType()); }) ||
         llvm::any_of(record->fields(), [](const auto* field) { return needs_destruction(field->getType()); });
}

}  // namespace

void ExprReader::for_each_position(size_t first, size_t end,
                                   const std::function<void(ExprReader&, const ExprPtr&)>& body) {
  Variable* counter = unit_.module().new_variable("element", int_type());
  Block block;
  ExprReader inner = into(block);
  inner.with_temporaries([&] {
    body(inner, ref(counter));
    return nullptr;
  });
  const auto number = [](size_t value) { return constant(int_type(), static_cast<int64_t>(value)); };
  if (!block.empty()) builder_.add(counted_loop(counter, number(first), number(end), number(1), std::move(block)));
}

void ExprReader::copy_object(const ExprPtr& place, const ExprPtr& value, clang::QualType type) {
  if (is_empty_class(type) || store_bits(place, value)) return;
  // What is reached through a pointer may be a base, with fields of the derived class in its padding.
  const bool may_overlap =
      place->op == Op::Index && int_value(place->args[1]) == 0 && place->type->is_record() && !place->type->is_union &&
      unit_.context().getTypeInfoDataSizeInChars(type).Width.getQuantity() < static_cast<int64_t>(place->type->size);
  if (!may_overlap) return builder_.add(assign(place, place->type->is_pointer() ? cast(place->type, value) : value));
  const ExprPtr object = deref(builder_.share("object", address_of(place)));
  const ExprPtr copy = builder_.share("copy", value);
  for (size_t i = 0; i < place->type->fields.size(); ++i) builder_.add(assign(member(object, i), member(copy, i)));
}

void ExprReader::run_constructor(const ExprPtr& place, const clang::CXXConstructExpr& expr) {
  if (place->type->is_array()) {
    return for_each_position(0, place->type->count, [&](ExprReader& inner, const ExprPtr& position) {
      inner.run_constructor(index(place, position), expr);
    });
  }
  const clang::CXXConstructorDecl& constructor = *expr.getConstructor();
  const clang::QualType type = unit_.context().getBaseElementType(expr.getType());
  if (expr.requiresZeroInitialization()) copy_object(place, zero(place->type), type);
  if (constructor.isTrivial()) {
    if (expr.getNumArgs() == 1) copy_object(place, read_value(*expr.getArg(0)), type);
    return;
  }
  std::vector<ExprPtr> args = read_arguments({expr.getArgs(), expr.getNumArgs()});
  args.insert(args.begin(), address_of(place));
  add_call(unit_.function(constructor, expr.getExprLoc()), "construct", std::move(args), void_type(),
           expr.getExprLoc());
}

void ExprReader::initialize_field(const ExprPtr& object, const clang::FieldDecl& field, const clang::Expr& expr) {
  const ExprPtr place = field_of(object, field, expr.getExprLoc());
  if (!field.getType()->isReferenceType()) return initialize(place, expr);
  const ExprPtr address = read_address(expr);
  builder_.add(assign(place, cast(place->type, address)));
}

void ExprReader::initialize_parts(const ExprPtr& place, const clang::Expr& expr) {
  const Parts parts = *parts_of(expr);
  if (place->type->is_array()) {
    for (size_t i = 0; i < parts.values.size(); ++i) initialize(part(place, i), *parts.values[i]);
    if (parts.values.size() == place->type->count) return;
    return for_each_position(parts.values.size(), place->type->count, [&](ExprReader& inner, const ExprPtr& position) {
      if (parts.filler != nullptr) return inner.initialize(index(place, position), *parts.filler);
      inner.builder_.add(assign(index(place, position), zero(place->type->element)));
    });
  }
  for (size_t i = 0; i < parts.targets.size(); ++i) {
    const clang::Expr& value = *parts.values[i];
    if (const auto* base = dyn_cast<clang::CXXRecordDecl>(parts.targets[i])) {
      initialize(base_of(place, *expr.getType()->getAsCXXRecordDecl(), *base), value);
      continue;
    }
    const ExprPtr outer = cuda().current.defaulted;
    if (isa<clang::CXXDefaultInitExpr>(value)) cuda().current.defaulted = address_of(place);
    initialize_field(place, *llvm::cast<clang::FieldDecl>(parts.targets[i]), value);
    cuda().current.defaulted = outer;
  }
}

void ExprReader::initialize(const ExprPtr& place, const clang::Expr& expr) {
  const clang::Expr& maker = maker_of(expr);
  if (const auto* full = dyn_cast<clang::ExprWithCleanups>(&maker)) {
    with_temporaries([&] {
      initialize(place, *full->getSubExpr());
      return nullptr;
    });
    return;
  }
  if (leaves_unset(maker)) return;
  if (!needs_place(maker)) return copy_object(place, read_value(maker), maker.getType());
  if (parts_of(maker)) return initialize_parts(place, maker);
  if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&maker))
    return run_constructor(place, *construction);
  if (const auto* call = dyn_cast<clang::CallExpr>(&maker)) {
    read_cxx_call(*call, true, place);
  } else if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&maker)) {
    Stmt branches = if_then(read_condition(*choice->getCond()), {});
    into(branches.body).initialize(place, *choice->getTrueExpr());
    into(branches.other).initialize(place, *choice->getFalseExpr());
    builder_.add(std::move(branches));
  } else if (const auto* copy = dyn_cast<clang::ArrayInitLoopExpr>(&maker)) {
    bind(*copy->getCommonExpr());
    for_each_position(0, place->type->count, [&](ExprReader& inner, const ExprPtr& position) {
      cuda().current.array_position = position;
      inner.initialize(index(place, position), *copy->getSubExpr());
    });
  } else if (const auto* inherited = dyn_cast<clang::CXXInheritedCtorInitExpr>(&maker)) {
    std::vector<ExprPtr> args{address_of(place)};
    for (const clang::ParmVarDecl* parameter : cuda().current.declaration->parameters()) {
      args.push_back(ref(unit_.variable(*parameter, maker.getExprLoc())));
    }
    add_call(unit_.function(*inherited->getConstructor(), maker.getExprLoc()), "construct", std::move(args),
             void_type(), maker.getExprLoc());
  } else {
    unit_.refuse(maker.getExprLoc(), std::string("this way to make an object (") + maker.getStmtClassName() + ")");
  }
}

void ExprReader::initialize_part(const ExprPtr& object, const clang::CXXRecordDecl& owner,
                                 const clang::CXXCtorInitializer& initializer) {
  const clang::Expr& value = *initializer.getInit();
  if (initializer.isDelegatingInitializer()) return initialize(object, value);
  if (initializer.isBaseInitializer()) {
    return initialize(base_of(object, owner, *initializer.getBaseClass()->getAsCXXRecordDecl()), value);
  }
  ExprPtr holder = object;
  if (const clang::IndirectFieldDecl* path = initializer.getIndirectMember()) {
    for (const clang::NamedDecl* step : path->chain().drop_back())
      holder = field_of(holder, *llvm::cast<clang::FieldDecl>(step), value.getExprLoc());
  }
  initialize_field(holder, *initializer.getAnyMember(), value);
}

void ExprReader::destroy(const ExprPtr& place, clang::QualType type, clang::SourceLocation use) {
  if (type->isReferenceType() || !needs_destruction(type)) return;
  if (const clang::ArrayType* array = unit_.context().getAsArrayType(type)) {
    const ExprPtr last = constant(int_type(), static_cast<int64_t>(place->type->count) - 1);
    return for_each_position(0, place->type->count, [&](ExprReader& inner, const ExprPtr& position) {
      inner.destroy(index(place, binary(Op::Subtract, last, position)), array->getElementType(), use);
    });
  }
  add_call(unit_.function(*type->getAsCXXRecordDecl()->getDestructor(), use), "destroy", {address_of(place)},
           void_type(), use);
}

void ExprReader::destroy_parts(const ExprPtr& object, const clang::CXXRecordDecl& owner) {
  if (owner.isUnion()) return;
  const std::vector<const clang::FieldDecl*> fields(owner.field_begin(), owner.field_end());
  for (const clang::FieldDecl* field : llvm::reverse(fields)) {
    if (needs_destruction(field->getType()))
      destroy(field_of(object, *field, field->getLocation()), field->getType(), field->getLocation());
  }
  for (const clang::CXXBaseSpecifier& base : llvm::reverse(owner.bases())) {
    destroy(base_of(object, owner, *base.getType()->getAsCXXRecordDecl()), base.getType(), base.getBeginLoc());
  }
}

ExprPtr ExprReader::with_temporaries(const std::function<ExprPtr()>& read_all) {
  std::vector<CxxFunction::Temporary>& temporaries = cuda().current.temporaries;
  const size_t outer = temporaries.size();
  ExprPtr result = read_all();
  if (result && temporaries.size() > outer && !is_temporary(result)) result = builder_.snapshot("value", result);
  while (temporaries.size() > outer) {
    CxxFunction::Temporary last = std::move(temporaries.back());
    temporaries.pop_back();
    if (last.block != &block_) unit_.refuse(last.where, "a temporary with a destructor in a branch of an expression");
    append(block_, std::move(last.destruction));
  }
  return result;
}

ExprPtr ExprReader::read_temporary(const clang::Expr& expr, bool lasts_for_scope) {
  ExprPtr object = builder_.temporary("object", type_of(expr));
  initialize(object, expr);
  Block destruction;
  into(destruction).destroy(object, expr.getType(), expr.getExprLoc());
  if (destruction.empty()) return object;
  if (lasts_for_scope) {
    cuda().current.scope_cleanups.push_back(std::move(destruction));
  } else {
    cuda().current.temporaries.push_back({&block_, std::move(destruction), expr.getExprLoc()});
  }
  return object;
}

ExprPtr ExprReader::read_materialized(const clang::MaterializeTemporaryExpr& expr) {
  const clang::Expr& source = *expr.getSubExpr();
  if (needs_place(source)) return read_temporary(source, expr.getStorageDuration() == clang::SD_Automatic);
  const ExprPtr value = read(source);
  return is_temporary(value) ? value : builder_.temporary("value", value->type, value);
}

ExprPtr ExprReader::read_placement(const clang::CXXNewExpr& expr) {
  if (expr.isArray() || !expr.getOperatorNew()->isReservedGlobalPlacementOperator())
    cuda().reject("device-heap", expr.getExprLoc(), "new");
  ExprPtr address = builder_.snapshot("address", cast(type_of(expr), read(*expr.getPlacementArg(0))));
  if (expr.hasInitializer()) initialize(deref(address), *expr.getInitializer());
  return address;
}

ExprPtr ExprReader::read_parts(const clang::Expr& expr) {
  const Parts parts = *parts_of(expr);
  const std::vector<const clang::Expr*> sources(parts.values.begin(), parts.values.end());
  std::vector<ExprPtr> values = read_in_order(sources);
  if (expr.getType()->isArrayType()) return construct(type_of(expr), std::move(values));
  std::vector<std::pair<const clang::Decl*, ExprPtr>> given;
  for (size_t i = 0; i < parts.targets.size(); ++i) {
    const auto* field = dyn_cast<clang::FieldDecl>(parts.targets[i]);
    const bool is_reference = field != nullptr && field->getType()->isReferenceType();
    given.emplace_back(parts.targets[i], is_reference ? address_of(materialize(values[i])) : values[i]);
  }
  return cuda().record_value(expr.getType(), given);
}

std::optional<ExprPtr> ExprReader::read_object(const clang::Expr& expr) {
  if (const auto* full = dyn_cast<clang::ExprWithCleanups>(&expr))
    return with_temporaries([&] { return read(*full->getSubExpr()); });
  if (const auto* e = dyn_cast<clang::MaterializeTemporaryExpr>(&expr)) return read_materialized(*e);
  if (const auto* e = dyn_cast<clang::CXXNewExpr>(&expr)) return read_placement(*e);
  if (const auto* e = dyn_cast<clang::CXXStdInitializerListExpr>(&expr)) {
    const ExprPtr elements = read(*e->getSubExpr());
    const TypePtr type = type_of(expr);
    return construct(type, {cast(type->fields[0].type, address_of(part(elements, 0))),
                            constant(type->fields[1].type, static_cast<int64_t>(elements->type->count))});
  }
  if (needs_place(expr)) return read_temporary(expr, false);
  if (const auto* e = dyn_cast<clang::CXXBindTemporaryExpr>(&expr)) return read(*e->getSubExpr());
  if (const auto* e = dyn_cast<clang::CXXConstructExpr>(&expr))
    return e->getNumArgs() == 0 ? zero(type_of(expr)) : read_value(*e->getArg(0));
  if (parts_of(expr)) return read_parts(expr);
  return std::nullopt;
}

ExprPtr ExprReader::read_initial_value(const clang::VarDecl& variable) {
  const clang::Expr& initializer = *variable.getInit();
  const ExprPtr place = ref(unit_.variable(variable, variable.getLocation()));
  if (variable.getType()->isReferenceType()) return cast(place->type, read_address(initializer));
  if (leaves_unset(initializer)) return nullptr;
  if (variable.isConstexpr() && place->type->is_aggregate()) {
    if (ExprPtr value = cuda().initial_value(variable)) return value;
  }
  if (!needs_place(initializer)) return read(initializer);
  initialize(place, initializer);
  return nullptr;
}

}  // namespace kernport
