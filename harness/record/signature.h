// OpenCL tells the name of a parameter's type at best, not what is behind a typedef or inside a struct. A case needs
// that to compare floating-point values with a tolerance, so it is read from the source's text.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/cases/data_type.h"

namespace kernport::harness {

struct Parameter {
  std::string name;
  std::string type;  // as a case names it, of the pointee for a pointer; empty if it was not understood
  bool is_pointer = false;
  bool is_local = false;
};

struct StructDefinition {
  std::string name;
  std::vector<Parameter> members;
};

/// The declarations of preprocessed OpenCL C. What it does not understand, it leaves unknown.
class Declarations {
 public:
  explicit Declarations(std::string_view text);

  /// Empty if the kernel was not found.
  std::vector<Parameter> parameters_of(const std::string& kernel) const;
  /// Each one after those that it uses.
  const std::vector<StructDefinition>& structs() const { return structs_; }
  const TypeTable& types() const { return types_; }

 private:
  using Tokens = std::vector<std::string>;

  void read_statement(const Tokens& tokens);
  std::string read_struct(const Tokens& body, const std::string& name);
  std::vector<Parameter> read_declaration(const Tokens& tokens) const;
  std::string type_of(const Tokens& words) const;

  std::map<std::string, std::string> aliases_;  // of typedefs, and of "struct TAG"
  std::map<std::string, std::vector<Parameter>> functions_;
  std::vector<StructDefinition> structs_;
  TypeTable types_;
};

}  // namespace kernport::harness
