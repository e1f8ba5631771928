#include "harness/cases/expression.h"

#include <fmt/format.h>
#include <muParser.h>

#include <cmath>
#include <limits>

namespace kernport::harness {

class Evaluator::Parser : public mu::Parser {
 public:
  Parser() {
    DefineOprt("%", [](double a, double b) { return std::fmod(a, b); }, mu::prMUL_DIV);
    DefineFun("floor", +[](double x) { return std::floor(x); });
    DefineFun("ceil", +[](double x) { return std::ceil(x); });
    DefineFun("log2", +[](double x) { return std::log2(x); });  // muparser's own is inexact at powers of two
    DefineFun("ceil_div", +[](double a, double b) { return std::ceil(a / b); });
    DefineFun("round_up", +[](double a, double b) { return std::ceil(a / b) * b; });
    DefineConst("_pi", M_PI);
    DefineConst("inf", std::numeric_limits<double>::infinity());
    DefineConst("nan", std::numeric_limits<double>::quiet_NaN());
  }

  /// Also leaves the expression compiled, for more calls of Eval.
  double evaluate(const Node& node) {
    if (node.kind != Node::Kind::String) node.fail("expected a number or an expression");
    try {
      SetExpr(node.string);
      const double value = Eval();
      if (GetNumResults() != 1) node.fail(fmt::format("\"{}\" is more than one expression", node.string));
      return value;
    } catch (const mu::ParserError& error) {
      node.fail(fmt::format("in \"{}\": {}", node.string, error.GetMsg()));
    }
  }

  double index = 0;
};

Evaluator::Evaluator() : parser_(std::make_unique<Parser>()) {}
Evaluator::~Evaluator() = default;

void Evaluator::set(const std::string& name, double value, const Node& place) {
  try {
    parser_->DefineConst(name, value);
  } catch (const mu::ParserError&) {
    place.fail(fmt::format("'{}' cannot be the name of a parameter", name));
  }
  parameters_[name] = value;
}

void Evaluator::unset(const std::string& name) {
  parameters_.erase(name);
  parser_ = std::make_unique<Parser>();
  for (const auto& [kept, value] : parameters_) parser_->DefineConst(kept, value);
}

long double Evaluator::number(const Node& node) const {
  return node.kind == Node::Kind::Number ? node.number : parser_->evaluate(node);
}

size_t Evaluator::whole_number(const Node& node) const {
  const long double value = number(node);
  if (!(value >= 0 && value <= std::numeric_limits<size_t>::max()) || value != std::floor(value)) {
    node.fail(fmt::format("expected a whole number that is not negative, but this is {}", static_cast<double>(value)));
  }
  return static_cast<size_t>(value);
}

std::function<double(size_t)> Evaluator::formula(const Node& node) const {
  if (has("i")) node.fail("a formula's index 'i' would hide the parameter of that name");
  auto parser = std::make_shared<Parser>();
  // The optimiser reorders arithmetic on variables, which changes how it rounds.
  parser->EnableOptimizer(false);
  for (const auto& [name, value] : parameters_) parser->DefineConst(name, value);
  parser->DefineVar("i", &parser->index);
  parser->evaluate(node);
  return [parser](size_t index) {
    parser->index = static_cast<double>(index);
    return parser->Eval();
  };
}

}  // namespace kernport::harness
