#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "translator/ir/stmt.h"

namespace kernport::ir {

/// How the source spells a kernel's parameter: what clGetKernelArgInfo reports.
struct ParameterSpelling {
  std::string type_name;  // without qualifiers, as in "uint*" or the name of a typedef
  std::string access;     // of an image: "read_only", "write_only" or "read_write"
  bool is_restrict = false;
};

struct KernelInfo {
  std::vector<ParameterSpelling> parameters;
  std::optional<std::array<size_t, 3>> required_local_size;
  std::string attributes;  // as CL_KERNEL_ATTRIBUTES gives them
};

struct Function {
  std::string name;
  TypePtr result = nullptr;
  std::vector<Variable*> parameters;
  Block body;
  std::optional<KernelInfo> kernel;
  Location location;
  std::string comment;
};

/// A whole program. It has no recursion, and every function that is called has a body.
class Module {
 public:
  Module() = default;
  Module(Module&&) noexcept = default;
  Module& operator=(Module&&) noexcept = default;

  std::deque<Function> functions;
  std::vector<Variable*> globals;  // Constant and Global variables

  Variable* new_variable(std::string name, TypePtr type, Qualifiers qualifiers = {});
  Variable* copy_variable(const Variable& original);
  /// One more than the largest Variable::id.
  size_t variable_count() const { return variables_.size(); }
  Function* find_kernel(std::string_view name);

 private:
  std::deque<Variable> variables_;
};

/// Appends statements to a block, and makes temporaries for it.
class Builder {
 public:
  Builder(Module& module, Block& block) : module_(module), block_(block) {}

  Module& module() const { return module_; }
  void add(Stmt stmt) { block_.push_back(std::move(stmt)); }
  /// Declares a private variable, and returns a reference to it.
  ExprPtr temporary(const std::string& name, TypePtr type, ExprPtr value = nullptr);
  /// The present value of `value`, which later statements do not change.
  ExprPtr snapshot(const std::string& name, const ExprPtr& value);
  /// `value` in a form that is cheap to repeat: itself, if it is a constant or a variable.
  ExprPtr share(const std::string& name, const ExprPtr& value);

 private:
  Module& module_;
  Block& block_;
};

}  // namespace kernport::ir
