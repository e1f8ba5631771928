#include "translator/frontend/cuda_unit_reader.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/core.h>

#include "translator/frontend/cxx_names.h"
#include "translator/frontend/stmt_reader.h"
#include "translator/ir/walk.h"

namespace kernport {

using namespace ir;
using llvm::dyn_cast;

namespace {

template <class Attribute>
bool is_written_with(const clang::Decl& declaration) {
  const auto* attribute = declaration.getAttr<Attribute>();
  return attribute != nullptr && !attribute->isImplicit();
}

bool is_kernel(const clang::FunctionDecl& function) { return function.hasAttr<clang::CUDAGlobalAttr>(); }

/// Whether the host can name `variable` as a symbol.
bool is_symbol(const clang::VarDecl& variable) {
  return !variable.hasAttr<clang::CUDASharedAttr>() && variable.hasGlobalStorage() &&
         (is_written_with<clang::CUDADeviceAttr>(variable) || is_written_with<clang::CUDAConstantAttr>(variable));
}

bool may_be_defined_twice(clang::GVALinkage linkage) { return linkage != clang::GVA_StrongExternal; }

}  // namespace

CudaUnitReader::CudaUnitReader(clang::ASTContext& context, Linker& linker, size_t unit_number, CudaProgram& program)
    : UnitReader(context, linker, unit_number), program_(program), mangler_(context.createMangleContext()) {}

CudaUnitReader::~CudaUnitReader() = default;

void CudaUnitReader::reject(std::string_view feature, clang::SourceLocation where, const std::string& detail) const {
  const bool is_in_library = context_.getSourceManager().isInSystemHeader(where) && current.user.isValid();
  throw UnsupportedError({{&unsupported_feature(feature), location(is_in_library ? current.user : where), detail}});
}

std::exception_ptr CudaUnitReader::refusal(clang::SourceLocation where, const std::string& reason) const {
  llvm::StringRef detail = reason;
  detail.consume_back(" is not supported");
  reject("other", where, detail.str());
}

void CudaUnitReader::report(const UnsupportedError& error) {
  program_.unsupported.insert(program_.unsupported.end(), error.uses.begin(), error.uses.end());
}

bool CudaUnitReader::is_library(const clang::Decl& declaration) const {
  return context_.getSourceManager().isInSystemHeader(declaration.getLocation());
}

bool CudaUnitReader::is_indirect(const clang::VarDecl& declaration) const {
  if (declaration.getType()->isReferenceType()) return true;
  const auto* owner = dyn_cast<clang::FunctionDecl>(declaration.getDeclContext());
  return llvm::isa<clang::ParmVarDecl>(declaration) && stays_in_place(declaration.getType()) && !is_kernel(*owner);
}

std::vector<const clang::FunctionDecl*> CudaUnitReader::replacements(std::string_view name) const {
  std::vector<const clang::FunctionDecl*> found;
  for (const clang::NamedDecl* space :
       context_.getTranslationUnitDecl()->lookup(&context_.Idents.get("__kernport_libc"))) {
    for (const clang::NamedDecl* each : llvm::cast<clang::NamespaceDecl>(space)->lookup(&context_.Idents.get(name))) {
      found.push_back(each->getAsFunction());
    }
  }
  return found;
}

std::string CudaUnitReader::mangled_name(const clang::ValueDecl& declaration) const {
  if (!mangler_->shouldMangleDeclName(&declaration)) return declaration.getNameAsString();
  clang::GlobalDecl global;
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&declaration)) {
    global = {constructor, clang::Ctor_Complete};
  } else if (const auto* destructor = dyn_cast<clang::CXXDestructorDecl>(&declaration)) {
    global = {destructor, clang::Dtor_Complete};
  } else if (const auto* function = dyn_cast<clang::FunctionDecl>(&declaration)) {
    global = function;
  } else {
    global = llvm::cast<clang::VarDecl>(&declaration);
  }
  std::string name;
  llvm::raw_string_ostream stream(name);
  mangler_->mangleName(global, stream);
  return name;
}

std::string CudaUnitReader::link_name(const clang::ValueDecl& declaration) const {
  // Each unit has its own copy of what is inline: the copies may differ by macros, and use types of their unit.
  const clang::FunctionDecl* function = declaration.getAsFunction();
  const bool is_inline = function != nullptr && function->isDefined() &&
                         context_.GetGVALinkageForFunction(function) != clang::GVA_StrongExternal &&
                         function->isInlined();
  if (declaration.isExternallyVisible() && !is_inline) return mangled_name(declaration);
  return fmt::format("{} {} {}", plain_name(declaration), unit_number_, declaration.getCanonicalDecl()->getID());
}

Function* CudaUnitReader::function(const clang::FunctionDecl& declaration, clang::SourceLocation use) {
  const clang::FunctionDecl* definition = declaration.getDefinition();
  const clang::FunctionDecl& best = definition != nullptr ? *definition : declaration;
  if (best.isInvalidDecl()) throw UnsupportedError({});
  if (definition == nullptr && is_library(*best.getFirstDecl())) {
    reject("host-functions", use, best.getQualifiedNameAsString());
  }
  const bool is_from_library = context_.getSourceManager().isInSystemHeader(use) && current.user.isValid();
  if (definition != nullptr && reached_.insert(definition).second) {
    unread_.push_back(definition);
    users_[definition] = is_from_library ? current.user : use;
  }
  return linker_.function(link_name(best), plain_name(best), location(use));
}

Variable* CudaUnitReader::program_variable(const clang::VarDecl& declaration, Variable variable,
                                           clang::SourceLocation use) {
  const bool is_constant = declaration.getType().isConstant(context_);
  if (!is_symbol(declaration) && !is_constant && !declaration.isStaticLocal()) {
    refuse(use, "the host variable '" + variable.name + "' in device code");
  }
  const bool is_defined =
      declaration.isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly || declaration.hasInit();
  ExprPtr value = initial_value(declaration);
  // CUDA allows a constructor to run only if it does nothing.
  const auto* construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(declaration.getInit());
  const bool starts_as_zero = !declaration.hasInit() || (construction != nullptr && construction->getNumArgs() == 0);
  if (!value && !starts_as_zero)
    refuse(use, "the initial value of '" + variable.name + "', which is computed or an address");

  variable.qualifiers.space = is_constant && value ? AddressSpace::Constant : AddressSpace::Global;
  variable.qualifiers.is_const = is_written_with<clang::CUDAConstantAttr>(declaration);
  const std::string name = link_name(declaration);
  Variable* result = linker_.global(name, variable, location(use));
  if (!is_defined) return result;
  if (linker_.is_defined(name) && may_be_defined_twice(context_.GetGVALinkageForVariable(&declaration))) return result;
  linker_.define(name, variable.location);
  result->qualifiers = variable.qualifiers;
  result->initializer = value ? value : zero(variable.type);
  if (is_symbol(declaration)) {
    program_.symbols.push_back(
        {result, mangled_name(declaration), unit_number_, has_annotation(declaration, "managed")});
  }
  return result;
}

Variable* CudaUnitReader::variable(const clang::VarDecl& declaration, clang::SourceLocation use) {
  // A lambda can use a constant of the function around it without capturing it.
  const bool is_own = declaration.hasLocalStorage() && declaration.getParentFunctionOrMethod() == current.declaration;
  const bool is_borrowed = declaration.hasLocalStorage() && !is_own;
  const auto known = variables_.find(declaration.getCanonicalDecl());
  if (known != variables_.end() && !is_borrowed) return known->second;
  const clang::VarDecl& best = declaration.getDefinition() != nullptr ? *declaration.getDefinition() : declaration;
  if (best.isInvalidDecl()) throw UnsupportedError({});
  const clang::QualType source = best.getType();
  Variable variable{
      .name = plain_name(best),
      .type = type(is_indirect(best) ? context_.getPointerType(source.getNonReferenceType()) : source, use),
      .alignment = best.getMaxAlignment() / 8,
      .location = location(best.getLocation().isValid() ? best.getLocation() : use)};
  if (is_borrowed) return program_variable(best, variable, use);
  if (!is_own) variable.qualifiers = {AddressSpace::Local, false, qualifiers(source).is_volatile};
  const bool is_shared = best.hasAttr<clang::CUDASharedAttr>();
  if (is_shared && best.hasExternalStorage() && variable.type->size != 0)
    refuse(use, "an extern __shared__ variable with a size");
  return variables_[declaration.getCanonicalDecl()] =
             is_own || is_shared ? module().copy_variable(variable) : program_variable(best, variable, use);
}

void CudaUnitReader::read_signature(const clang::FunctionDecl& definition, Function& result) {
  const clang::SourceLocation where = definition.getLocation();
  const auto add_pointer = [&](const char* name, clang::QualType pointer) {
    return ref(result.parameters.emplace_back(module().new_variable(name, type(pointer, where))));
  };
  if (definition.isVariadic()) refuse(where, "a function with a variable number of arguments");
  const clang::QualType returned = definition.getReturnType();
  if (stays_in_place(returned))
    current.result = add_pointer("result", context_.getPointerType(returned.getUnqualifiedType()));
  result.result = current.result ? void_type() : type(returned, where);
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&definition);
      method && method->isImplicitObjectMemberFunction()) {
    current.self = add_pointer("self", method->getThisType());
    if (method->getParent()->isLambda() && method->getOverloadedOperator() == clang::OO_Call) {
      method->getParent()->getCaptureFields(current.captures, current.captured_this);
    }
  }
  if (is_kernel(definition)) result.kernel.emplace();
  for (const clang::ParmVarDecl* parameter : definition.parameters()) {
    result.parameters.push_back(variable(*parameter, parameter->getLocation()));
    if (result.kernel) result.kernel->parameters.push_back({.is_restrict = parameter->getType().isRestrictQualified()});
  }
}

void CudaUnitReader::define(const clang::FunctionDecl& definition) try {
  current = CxxFunction();
  current.declaration = &definition;
  current.user = users_[&definition];
  Function& result = *function(definition, definition.getLocation());
  const std::string name = link_name(definition);
  if (linker_.is_defined(name) && may_be_defined_twice(context_.GetGVALinkageForFunction(&definition))) return;
  result.location = location(definition.getLocation());
  linker_.define(name, result.location);
  if (is_library(definition)) program_.library.insert(&result);
  read_signature(definition, result);

  comments_.start_again();
  const clang::FunctionDecl* pattern = definition.getTemplateInstantiationPattern();
  const clang::FunctionTemplateDecl* written = pattern != nullptr ? pattern->getDescribedFunctionTemplate() : nullptr;
  if (!definition.isImplicit())
    result.comment = comments_.above(written ? written->getBeginLoc() : definition.getBeginLoc());

  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&definition)) {
    for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
      expr_reader(*this, result.body).initialize_part(deref(current.self), *constructor->getParent(), *initializer);
    }
  }
  Block on_exit;
  if (const auto* destructor = dyn_cast<clang::CXXDestructorDecl>(&definition)) {
    expr_reader(*this, on_exit).destroy_parts(deref(current.self), *destructor->getParent());
  }
  if (definition.getBody() != nullptr) append(result.body, read_body(*this, *definition.getBody(), std::move(on_exit)));
  locate(result.body, result.location);
} catch (const UnsupportedError& error) {
  report(error);
}

void CudaUnitReader::add_kernel(const clang::FunctionDecl& definition) {
  const auto* bounds = definition.getAttr<clang::CUDALaunchBoundsAttr>();
  const size_t max_threads =
      bounds != nullptr ? bounds->getMaxThreads()->EvaluateKnownConstInt(context_).getZExtValue() : 0;
  program_.kernels.push_back(
      {function(definition, definition.getLocation()), mangled_name(definition), unit_number_, max_threads});
}

void CudaUnitReader::read_declaration(const clang::Decl& declaration, bool for_other_units) try {
  const auto read_all = [&](const auto& declarations) {
    for (const clang::Decl* inner : declarations) read_declaration(*inner, for_other_units);
  };
  if (declaration.isInvalidDecl() || is_library(declaration) || !visited_.insert(&declaration).second) return;
  if (const auto* d = dyn_cast<clang::FunctionTemplateDecl>(&declaration)) return read_all(d->specializations());
  if (const auto* d = dyn_cast<clang::ClassTemplateDecl>(&declaration)) return read_all(d->specializations());
  if (const auto* d = dyn_cast<clang::VarTemplateDecl>(&declaration)) return read_all(d->specializations());
  if (declaration.isTemplated()) return;
  if (const auto* global = dyn_cast<clang::VarDecl>(&declaration)) {
    if (is_symbol(*global) && global->getDefinition() == global) variable(*global, global->getLocation());
  } else if (const auto* code = dyn_cast<clang::FunctionDecl>(&declaration)) {
    if (!code->doesThisDeclarationHaveABody()) return;
    if (is_kernel(*code)) return add_kernel(*code);
    const bool is_exported =
        code->isExternallyVisible() && !code->isInlined() && is_written_with<clang::CUDADeviceAttr>(*code);
    if (for_other_units && is_exported) function(*code, code->getLocation());
  } else if (const auto* inner = dyn_cast<clang::DeclContext>(&declaration)) {
    read_all(inner->decls());
  }
} catch (const UnsupportedError& error) {
  report(error);
}

void CudaUnitReader::read_device_code(bool for_other_units) {
  read_declaration(*context_.getTranslationUnitDecl(), for_other_units);
  define_reached();
}

}  // namespace kernport
