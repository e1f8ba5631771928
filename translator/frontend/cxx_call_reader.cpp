// The part of ExprReader that reads calls in CUDA.
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>

#include <algorithm>

#include "translator/frontend/cuda_unit_reader.h"
#include "translator/frontend/cxx_names.h"
#include "translator/frontend/expr_reader.h"

namespace kernport {

using namespace ir;
using llvm::dyn_cast;
using llvm::isa;

namespace {

constexpr llvm::StringLiteral kUnsupported = "unsupported:";

/// The object of a call of a member function, if it has one, and the arguments.
std::vector<const clang::Expr*> operands_of(const clang::CallExpr& expr) {
  std::vector<const clang::Expr*> operands(expr.getArgs(), expr.getArgs() + expr.getNumArgs());
  if (const auto* call = dyn_cast<clang::CXXMemberCallExpr>(&expr))
    operands.insert(operands.begin(), call->getImplicitObjectArgument());
  return operands;
}

bool is_virtual_call(const clang::CallExpr& expr, const clang::CXXMethodDecl& method) {
  const auto* named = dyn_cast<clang::MemberExpr>(expr.getCallee()->IgnoreParens());
  if (!method.isVirtual() || (named != nullptr && named->hasQualifier())) return false;
  const clang::CXXMethodDecl* known = method.getDevirtualizedMethod(operands_of(expr)[0], false);
  return known == nullptr || known->getCanonicalDecl() != method.getCanonicalDecl();
}

/// `pointer` before it was converted to `void*`.
const clang::Expr* typed_pointer(const clang::Expr* pointer) {
  const auto* conversion = dyn_cast<clang::CastExpr>(pointer->IgnoreParens());
  const bool hides_type = conversion != nullptr && conversion->getType()->isVoidPointerType() &&
                          conversion->getSubExpr()->getType()->isPointerType();
  return hides_type ? typed_pointer(conversion->getSubExpr()) : pointer;
}

}  // namespace

std::vector<ExprPtr> ExprReader::read_arguments(llvm::ArrayRef<const clang::Expr*> exprs) {
  std::vector<ExprPtr> values = read_in_order(exprs);
  for (size_t i = 0; i < values.size(); ++i) {
    if (exprs[i]->isGLValue() || stays_in_place(exprs[i]->getType())) values[i] = address_of(materialize(values[i]));
  }
  return values;
}

/// std::min and std::max return references, which could point to two address spaces. Null for any other call.
ExprPtr ExprReader::read_min_or_max(const clang::CallExpr& expr) {
  const clang::FunctionDecl* callee = expr.getDirectCallee();
  if (callee == nullptr || !callee->isInStdNamespace() || callee->getIdentifier() == nullptr || expr.getNumArgs() != 2)
    return nullptr;
  const llvm::StringRef name = callee->getName();
  if ((name != "min" && name != "max") || !expr.getType()->isArithmeticType() || expr.getType()->isBooleanType())
    return nullptr;
  const ExprPtr first = builder_.snapshot("first", read_value(*expr.getArg(0)));
  const ExprPtr second = builder_.snapshot("second", read_value(*expr.getArg(1)));
  if (first->type->is_int()) return builtin(name, first->type, {first, second});
  return select(name == "min" ? binary(Op::Less, second, first) : binary(Op::Less, first, second), second, first);
}

/// A memcpy of one whole object is an assignment.
bool ExprReader::read_typed_copy(const clang::CallExpr& expr) {
  const clang::Expr& to = *typed_pointer(expr.getArg(0));
  const clang::Expr& from = *typed_pointer(expr.getArg(1));
  const auto bytes = expr.getArg(2)->getIntegerConstantExpr(unit_.context());
  const TypePtr type = type_of(to)->element;
  const TypePtr source = type_of(from)->element;
  const bool is_plain = type == source || (!type->is_aggregate() && !source->is_aggregate());
  if (!bytes || *bytes != type->size || source->size != type->size || type->size == 0 || !is_plain) return false;
  const std::vector<ExprPtr> pointers = read_in_order({&to, &from});
  builder_.add(assign(deref(pointers[0]), type == source ? deref(pointers[1]) : view_as(deref(pointers[1]), type)));
  return true;
}

std::optional<ExprPtr> ExprReader::read_language_builtin(const clang::CallExpr& expr,
                                                         const clang::FunctionDecl& callee) {
  switch (callee.getBuiltinID()) {
    case clang::Builtin::BImove:
    case clang::Builtin::BImove_if_noexcept:
    case clang::Builtin::BIforward:
    case clang::Builtin::BIas_const:
    case clang::Builtin::BI__builtin_launder:
    case clang::Builtin::BI__builtin_expect: return read(*expr.getArg(0));
    case clang::Builtin::BI__builtin_assume_aligned: return cast(type_of(expr), read(*expr.getArg(0)));
    case clang::Builtin::BIaddressof:
    case clang::Builtin::BI__addressof:
    case clang::Builtin::BI__builtin_addressof: return read_address(*expr.getArg(0));
    case clang::Builtin::BI__builtin_is_constant_evaluated:
    case clang::Builtin::BI__builtin_constant_p: return zero(type_of(expr));
    case clang::Builtin::BI__builtin_assume:
    case clang::Builtin::BI__builtin_prefetch:
    case clang::Builtin::BI__builtin_unreachable: return nullptr;
    default: return std::nullopt;
  }
}

/// Kernport's headers name OpenCL's functions as `__opencl<Result>("name", arguments...)`.
ExprPtr ExprReader::read_opencl_call(const clang::CallExpr& expr, bool is_pure) {
  const std::string name = llvm::cast<clang::StringLiteral>(expr.getArg(0)->IgnoreParenImpCasts())->getString().str();
  std::vector<ExprPtr> args = read_in_order({expr.getArgs() + 1, expr.getNumArgs() - 1});
  if (is_pure) return builtin(name, type_of(expr), std::move(args));
  return add_call(nullptr, name, std::move(args), type_of(expr), expr.getExprLoc());
}

ExprPtr ExprReader::read_library_call(const clang::CallExpr& expr, const clang::FunctionDecl& callee) {
  const clang::SourceLocation where = expr.getExprLoc();
  llvm::StringRef name = callee.getName();
  if (name.consume_front("__builtin_") && expr.getType()->isArithmeticType()) {
    if (ExprPtr value = evaluate(expr)) return value;
  }
  if (name == "malloc" || name == "free") cuda().reject("device-heap", where, name.str());
  std::vector<const clang::FunctionDecl*> candidates = cuda().replacements(name);
  std::erase_if(candidates, [&](const clang::FunctionDecl* each) { return each->getNumParams() != expr.getNumArgs(); });
  if (candidates.empty() && name != "printf") cuda().reject("host-functions", where, callee.getQualifiedNameAsString());

  std::vector<ExprPtr> args = read_arguments(operands_of(expr));
  if (name == "printf") return add_call(nullptr, "printf", std::move(args), type_of(expr), where);
  // Clang's built-ins such as isnan take any type.
  const auto exact = std::ranges::find_if(candidates, [&](const clang::FunctionDecl* each) {
    return args.empty() || unit_.type(each->getParamDecl(0)->getType(), where) == args[0]->type;
  });
  const clang::FunctionDecl& chosen = **(exact != candidates.end() ? exact : candidates.begin());
  for (size_t i = 0; i < args.size(); ++i)
    args[i] = cast(unit_.type(chosen.getParamDecl(i)->getType(), where), args[i]);
  const ExprPtr result = add_call(unit_.function(chosen, where), name.str(), std::move(args),
                                  unit_.type(chosen.getReturnType(), where), where);
  return result ? cast(type_of(expr), result) : nullptr;
}

ExprPtr ExprReader::read_cxx_call(const clang::CallExpr& expr, bool is_used, const ExprPtr& result) {
  const clang::SourceLocation where = expr.getExprLoc();
  if (expr.containsErrors()) throw UnsupportedError({});
  if (isa<clang::CUDAKernelCallExpr>(expr)) cuda().reject("dynamic-parallelism", where, "a launch in device code");
  if (isa<clang::CXXPseudoDestructorExpr>(expr.getCallee()->IgnoreParens())) return nullptr;
  const clang::FunctionDecl* callee = expr.getDirectCallee();
  if (callee == nullptr) cuda().reject("function-pointers", where, "a call through a pointer");
  for (const clang::AnnotateAttr* note : callee->specific_attrs<clang::AnnotateAttr>()) {
    const llvm::StringRef text = note->getAnnotation();
    if (text.starts_with(kUnsupported))
      cuda().reject(text.substr(kUnsupported.size()), where, callee->getQualifiedNameAsString());
    if (text == "opencl_value" || text == "opencl_call") return read_opencl_call(expr, text == "opencl_value");
  }
  if (const auto value = read_language_builtin(expr, *callee)) return *value;
  if (callee->isConstexpr() && expr.isPRValue() && expr.getType()->isArithmeticType() &&
      expr.isCXX11ConstantExpr(unit_.context())) {
    if (ExprPtr value = evaluate(expr)) return value;
  }
  const bool returns_in_place = expr.isPRValue() && stays_in_place(expr.getType());
  if (returns_in_place && !result) return read_temporary(expr, false);

  std::vector<const clang::Expr*> operands = operands_of(expr);
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(callee)) {
    if (is_virtual_call(expr, *method)) cuda().reject("virtual-calls", where, method->getQualifiedNameAsString());
    if (isa<clang::CXXDestructorDecl>(method) && method->isTrivial()) return nullptr;
    if (method->isTrivial() && (method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator())) {
      ExprPtr value = read_value(*operands[1]);
      if (has_effects(*operands[0])) value = builder_.snapshot("operand", value);
      const ExprPtr target = read(*operands[0]);
      ExprPtr place = target->type->is_pointer() ? deref(target) : materialize(target);
      copy_object(place, value, operands[1]->getType());
      return place;
    }
    const auto* through = dyn_cast<clang::MemberExpr>(expr.getCallee()->IgnoreParenImpCasts());
    if (method->isStatic() && through != nullptr && has_effects(*through->getBase()))
      read_for_effect(*through->getBase());
  } else if (!callee->isDefined() && callee->getIdentifier() != nullptr &&
             (callee->getBuiltinID() != 0 || cuda().is_library(*callee->getFirstDecl()))) {
    if (!is_used && callee->getName().ends_with("memcpy") && expr.getNumArgs() == 3 && read_typed_copy(expr))
      return nullptr;
    return read_library_call(expr, *callee);
  }

  std::vector<ExprPtr> args = read_arguments(operands);
  if (returns_in_place) args.insert(args.begin(), address_of(result));
  const TypePtr type = is_used && !returns_in_place ? unit_.type(callee->getReturnType(), where) : void_type();
  const ExprPtr value = add_call(unit_.function(*callee, where), plain_name(*callee), std::move(args), type, where);
  return value && expr.isGLValue() ? deref(value) : value;
}

}  // namespace kernport
