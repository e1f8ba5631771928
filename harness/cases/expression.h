#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "harness/cases/document.h"

namespace kernport::harness {

using Parameters = std::map<std::string, double>;

/// Gives values to the numbers and expressions of a case.
class Evaluator {
 public:
  Evaluator();
  ~Evaluator();

  /// Defines or changes a parameter. `place` is blamed for a bad name.
  void set(const std::string& name, double value, const Node& place);
  void unset(const std::string& name);
  bool has(const std::string& name) const { return parameters_.contains(name); }

  long double number(const Node& node) const;
  size_t whole_number(const Node& node) const;

  /// The expression as a function of `i`. It keeps the values that the parameters have now.
  std::function<double(size_t)> formula(const Node& node) const;

 private:
  class Parser;

  Parameters parameters_;
  std::unique_ptr<Parser> parser_;
};

}  // namespace kernport::harness
