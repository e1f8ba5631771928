#include "translator/frontend/cxx_names.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

#include <cctype>

namespace kernport {
namespace {

using llvm::dyn_cast;
using llvm::isa;

constexpr size_t kLongestArguments = 32;

/// The runs of letters and digits in `text`, each after an underscore.
std::string words(std::string_view text) {
  std::string result;
  bool starts_word = true;
  for (const char c : text) {
    const bool is_kept = std::isalnum(static_cast<unsigned char>(c)) != 0;
    if (is_kept) result += starts_word ? std::string{'_', c} : std::string{c};
    starts_word = !is_kept;
  }
  return result;
}

std::string argument_suffix(const clang::TemplateArgumentList* arguments, const clang::ASTContext& context) {
  if (arguments == nullptr) return {};
  std::string suffix;
  for (const clang::TemplateArgument& argument : arguments->asArray()) {
    const bool is_type = argument.getKind() == clang::TemplateArgument::Type;
    if (const clang::RecordDecl* record = is_type ? argument.getAsType()->getAsRecordDecl() : nullptr) {
      suffix += "_" + plain_name(*record);
      continue;
    }
    std::string text;
    llvm::raw_string_ostream stream(text);
    argument.print(context.getPrintingPolicy(), stream, false);
    suffix += words(text);
  }
  return suffix.size() <= kLongestArguments ? suffix : "";
}

std::string operator_name(std::string_view spelling) {
  if (spelling == "()") return "call";
  if (spelling == "[]") return "at";
  if (spelling == "=") return "assign";
  if (spelling == "->") return "arrow";
  if (spelling == "++") return "increment";
  if (spelling == "--") return "decrement";
  static constexpr std::string_view kSigns = "+-*/%&|^~!<>=,";
  static constexpr const char* kWords[] = {"plus", "minus",  "times", "divide", "modulo",  "and",   "or",
                                           "xor",  "invert", "not",   "less",   "greater", "equal", "comma"};
  std::string name = "operator";
  for (const char sign : spelling) {
    if (const size_t position = kSigns.find(sign); position != std::string_view::npos)
      name += "_" + std::string(kWords[position]);
  }
  return name;
}

std::string identifier(const clang::NamedDecl& declaration) {
  if (declaration.getIdentifier() == nullptr) return "unnamed";
  // The standard library, Kernport's headers and Clang itself start names with underscores.
  const llvm::StringRef name = declaration.getName();
  const llvm::StringRef bare = name.ltrim('_');
  return (name.starts_with("__") && !bare.empty() ? bare : name).str();
}

std::string function_name(const clang::FunctionDecl& function) {
  std::string name = identifier(function);
  if (function.isOverloadedOperator())
    name = operator_name(clang::getOperatorSpelling(function.getOverloadedOperator()));
  if (isa<clang::CXXConstructorDecl>(function)) name = "construct";
  if (isa<clang::CXXDestructorDecl>(function)) name = "destroy";
  if (isa<clang::CXXConversionDecl>(function)) name = "to" + words(function.getReturnType().getAsString());
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&function))
    name = plain_name(*method->getParent()) + "_" + name;
  return name + argument_suffix(function.getTemplateSpecializationArgs(), function.getASTContext());
}

std::string record_name(const clang::RecordDecl& record) {
  if (record.isLambda()) {
    const auto* home = llvm::dyn_cast_or_null<clang::FunctionDecl>(record.getParentFunctionOrMethod());
    return home != nullptr && home->getIdentifier() != nullptr ? identifier(*home) + "_lambda" : "lambda";
  }
  if (const clang::TypedefNameDecl* alias = record.getTypedefNameForAnonDecl()) return identifier(*alias);
  const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&record);
  return identifier(record) +
         argument_suffix(instance ? &instance->getTemplateArgs() : nullptr, record.getASTContext());
}

}  // namespace

std::string plain_name(const clang::NamedDecl& declaration) {
  if (const auto* function = dyn_cast<clang::FunctionDecl>(&declaration)) return function_name(*function);
  if (const auto* record = dyn_cast<clang::RecordDecl>(&declaration)) return record_name(*record);
  const auto* variable = dyn_cast<clang::VarDecl>(&declaration);
  if (variable == nullptr || !variable->isStaticDataMember()) return identifier(declaration);
  return record_name(*llvm::cast<clang::RecordDecl>(variable->getDeclContext())) + "_" + identifier(declaration);
}

}  // namespace kernport
