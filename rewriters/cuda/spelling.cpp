#include "rewriters/cuda/spelling.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <fmt/format.h>

#include "rewriters/cuda/editor.h"

namespace kernport::cuda {
namespace {

using namespace clang;
using Arguments = llvm::ArrayRef<TemplateArgument>;

Arguments arguments_of(const Decl& declaration) {
  if (const auto* record = dyn_cast<ClassTemplateSpecializationDecl>(&declaration))
    return record->getTemplateArgs().asArray();
  if (const auto* variable = dyn_cast<VarTemplateSpecializationDecl>(&declaration))
    return variable->getTemplateArgs().asArray();
  const auto* function = dyn_cast<FunctionDecl>(&declaration);
  const TemplateArgumentList* list = function == nullptr ? nullptr : function->getTemplateSpecializationArgs();
  return list == nullptr ? Arguments() : list->asArray();
}

std::vector<TemplateArgument> flattened(Arguments arguments) {
  std::vector<TemplateArgument> flat;
  for (const TemplateArgument& argument : arguments) {
    llvm::append_range(flat,
                       argument.getKind() == TemplateArgument::Pack ? argument.pack_elements() : Arguments(argument));
  }
  return flat;
}

void collect_lambdas(Arguments arguments, std::vector<const CXXRecordDecl*>& found) {
  for (const TemplateArgument& argument : flattened(arguments)) {
    if (argument.getKind() != TemplateArgument::Type) continue;
    const CXXRecordDecl* record =
        argument.getAsType().getNonReferenceType()->getPointeeOrArrayElementType()->getAsCXXRecordDecl();
    if (record == nullptr) continue;
    if (record->isLambda()) found.push_back(record);
    collect_lambdas(arguments_of(*record), found);
  }
}

std::string tag_with(const CXXRecordDecl& lambda, const std::vector<std::string>& arguments, const Editor& editor) {
  const Location place = editor.place_of(lambda.getLocation());
  return fmt::format("kernport::cuda::LambdaAt<{}, {}{}{}>", place.line, place.column, arguments.empty() ? "" : ", ",
                     fmt::join(arguments, ", "));
}

/// Prints types as the end of the file can name them, with a Closure in the place of each lambda.
class Speller {
 public:
  Speller(const Decl& subject, const Editor& editor)
      : context_(subject.getASTContext()), policy_(context_.getPrintingPolicy()), editor_(editor) {
    policy_.SuppressUnwrittenScope = policy_.FullyQualifiedName = policy_.PrintAsCanonical = true;
    policy_.AlwaysIncludeTypeForTemplateArgument = true;
    policy_.Restrict = false;
    for (const CXXRecordDecl* lambda : lambda_arguments(subject)) {
      closures_.emplace_back(QualType(context_.getCanonicalTagType(lambda)).getAsString(policy_),
                             closure_type(*lambda));
    }
  }

  std::string type(QualType type) const { return with_closures(type.getCanonicalType().getAsString(policy_)); }

  std::string argument(const TemplateArgument& argument) const {
    std::string text;
    llvm::raw_string_ostream stream(text);
    argument.print(policy_, stream, /*IncludeType=*/true);
    return with_closures(text);
  }

  /// A type that stands for the argument.
  std::string tag_argument(const TemplateArgument& each) const {
    if (each.getKind() == TemplateArgument::Type) return argument(each);
    return fmt::format("std::integral_constant<{}, {}>", type(each.getNonTypeTemplateArgumentType()), argument(each));
  }

  std::string name(const NamedDecl& declaration) const {
    std::string text;
    llvm::raw_string_ostream stream(text);
    declaration.printQualifiedName(stream, policy_);
    if (arguments_of(declaration).empty()) return text;
    std::vector<std::string> words;
    for (const TemplateArgument& each : flattened(arguments_of(declaration))) words.push_back(argument(each));
    return fmt::format("{}<{}>", text, fmt::join(words, ", "));
  }

 private:
  std::string with_closures(std::string text) const {
    for (const auto& [lambda, closure] : closures_) {
      for (size_t at = 0; (at = text.find(lambda, at)) != std::string::npos;) text.replace(at, lambda.size(), closure);
    }
    return text;
  }

  std::string closure_type(const CXXRecordDecl& lambda) const {
    std::vector<std::string> words;
    for (const DeclContext* scope = lambda.getParent(); scope != nullptr; scope = scope->getParent()) {
      const Speller speller(*cast<Decl>(scope), editor_);
      for (const TemplateArgument& each : flattened(arguments_of(*cast<Decl>(scope)))) {
        if (each.getKind() != TemplateArgument::Template) words.push_back(speller.tag_argument(each));
      }
    }
    std::string signature;
    if (is_called_on_host(lambda)) {
      const auto* call = lambda.getLambdaCallOperator()->getType()->castAs<FunctionProtoType>();
      signature = ", " + type(context_.getFunctionType(call->getReturnType(), call->getParamTypes(), {}));
    }
    const TypeInfoChars layout = context_.getTypeInfoInChars(context_.getCanonicalTagType(&lambda));
    return fmt::format("kernport::cuda::Closure<{}, {}, {}{}>", tag_with(lambda, words, editor_),
                       layout.Width.getQuantity(), layout.Align.getQuantity(), signature);
  }

  const ASTContext& context_;
  PrintingPolicy policy_;
  const Editor& editor_;
  std::vector<std::pair<std::string, std::string>> closures_;
};

}  // namespace

std::string parameter_name(const NamedDecl& parameter, unsigned index, Editor& editor) {
  if (!parameter.getName().empty()) return parameter.getName().str();
  const std::string name = fmt::format("{}{}", isa<ParmVarDecl>(parameter) ? "unnamed" : "Unnamed", index);
  editor.insert_before(parameter.getLocation(), " " + name + (isa<ParmVarDecl>(parameter) ? "" : " "));
  return name;
}

std::string qualified_name(const NamedDecl& declaration, const Editor& editor) {
  return Speller(declaration, editor).name(declaration);
}

std::string kernel_address(const FunctionDecl& kernel, const Editor& editor) {
  const Speller speller(kernel, editor);
  const bool is_overloaded =
      !kernel.getDeclContext()->getRedeclContext()->lookup(kernel.getDeclName()).isSingleResult();
  const bool has_pack =
      llvm::any_of(arguments_of(kernel), [](const auto& each) { return each.getKind() == TemplateArgument::Pack; });
  if (!is_overloaded && !has_pack) return speller.name(kernel);
  return fmt::format("static_cast<{}>({})", speller.type(kernel.getASTContext().getPointerType(kernel.getType())),
                     speller.name(kernel));
}

std::string own_address(const FunctionDecl& definition, Editor& editor) {
  const FunctionTemplateDecl* pattern = definition.getDescribedFunctionTemplate();
  const bool is_hidden =
      llvm::any_of(definition.parameters(), [&](const auto* each) { return each->getName() == definition.getName(); });
  std::string name = definition.getName().str();
  if (is_hidden || !arguments_of(definition).empty()) name = "::" + qualified_name(definition, editor);
  if (pattern == nullptr) return name;
  std::vector<std::string> words;
  for (const NamedDecl* parameter : *pattern->getTemplateParameters()) {
    if (parameter->isImplicit()) break;  // from an `auto` parameter, and so deduced
    words.push_back(parameter_name(*parameter, words.size(), editor) + (parameter->isParameterPack() ? "..." : ""));
    if (parameter->isParameterPack()) break;  // nothing can be given after a pack
  }
  return fmt::format("{}<{}>", name, fmt::join(words, ", "));
}

std::string lambda_tag(const CXXRecordDecl& lambda, Editor& editor) {
  std::vector<std::string> words;
  for (const DeclContext* scope = lambda.getParent(); scope != nullptr; scope = scope->getParent()) {
    const TemplateParameterList* list = cast<Decl>(scope)->getDescribedTemplateParams();
    // A member that is defined outside its class has its own names for the class's parameters.
    if (const auto* function = dyn_cast_or_null<FunctionDecl>(lambda.getParent());
        function != nullptr && scope == function->getParent() && function->getNumTemplateParameterLists() != 0) {
      list = function->getTemplateParameterList(function->getNumTemplateParameterLists() - 1);
    }
    for (unsigned i = 0; list != nullptr && i < list->size(); ++i) {
      const NamedDecl* parameter = list->getParam(i);
      if (isa<TemplateTemplateParmDecl>(parameter)) continue;
      std::string word = parameter_name(*parameter, i, editor);
      if (isa<NonTypeTemplateParmDecl>(parameter))
        word = fmt::format("std::integral_constant<decltype({0}), {0}>", word);
      words.push_back(word + (parameter->isParameterPack() ? "..." : ""));
    }
    const Speller speller(*cast<Decl>(scope), editor);
    for (const TemplateArgument& each : flattened(list == nullptr ? arguments_of(*cast<Decl>(scope)) : Arguments())) {
      if (each.getKind() != TemplateArgument::Template) words.push_back(speller.tag_argument(each));
    }
  }
  return tag_with(lambda, words, editor);
}

std::vector<const CXXRecordDecl*> lambda_arguments(const Decl& instance) {
  std::vector<const CXXRecordDecl*> found;
  collect_lambdas(arguments_of(instance), found);
  return found;
}

bool is_device_only(const FunctionDecl& function) {
  const auto* device = function.getAttr<CUDADeviceAttr>();
  const auto* host = function.getAttr<CUDAHostAttr>();
  return device != nullptr && !device->isImplicit() && (host == nullptr || host->isImplicit());
}

bool is_called_on_host(const CXXRecordDecl& lambda) {
  const CXXMethodDecl* call = lambda.getLambdaCallOperator();
  return !is_device_only(*call) && !lambda.isGenericLambda() && call->isConst();
}

}  // namespace kernport::cuda
