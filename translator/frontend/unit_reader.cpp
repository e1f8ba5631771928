#include "translator/frontend/unit_reader.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/core.h>

#include "translator/frontend/expr_reader.h"
#include "translator/frontend/stmt_reader.h"

namespace kernport {
namespace {

using namespace ir;
using llvm::dyn_cast;

/// Larger objects would overflow the arithmetic on sizes long before any machine could hold them.
constexpr uint64_t kMaxObjectBytes = uint64_t{1} << 32;

std::string spell(clang::QualType type, const clang::ASTContext& context) {
  if (type->isPointerType() && !type->isTypedefNameType()) return spell(type->getPointeeType(), context) + "*";
  std::string name = clang::QualType(type.getTypePtr(), 0).getAsString(context.getPrintingPolicy());
  if (name.starts_with("unsigned ")) name = "u" + name.substr(std::string_view("unsigned ").size());
  return type->isImageType() ? name.substr(name.rfind(' ') + 1) : name;
}

ParameterSpelling spell_parameter(const clang::ParmVarDecl& parameter) {
  const clang::QualType type = parameter.getType();
  ParameterSpelling spelling{spell(type, parameter.getASTContext()), "", type.isRestrictQualified()};
  if (type->isImageType()) {
    const std::string name = clang::QualType(type.getCanonicalType().getTypePtr(), 0).getAsString();
    spelling.access = name.substr(2, name.find(' ') - 2);
  }
  return spelling;
}

template <class Attribute>
std::array<size_t, 3> sizes_of(const Attribute& attribute, const clang::ASTContext& context) {
  const auto value = [&](const clang::Expr* size) { return size->EvaluateKnownConstInt(context).getZExtValue(); };
  return {value(attribute.getXDim()), value(attribute.getYDim()), value(attribute.getZDim())};
}

KernelInfo kernel_info(const clang::FunctionDecl& kernel) {
  const clang::ASTContext& context = kernel.getASTContext();
  KernelInfo info;
  for (const clang::ParmVarDecl* parameter : kernel.parameters())
    info.parameters.push_back(spell_parameter(*parameter));
  const auto add = [&](const std::string& text) { info.attributes += (info.attributes.empty() ? "" : " ") + text; };
  if (const auto* required = kernel.getAttr<clang::ReqdWorkGroupSizeAttr>()) {
    const auto size = info.required_local_size.emplace(sizes_of(*required, context));
    add(fmt::format("reqd_work_group_size({},{},{})", size[0], size[1], size[2]));
  }
  if (const auto* hint = kernel.getAttr<clang::WorkGroupSizeHintAttr>()) {
    const auto size = sizes_of(*hint, context);
    add(fmt::format("work_group_size_hint({},{},{})", size[0], size[1], size[2]));
  }
  if (const auto* hint = kernel.getAttr<clang::VecTypeHintAttr>()) {
    add("vec_type_hint(" + spell(hint->getTypeHint(), context) + ")");
  }
  return info;
}

bool is_kernel(const clang::FunctionDecl& function) { return function.hasAttr<clang::DeviceKernelAttr>(); }

}  // namespace

bool is_program_variable(const clang::VarDecl& declaration) {
  return declaration.hasGlobalStorage() && declaration.getType().getAddressSpace() != clang::LangAS::opencl_local;
}

Location UnitReader::location(clang::SourceLocation where) const {
  return to_location(context_.getSourceManager(), where);
}

Location to_location(const clang::SourceManager& sources, clang::SourceLocation where) {
  const clang::PresumedLoc place = sources.getPresumedLoc(where);
  if (place.isInvalid()) return {};
  return {intern(place.getFilename()), place.getLine(), place.getColumn()};
}

std::exception_ptr UnitReader::refusal(clang::SourceLocation where, const std::string& reason) const {
  return std::make_exception_ptr(SourceError(location(where), reason));
}

void UnitReader::refuse(clang::SourceLocation where, const std::string& reason) const {
  std::rethrow_exception(refusal(where, reason));
}

Qualifiers UnitReader::qualifiers(clang::QualType type) const {
  type = context_.getBaseElementType(type);
  Qualifiers result{AddressSpace::Private, type.isConstQualified(), type.isVolatileQualified()};
  switch (type.getAddressSpace()) {
    case clang::LangAS::opencl_global: result.space = AddressSpace::Global; break;
    case clang::LangAS::opencl_constant: result.space = AddressSpace::Constant; break;
    case clang::LangAS::opencl_local: result.space = AddressSpace::Local; break;
    case clang::LangAS::opencl_generic: result.space = AddressSpace::Generic; break;
    default: result.is_volatile = false;  // nothing else can see private memory
  }
  return result;
}

TypePtr UnitReader::builtin_type(const clang::BuiltinType& type, clang::SourceLocation use) {
  const std::string name = type.getName(context_.getPrintingPolicy()).str();
  if (type.isVoidType()) return void_type();
  if (type.isBooleanType()) return bool_type();
  if (type.isImageType() || type.isSamplerT() || type.isEventT()) return opaque_type(name.substr(name.rfind(' ') + 1));
  const bool is_number = type.isInteger() || type.isFloatingPoint();
  // OpenCL reserves `long long` for 128 bits, but kernels that use it mean 64.
  const bool long_long =
      type.getKind() == clang::BuiltinType::LongLong || type.getKind() == clang::BuiltinType::ULongLong;
  const unsigned bits = long_long ? 64 : is_number ? context_.getTypeSize(&type) : 0;
  if (!is_number || bits > 64 || type.isBFloat16Type()) refuse(use, "the type '" + name + "' is not supported");
  if (type.isFloatingPoint()) return float_type(bits);
  return type.isSignedInteger() ? int_type(bits) : uint_type(bits);
}

TypePtr UnitReader::record_type(const clang::RecordDecl& declaration, clang::SourceLocation use) {
  const clang::RecordDecl* definition = declaration.getDefinition();
  TypePtr& known = records_[definition != nullptr ? definition : &declaration];
  if (known != nullptr) return known;
  const clang::TypedefNameDecl* alias = declaration.getTypedefNameForAnonDecl();
  std::string name = alias != nullptr ? alias->getNameAsString() : declaration.getNameAsString();
  Type* record = new_record_type(name.empty() ? "unnamed" : name);
  known = record;
  if (definition == nullptr) return record;

  const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(definition);
  record->size = layout.getSize().getQuantity();
  record->alignment = layout.getAlignment().getQuantity();
  record->is_union = definition->isUnion();
  for (const clang::FieldDecl* field : definition->fields()) {
    name = field->getName().empty() ? "unnamed" : field->getNameAsString();
    record->fields.push_back({name, type(field->getType(), use), layout.getFieldOffset(field->getFieldIndex()) / 8});
  }
  if (definition->isDefinedOutsideFunctionOrMethod() && definition->hasNameForLinkage()) known = shared_record(record);
  return known;
}

TypePtr UnitReader::shared_record(TypePtr record) {
  std::string description = fmt::format("{} {} {}", record->name, record->size, record->alignment);
  for (const Field& field : record->fields) {
    description += fmt::format(";{} {} {}", to_string(field.type), field.name, field.offset);
  }
  TypePtr& shared = linker_.record(description);
  if (shared == nullptr) shared = record;
  return shared;
}

TypePtr UnitReader::type(clang::QualType type, clang::SourceLocation use) {
  const clang::Type* canonical = type.getCanonicalType().getTypePtr();
  if (const auto* builtin = dyn_cast<clang::BuiltinType>(canonical)) return builtin_type(*builtin, use);
  if (const auto* atomic = dyn_cast<clang::AtomicType>(canonical)) return this->type(atomic->getValueType(), use);
  if (const auto* enumeration = canonical->getAsEnumDecl()) return this->type(enumeration->getIntegerType(), use);
  if (const auto* record = canonical->getAsRecordDecl()) return record_type(*record, use);
  if (canonical->isPointerType()) {
    return pointer_type(this->type(canonical->getPointeeType(), use), qualifiers(canonical->getPointeeType()));
  }
  if (const auto* vector = dyn_cast<clang::ExtVectorType>(canonical); vector && !vector->isExtVectorBoolType()) {
    return vector_type(this->type(vector->getElementType(), use), vector->getNumElements());
  }
  if (const auto* array = dyn_cast<clang::ArrayType>(canonical); array && !array->isVariableArrayType()) {
    const auto* sized = dyn_cast<clang::ConstantArrayType>(array);
    const TypePtr result = array_type(this->type(array->getElementType(), use), sized ? sized->getZExtSize() : 0);
    if (result->size > kMaxObjectBytes) refuse(use, "the array is larger than 4 GiB");
    return result;
  }
  refuse(use, "the type '" + type.getAsString() + "' is not supported");
}

std::string UnitReader::link_name(const clang::ValueDecl& declaration) const {
  std::string name = declaration.getNameAsString();
  if (declaration.hasAttr<clang::OverloadableAttr>())
    name += " " + declaration.getType().getCanonicalType().getAsString();
  const clang::FunctionDecl* function = declaration.getAsFunction();
  const bool is_inline = function != nullptr && function->isInlined() && !is_kernel(*function);
  if (declaration.hasExternalFormalLinkage() && !is_inline) return name;
  return fmt::format("{} {} {}", name, unit_number_, declaration.getCanonicalDecl()->getID());
}

Function* UnitReader::function(const clang::FunctionDecl& declaration, clang::SourceLocation use) {
  const clang::FunctionDecl* definition = declaration.getDefinition();
  if (definition != nullptr && reached_.insert(definition).second) unread_.push_back(definition);
  return linker_.function(link_name(definition != nullptr ? *definition : declaration), declaration.getNameAsString(),
                          location(use));
}

Variable* UnitReader::variable(const clang::VarDecl& declaration, clang::SourceLocation use) {
  Variable*& known = variables_[declaration.getCanonicalDecl()];
  if (known != nullptr) return known;
  const clang::VarDecl* definition = declaration.getDefinition();
  if (definition == nullptr) definition = const_cast<clang::VarDecl&>(declaration).getActingDefinition();
  const clang::VarDecl& best = definition != nullptr ? *definition : declaration;
  Variable variable{.name = best.getName().empty() ? "unnamed" : best.getNameAsString(),
                    .type = type(best.getType(), best.getLocation()),
                    .qualifiers = qualifiers(best.getType()),
                    .alignment = best.getMaxAlignment() / 8,
                    .location = location(best.getLocation())};
  if (!is_program_variable(best)) {
    variable.qualifiers.is_const = false;
    return known = module().copy_variable(variable);
  }
  if (variable.type->is_opaque()) variable.qualifiers.space = AddressSpace::Constant;
  known = linker_.global(link_name(best), variable, location(use));
  if (definition == nullptr) return known;
  linker_.define(link_name(best), variable.location);
  known->initializer = best.hasInit() ? ExprReader::read_constant(*this, *best.getInit()) : zero(variable.type);
  return known;
}

void UnitReader::define(const clang::FunctionDecl& definition) {
  Function& result = *function(definition, definition.getLocation());
  result.location = location(definition.getLocation());
  linker_.define(link_name(definition), result.location);
  if (definition.isVariadic())
    refuse(definition.getLocation(), "a function cannot take a variable number of arguments");
  result.result = type(definition.getReturnType(), definition.getLocation());
  result.comment = comments_.above(definition.getBeginLoc());
  for (const clang::ParmVarDecl* parameter : definition.parameters()) {
    result.parameters.push_back(variable(*parameter, parameter->getLocation()));
  }
  if (is_kernel(definition)) result.kernel = kernel_info(definition);
  result.body = read_body(*this, *definition.getBody());
}

void UnitReader::read(bool for_other_units) {
  for (const clang::Decl* declaration : context_.getTranslationUnitDecl()->decls()) {
    const auto* named = dyn_cast<clang::NamedDecl>(declaration);
    const bool is_exported = for_other_units && named != nullptr && named->hasExternalFormalLinkage();
    if (const auto* global = dyn_cast<clang::VarDecl>(declaration); global && is_exported) {
      if (!global->hasExternalStorage() || global->hasInit()) variable(*global, global->getLocation());
    } else if (const auto* code = dyn_cast<clang::FunctionDecl>(declaration)) {
      if (code->doesThisDeclarationHaveABody() && (is_exported || is_kernel(*code)))
        function(*code, code->getLocation());
    }
  }
  define_reached();
}

void UnitReader::define_reached() {
  for (; !unread_.empty(); unread_.pop_front()) define(*unread_.front());
}

}  // namespace kernport
