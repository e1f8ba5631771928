#include "translator/frontend/expr_reader.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>

namespace kernport {
namespace {

using namespace ir;
using llvm::dyn_cast;
using llvm::isa;

template <class Change>
ExprPtr changed(const ExprPtr& expr, Change change) {
  Expr copy = *expr;
  change(copy);
  return std::make_shared<const Expr>(std::move(copy));
}

ExprPtr to_bool(const ExprPtr& value) {
  if (value->type->is_bool()) return value;
  if (value->op == Op::Cast && value->args[0]->type->is_bool()) return value->args[0];
  if (const auto known = int_value(value)) return boolean(*known != 0);
  return binary(Op::NotEqual, value, zero(value->type));
}

ExprPtr convert(TypePtr type, const ExprPtr& value) { return type->is_bool() ? to_bool(value) : cast(type, value); }

Op operation(clang::BinaryOperatorKind kind) {
  switch (kind) {
    case clang::BO_Add: return Op::Add;
    case clang::BO_Sub: return Op::Subtract;
    case clang::BO_Mul: return Op::Multiply;
    case clang::BO_Div: return Op::Divide;
    case clang::BO_Rem: return Op::Remainder;
    case clang::BO_And: return Op::BitAnd;
    case clang::BO_Or: return Op::BitOr;
    case clang::BO_Xor: return Op::BitXor;
    case clang::BO_Shl: return Op::ShiftLeft;
    case clang::BO_Shr: return Op::ShiftRight;
    case clang::BO_EQ: return Op::Equal;
    case clang::BO_NE: return Op::NotEqual;
    case clang::BO_LT: return Op::Less;
    case clang::BO_LE: return Op::LessEqual;
    case clang::BO_GT: return Op::Greater;
    case clang::BO_GE: return Op::GreaterEqual;
    default: throw InternalError("unknown binary operator");
  }
}

ExprPtr advance(const ExprPtr& pointer, ExprPtr distance, bool backwards) {
  if (backwards) distance = unary(Op::Negate, cast(int_type(64), distance));
  const bool in_bytes = pointer->type->element->is_void();  // a GNU extension
  const ExprPtr base = in_bytes ? cast(pointer_type(int_type(8), pointer->type->pointee), pointer) : pointer;
  return cast(pointer->type, address_of(index(base, distance)));
}

ExprPtr pointer_arithmetic(Op op, const ExprPtr& left, const ExprPtr& right) {
  if (!left->type->is_pointer()) return advance(right, left, false);
  if (!right->type->is_pointer()) return advance(left, right, op == Op::Subtract);
  const TypePtr wide = int_type(64);
  const ExprPtr bytes = binary(Op::Subtract, cast(wide, left), cast(wide, right));
  return binary(Op::Divide, bytes, constant(wide, std::max<int64_t>(1, left->type->element->size)));
}

bool is_below(const ExprPtr& count, uint64_t limit) {
  if (const auto known = int_value(count)) return static_cast<uint64_t>(*known) < limit;
  if (count->op == Op::BitAnd) return is_below(count->args[0], limit) || is_below(count->args[1], limit);
  return count->op == Op::Remainder && !count->type->is_signed && is_below(count->args[1], limit + 1);
}

/// In CUDA, a count of at least the width shifts every bit out.
ExprPtr clamped_shift(Op op, const ExprPtr& value, const ExprPtr& count) {
  const TypePtr type = value->type;
  ExprPtr shifted = binary(op, value, cast(type, count));
  if (is_below(count, type->bits())) return shifted;
  const ExprPtr amount = cast(uint_type(), count);
  if (op == Op::ShiftRight && type->is_signed) {
    return binary(op, value,
                  cast(type, builtin("min", amount->type, {amount, constant(amount->type, type->bits() - 1)})));
  }
  return select(binary(Op::Less, amount, constant(amount->type, type->bits())), shifted, zero(type));
}

ExprPtr arithmetic(Op op, ExprPtr left, ExprPtr right, bool may_fuse, bool clamps_shifts = false) {
  if (clamps_shifts && (op == Op::ShiftLeft || op == Op::ShiftRight)) return clamped_shift(op, left, right);
  const bool adds = op == Op::Add || op == Op::Subtract;
  if (adds && (left->type->is_pointer() || right->type->is_pointer())) return pointer_arithmetic(op, left, right);
  if (right->type->is_vector() && !left->type->is_vector()) left = cast(right->type, left);
  const TypePtr type = left->type;
  right = cast(type, right);
  if (op == Op::ShiftLeft || op == Op::ShiftRight) {
    const int64_t largest = type->scalar()->bits() - 1;
    const auto count = int_value(right);
    if (!count || (*count & largest) != *count) right = binary(Op::BitAnd, right, constant(type, largest));
  }
  const ExprPtr result = binary(op, left, right);
  const bool fuses = adds && may_fuse && type->scalar()->is_float();
  return fuses ? changed(result, [](Expr& expr) { expr.may_fuse = true; }) : result;
}

void move_declarations(Block& block, Builder& outer) {
  for (Stmt& stmt : block) {
    if (stmt.kind != StmtKind::Declare) continue;
    outer.add(declare(stmt.target->variable));
    stmt = stmt.value ? assign(stmt.target, stmt.value) : scope({});
  }
}

bool is_builtin_function(const clang::FunctionDecl& function) {
  if (function.isDefined()) return false;
  const clang::FunctionDecl* first = function.getFirstDecl();
  return first->isImplicit() || function.getBuiltinID() != 0 || function.getName() == "printf" ||
         function.getASTContext().getSourceManager().isInSystemHeader(first->getLocation());
}

bool is_pure_builtin(std::string_view name, TypePtr result, const std::vector<ExprPtr>& args) {
  const auto touches_memory = [](const ExprPtr& arg) { return arg->type->is_pointer() || arg->type->is_opaque(); };
  return !result->is_void() && std::ranges::none_of(args, touches_memory) && !name.starts_with("sub_group_") &&
         !name.starts_with("work_group_");
}

}  // namespace

ExprPtr from_value(const clang::APValue& value, TypePtr type) {
  if (value.isInt() && (type->is_int() || type->is_bool()))
    return constant(type, value.getInt().extOrTrunc(64).getZExtValue());
  if (value.isFloat()) {
    llvm::APFloat real = value.getFloat();
    bool is_inexact = false;
    real.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &is_inexact);
    return real_constant(type, real.convertToDouble());
  }
  if (!value.isVector()) return nullptr;
  std::vector<ExprPtr> parts(type->count);
  for (unsigned i = 0; i < parts.size(); ++i) parts[i] = from_value(value.getVectorElt(i), type->element);
  return std::ranges::count(parts, nullptr) == 0 ? construct(type, std::move(parts)) : nullptr;
}

ExprPtr named(const ExprPtr& value, std::string_view name) {
  return changed(value, [&](Expr& literal) { literal.name = intern(name); });
}

ExprPtr ExprReader::read_constant(UnitReader& unit, const clang::Expr& expr) {
  Block effects;
  ExprReader reader(unit, effects, nullptr);
  reader.is_constant_ = true;
  ExprPtr value = reader.read(expr);
  if (!effects.empty()) unit.refuse(expr.getExprLoc(), "this initializer is not supported at program scope");
  return value;
}

ExprPtr ExprReader::evaluate(const clang::Expr& expr) {
  clang::Expr::EvalResult result;
  if (!expr.EvaluateAsRValue(result, unit_.context()) || result.HasSideEffects) return nullptr;
  return from_value(result.Val, type_of(expr));
}

ExprPtr ExprReader::materialize(const ExprPtr& value) {
  return is_place(*value) ? value : builder_.temporary("value", value->type, value);
}

std::vector<ExprPtr> ExprReader::read_in_order(llvm::ArrayRef<const clang::Expr*> exprs) {
  // C leaves the order open, but kernels are tested with compilers that go from left to right.
  size_t settled = exprs.size();
  while (settled > 1 && !has_effects(*exprs[settled - 1])) --settled;
  std::vector<ExprPtr> values;
  for (size_t i = 0; i < exprs.size(); ++i) {
    const ExprPtr value = read(*exprs[i]);
    const bool is_result = unit_.cuda() != nullptr
                               ? is_temporary(value)
                               : isa<clang::CallExpr>(exprs[i]->IgnoreParens()) && value->op == Op::Variable;
    const bool may_change = i + 1 < settled && !is_result && !exprs[i]->isGLValue();
    values.push_back(may_change ? builder_.snapshot("operand", value) : value);
  }
  return values;
}

ExprPtr ExprReader::read_literal(const clang::Expr& expr) {
  ExprPtr value = evaluate(expr);
  if (!value) unit_.refuse(expr.getExprLoc(), "this constant is not supported");
  const clang::SourceManager& sources = unit_.context().getSourceManager();
  const clang::SourceLocation start = expr.getBeginLoc();
  if (!start.isMacroID()) return value;
  // A macro that is nothing but this literal lends it its name.
  clang::SourceLocation where = start;
  while (sources.isMacroArgExpansion(where)) where = sources.getImmediateSpellingLoc(where);
  if (!where.isMacroID() || sources.isInSystemMacro(where)) return value;
  const clang::LangOptions& language = unit_.context().getLangOpts();
  const unsigned length = clang::Lexer::MeasureTokenLength(sources.getSpellingLoc(where), sources, language);
  if (sources.getFileIDSize(sources.getFileID(where)) != length) return value;
  const llvm::StringRef name = clang::Lexer::getImmediateMacroName(where, sources, language);
  return name.starts_with("_") ? value : named(value, name);
}

ExprPtr ExprReader::read_reference(const clang::DeclRefExpr& expr) {
  if (const auto* variable = dyn_cast<clang::VarDecl>(expr.getDecl())) {
    return ref(unit_.variable(*variable, expr.getLocation()));
  }
  const auto* enumerator = dyn_cast<clang::EnumConstantDecl>(expr.getDecl());
  if (enumerator == nullptr) unit_.refuse(expr.getLocation(), "a function can only be called");
  return named(constant(type_of(expr), enumerator->getInitVal().getExtValue()), enumerator->getName());
}

ExprPtr ExprReader::read_cast(const clang::CastExpr& expr) {
  const clang::Expr& operand = *expr.getSubExpr();
  if (expr.getCastKind() == clang::CK_ToVoid) {
    read_for_effect(operand);
    return nullptr;
  }
  const TypePtr type = type_of(expr);
  switch (expr.getCastKind()) {
    case clang::CK_NullToPointer:
    case clang::CK_ZeroToOCLOpaqueType: return zero(type);
    case clang::CK_IntToOCLSampler: {
      const ExprPtr bits = evaluate(operand);
      return bitcast(type, cast(uint_type(), bits ? bits : read(operand)));
    }
    case clang::CK_BooleanToSignedIntegral: return unary(Op::Negate, cast(type, read(operand)));
    case clang::CK_ArrayToPointerDecay:
      if (const auto* text = dyn_cast<clang::StringLiteral>(operand.IgnoreParens()); text && text->isOrdinary()) {
        return cast(type, string_constant(text->getString()));
      }
      if (const auto* name = dyn_cast<clang::PredefinedExpr>(operand.IgnoreParens())) {
        return cast(type, string_constant(name->getFunctionName()->getString()));
      }
      return cast(type, address_of(index(materialize(read(operand)), constant(int_type(), 0))));
    case clang::CK_BitCast: return type->is_pointer() ? cast(type, read(operand)) : bitcast(type, read(operand));
    case clang::CK_LValueToRValue:
    case clang::CK_NoOp:
    case clang::CK_AtomicToNonAtomic:
    case clang::CK_NonAtomicToAtomic:
    case clang::CK_AddressSpaceConversion:
    case clang::CK_IntegralCast:
    case clang::CK_IntegralToBoolean:
    case clang::CK_IntegralToFloating:
    case clang::CK_IntegralToPointer:
    case clang::CK_FloatingCast:
    case clang::CK_FloatingToBoolean:
    case clang::CK_FloatingToIntegral:
    case clang::CK_PointerToBoolean:
    case clang::CK_PointerToIntegral:
    case clang::CK_VectorSplat: return convert(type, read(operand));
    default:
      unit_.refuse(expr.getExprLoc(), std::string("the conversion ") + expr.getCastKindName() + " is not supported");
  }
}

ExprPtr ExprReader::store(const ExprPtr& place, const ExprPtr& value, bool is_used) {
  if (unit_.cuda() != nullptr && store_bits(place, value)) return place;
  // The store may change what the place's own indices read.
  const ExprPtr stored = is_used && place->op != Op::Variable ? builder_.snapshot("stored", value) : value;
  builder_.add(assign(place, stored));
  return place->op == Op::Variable ? place : stored;
}

ExprPtr ExprReader::read_increment(const clang::UnaryOperator& expr, bool is_used) {
  const ExprPtr place = read(*expr.getSubExpr());
  const bool gives_old = is_used && expr.isPostfix();
  const ExprPtr old = gives_old ? builder_.snapshot("previous", place) : place;
  const ExprPtr start = old->type->is_bool() ? cast(int_type(), old) : old;
  const ExprPtr next = arithmetic(expr.isIncrementOp() ? Op::Add : Op::Subtract, start, constant(int_type(), 1), false);
  const ExprPtr stored = store(place, convert(place->type, next), is_used && !gives_old);
  return gives_old ? old : stored;
}

ExprPtr ExprReader::read_assignment(const clang::BinaryOperator& expr, bool is_used) {
  const std::vector<ExprPtr> sides = read_in_order({expr.getRHS(), expr.getLHS()});
  ExprPtr value = sides[0];
  const ExprPtr& place = sides[1];
  if (const auto* compound = dyn_cast<clang::CompoundAssignOperator>(&expr)) {
    const TypePtr working = unit_.type(compound->getComputationLHSType(), expr.getExprLoc());
    value =
        arithmetic(operation(clang::BinaryOperator::getOpForCompoundAssignment(expr.getOpcode())), cast(working, place),
                   value, expr.isFPContractableWithinStatement(unit_.context().getLangOpts()), unit_.cuda() != nullptr);
  }
  return store(place, convert(place->type, value), is_used);
}

ExprPtr ExprReader::read_unary(const clang::UnaryOperator& expr) {
  if (expr.isIncrementDecrementOp()) return read_increment(expr, true);
  ExprPtr operand = read(*expr.getSubExpr());
  switch (expr.getOpcode()) {
    case clang::UO_Plus:
    case clang::UO_Extension: return operand;
    case clang::UO_Minus: return unary(Op::Negate, operand);
    case clang::UO_Not: return unary(Op::Complement, operand);
    case clang::UO_Deref: return deref(operand);
    case clang::UO_AddrOf: return cast(type_of(expr), address_of(materialize(operand)));
    case clang::UO_LNot:
      if (operand->type->is_vector()) return binary(Op::Equal, operand, constant(operand->type, 0));
      return cast(type_of(expr), unary(Op::Not, to_bool(operand)));
    default: unit_.refuse(expr.getExprLoc(), "this operator is not supported");
  }
}

ExprPtr ExprReader::read_logical(const clang::BinaryOperator& expr) {
  const bool is_and = expr.getOpcode() == clang::BO_LAnd;
  const TypePtr type = type_of(expr);
  if (type->is_vector()) {
    std::vector<ExprPtr> sides = read_in_order({expr.getLHS(), expr.getRHS()});
    const TypePtr operands = sides[sides[0]->type->is_vector() ? 0 : 1]->type;
    for (ExprPtr& side : sides) side = binary(Op::NotEqual, cast(operands, side), constant(operands, 0));
    return binary(is_and ? Op::BitAnd : Op::BitOr, sides[0], sides[1]);
  }
  const ExprPtr left = read_condition(*expr.getLHS());
  Block effects;
  const ExprPtr right = into(effects).read_condition(*expr.getRHS());
  if (effects.empty()) return cast(type, binary(is_and ? Op::And : Op::Or, left, right));
  const ExprPtr result = builder_.temporary("holds", bool_type(), left);
  effects.push_back(assign(result, right));
  builder_.add(if_then(is_and ? result : unary(Op::Not, result), std::move(effects)));
  return cast(type, result);
}

ExprPtr ExprReader::read_binary(const clang::BinaryOperator& expr) {
  if (expr.isAssignmentOp()) return read_assignment(expr, true);
  if (expr.isLogicalOp()) return read_logical(expr);
  if (expr.isCommaOp()) {
    read_for_effect(*expr.getLHS());
    return read(*expr.getRHS());
  }
  const std::vector<ExprPtr> sides = read_in_order({expr.getLHS(), expr.getRHS()});
  return cast(type_of(expr),
              arithmetic(operation(expr.getOpcode()), sides[0], sides[1],
                         expr.isFPContractableWithinStatement(unit_.context().getLangOpts()), unit_.cuda() != nullptr));
}

ExprPtr ExprReader::read_conditional(const clang::AbstractConditionalOperator& expr, bool as_address) {
  const TypePtr type =
      as_address ? unit_.type(unit_.context().getPointerType(expr.getType()), expr.getExprLoc()) : type_of(expr);
  const auto read_branch = as_address ? &ExprReader::read_address : &ExprReader::read_value;
  if (const auto* elided = dyn_cast<clang::BinaryConditionalOperator>(&expr)) bind(*elided->getOpaqueValue());
  if (expr.getCond()->getType()->isVectorType()) {
    const std::vector<ExprPtr> parts = read_in_order({expr.getCond(), expr.getTrueExpr(), expr.getFalseExpr()});
    return builtin("select", type, {cast(type, parts[2]), cast(type, parts[1]), parts[0]});
  }
  const ExprPtr condition = read_condition(*expr.getCond());
  Block when_true;
  Block when_false;
  const ExprPtr if_true = (into(when_true).*read_branch)(*expr.getTrueExpr());
  const ExprPtr if_false = (into(when_false).*read_branch)(*expr.getFalseExpr());
  if (as_address) {  // the address may be that of a temporary
    move_declarations(when_true, builder_);
    move_declarations(when_false, builder_);
  }
  ExprPtr result;
  if (!type->is_void()) {
    if (when_true.empty() && when_false.empty()) return select(condition, cast(type, if_true), cast(type, if_false));
    result = builder_.temporary("chosen", type);
    when_true.push_back(assign(result, cast(type, if_true)));
    when_false.push_back(assign(result, cast(type, if_false)));
  }
  builder_.add(if_then(condition, std::move(when_true), std::move(when_false)));
  return result;
}

ExprPtr ExprReader::add_call(Function* callee, const std::string& name, std::vector<ExprPtr> args, TypePtr result,
                             clang::SourceLocation where) {
  ExprPtr target = result->is_void() ? nullptr : builder_.temporary(name + "_result", result);
  Stmt call = call_builtin(name, std::move(args), target);
  call.callee = callee;
  call.location = unit_.location(where);
  builder_.add(std::move(call));
  return target;
}

ExprPtr ExprReader::read_call(const clang::CallExpr& expr, bool is_used) {
  const clang::FunctionDecl* callee = expr.getDirectCallee();
  if (callee == nullptr) unit_.refuse(expr.getExprLoc(), "blocks and function pointers are not supported");
  if (callee->getBuiltinID() == clang::Builtin::BI__builtin_expect) return read(*expr.getArg(0));
  const std::string name = callee->getNameAsString();
  if (name.starts_with("__builtin_")) {
    if (ExprPtr value = evaluate(expr)) return value;
  }
  const TypePtr type = type_of(expr);
  std::vector<ExprPtr> args = read_in_order({expr.getArgs(), expr.getNumArgs()});
  const bool is_builtin = is_builtin_function(*callee);
  if (is_builtin && is_pure_builtin(name, type, args)) return builtin(name, type, std::move(args));
  return add_call(is_builtin ? nullptr : unit_.function(*callee, expr.getExprLoc()), name, std::move(args),
                  is_used || is_builtin ? type : void_type(), expr.getExprLoc());
}

ExprPtr ExprReader::read_list(const clang::InitListExpr& expr) {
  const TypePtr type = type_of(expr);
  if (expr.getNumInits() == 0) return zero(type);
  if (expr.isStringLiteralInit() || !type->is_aggregate()) return read(*expr.getInit(0));
  std::vector<ExprPtr> parts;
  for (const ExprPtr& value : read_in_order({expr.getInits(), expr.getNumInits()})) {
    if (!type->is_vector() || !value->type->is_vector()) {
      parts.push_back(value);
      continue;
    }
    const ExprPtr whole = is_constant_ ? value : builder_.share("part", value);
    for (size_t i = 0; i < whole->type->count; ++i) parts.push_back(part(whole, i));
  }
  if (parts.size() > type->part_count()) parts.resize(type->part_count());  // Clang has warned of the excess
  ExprPtr result = construct(type, std::move(parts));
  if (!type->is_union) return result;
  return changed(result, [&](Expr& value) { value.indices = {expr.getInitializedFieldInUnion()->getFieldIndex()}; });
}

ExprPtr ExprReader::read_swizzle(const clang::ExtVectorElementExpr& expr) {
  llvm::SmallVector<uint32_t> components;
  expr.getEncodedElementAccess(components);
  const ExprPtr base = read(*expr.getBase());
  return swizzle(expr.isArrow() ? deref(base) : base, {components.begin(), components.end()});
}

ExprPtr ExprReader::read_statements(const clang::StmtExpr& expr) {
  const TypePtr type = type_of(expr);
  const clang::CompoundStmt& statements = *expr.getSubStmt();
  ExprPtr result = type->is_void() ? nullptr : builder_.temporary("value", type);
  Block body;
  for (const clang::Stmt* stmt : statements.body()) {
    const auto* last = result && stmt == statements.body_back() ? dyn_cast<clang::Expr>(stmt) : nullptr;
    if (last != nullptr) {
      const ExprPtr value = into(body).read(*last);
      body.push_back(assign(result, value));
    } else if (result && stmt == statements.body_back()) {
      unit_.refuse(stmt->getBeginLoc(), "the value of a statement expression cannot have a label");
    } else {
      read_stmt_(*stmt, body);
    }
  }
  builder_.add(scope(std::move(body)));
  return result;
}

ExprPtr ExprReader::dispatch(const clang::Expr& expr) {
  if (const auto result = unit_.cuda() != nullptr ? dispatch_cxx(expr) : std::nullopt) return *result;
  if (isa<clang::IntegerLiteral, clang::FloatingLiteral, clang::CharacterLiteral, clang::UnaryExprOrTypeTraitExpr,
          clang::OffsetOfExpr, clang::TypeTraitExpr>(expr)) {
    return read_literal(expr);
  }
  if (const auto* e = dyn_cast<clang::CXXBoolLiteralExpr>(&expr)) return constant(type_of(expr), e->getValue() ? 1 : 0);
  if (isa<clang::ImplicitValueInitExpr>(expr)) return zero(type_of(expr));
  if (const auto* e = dyn_cast<clang::FullExpr>(&expr)) return read(*e->getSubExpr());
  if (const auto* e = dyn_cast<clang::MaterializeTemporaryExpr>(&expr)) return materialize(read(*e->getSubExpr()));
  if (const auto* e = dyn_cast<clang::DeclRefExpr>(&expr)) return read_reference(*e);
  if (const auto* e = dyn_cast<clang::CastExpr>(&expr)) return read_cast(*e);
  if (const auto* e = dyn_cast<clang::UnaryOperator>(&expr)) return read_unary(*e);
  if (const auto* e = dyn_cast<clang::BinaryOperator>(&expr)) return read_binary(*e);
  if (const auto* e = dyn_cast<clang::ConditionalOperator>(&expr)) return read_conditional(*e);
  if (const auto* e = dyn_cast<clang::CallExpr>(&expr)) return read_call(*e, true);
  if (const auto* e = dyn_cast<clang::InitListExpr>(&expr)) return read_list(*e);
  if (const auto* e = dyn_cast<clang::ExtVectorElementExpr>(&expr)) return read_swizzle(*e);
  if (const auto* e = dyn_cast<clang::StmtExpr>(&expr)) return read_statements(*e);
  if (const auto* e = dyn_cast<clang::AsTypeExpr>(&expr)) return bitcast(type_of(expr), read(*e->getSrcExpr()));
  if (const auto* e = dyn_cast<clang::ArraySubscriptExpr>(&expr)) {
    const bool base_is_fixed = e->getBase()->IgnoreParenImpCasts()->getType()->isArrayType();
    if (base_is_fixed) {
      const ExprPtr base = read(*e->getBase());
      return index(base, read(*e->getIdx()));
    }
    const std::vector<ExprPtr> parts = read_in_order({e->getBase(), e->getIdx()});
    return index(parts[0], parts[1]);
  }
  if (const auto* e = dyn_cast<clang::MemberExpr>(&expr)) {
    const ExprPtr base = read(*e->getBase());
    return member(e->isArrow() ? deref(base) : base, llvm::cast<clang::FieldDecl>(e->getMemberDecl())->getFieldIndex());
  }
  if (const auto* e = dyn_cast<clang::CompoundLiteralExpr>(&expr)) {
    const ExprPtr value = read(*e->getInitializer());
    return is_constant_ || value->type->is_vector() ? value : builder_.temporary("literal", value->type, value);
  }
  if (const auto* e = dyn_cast<clang::StringLiteral>(&expr)) {
    const TypePtr type = type_of(expr);
    std::vector<ExprPtr> characters(std::min<size_t>(e->getLength(), type->count));
    for (size_t i = 0; i < characters.size(); ++i) characters[i] = constant(type->element, e->getCodeUnit(i));
    return construct(type, std::move(characters));
  }
  unit_.refuse(expr.getExprLoc(), std::string("this expression (") + expr.getStmtClassName() + ") is not supported");
}

ExprPtr ExprReader::read(const clang::Expr& expr) {
  const clang::Expr& bare = *expr.IgnoreParens();
  if (is_constant_ && bare.isPRValue() && (bare.getType()->isArithmeticType() || bare.getType()->isVectorType())) {
    if (ExprPtr value = evaluate(bare)) return value;
  }
  ExprPtr result = dispatch(bare);
  if (!isa<clang::MemberExpr>(bare) || !bare.getType().isVolatileQualified()) return result;
  // The IR knows volatile pointers, but not volatile fields.
  Qualifiers qualifiers = place_qualifiers(*result);
  if (qualifiers.space == AddressSpace::Private) return result;
  qualifiers.is_volatile = true;
  return deref(cast(pointer_type(result->type, qualifiers), address_of(result)));
}

ExprPtr ExprReader::read_condition(const clang::Expr& expr) { return to_bool(read(expr)); }

void ExprReader::read_for_effect(const clang::Expr& expr) {
  const clang::Expr* bare = expr.IgnoreParens();
  const auto* two = dyn_cast<clang::BinaryOperator>(bare);
  if (const auto* one = dyn_cast<clang::UnaryOperator>(bare); one && one->isIncrementDecrementOp()) {
    read_increment(*one, false);
  } else if (two != nullptr && two->isAssignmentOp()) {
    read_assignment(*two, false);
  } else if (two != nullptr && two->isCommaOp()) {
    read_for_effect(*two->getLHS());
    read_for_effect(*two->getRHS());
  } else if (const auto* call = dyn_cast<clang::CallExpr>(bare)) {
    unit_.cuda() != nullptr ? read_cxx_call(*call, false) : read_call(*call, false);
  } else if (const auto* full = dyn_cast<clang::ExprWithCleanups>(bare); full != nullptr && unit_.cuda() != nullptr) {
    with_temporaries([&] {
      read_for_effect(*full->getSubExpr());
      return nullptr;
    });
  } else {
    read_value(*bare);
  }
}

}  // namespace kernport
