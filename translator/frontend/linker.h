#pragma once

#include <map>
#include <string>

#include "translator/ir/module.h"

namespace kernport {

/// The functions, variables and records that translation units share, found by their link names.
class Linker {
 public:
  /// `use` is where the error goes if nothing defines it.
  ir::Function* function(const std::string& link_name, const std::string& name, const Location& use);
  ir::Variable* global(const std::string& link_name, const ir::Variable& declaration, const Location& use);
  /// Null until a unit has read a record with this layout.
  ir::TypePtr& record(const std::string& layout) { return records_[layout]; }
  /// Throws SourceError at the second definition.
  void define(const std::string& link_name, const Location& location);
  bool is_defined(const std::string& link_name) const { return symbols_.at(link_name).is_defined; }
  /// One call from each cycle of calls.
  std::vector<const ir::Stmt*> recursive_calls() const;

  ir::Module& module() { return module_; }
  /// Checks that what the kernels use is defined, agrees with its uses and is not recursive.
  ir::Module finish() &&;

 private:
  struct Symbol {
    ir::Function* function = nullptr;
    ir::Variable* variable = nullptr;
    Location first_use;
    bool is_defined = false;
  };

  ir::Module module_;
  std::map<std::string, Symbol> symbols_;
  std::map<std::string, ir::TypePtr> records_;
};

}  // namespace kernport
