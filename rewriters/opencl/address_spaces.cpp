#include "rewriters/opencl/address_spaces.h"

#include <algorithm>
#include <unordered_map>

#include "rewriters/opencl/space_graph.h"
#include "translator/frontend/unsupported.h"
#include "translator/ir/walk.h"

namespace kernport::opencl {

using namespace ir;

namespace {

using Node = SpaceGraph::Node;

/// A function as one call uses it.
struct Instance {
  const Function* source;
  Node result;
  std::unordered_map<const Variable*, Node> variables;
  std::unordered_map<const Expr*, Node> exprs;
  std::vector<std::pair<Node, TypePtr>> with_pointers;  // with `calls`, these decide what the copy looks like
  std::vector<std::pair<const Stmt*, Instance*>> calls;
  Function* copy = nullptr;
};

bool is_address(const ExprPtr& expr) {
  return expr->op == Op::Cast && expr->args[0]->type->is_pointer() && expr->type->is_int();
}
bool is_pointer_difference(const Expr& expr) {
  return expr.op == Op::Subtract && std::ranges::all_of(expr.args, is_address);
}

/// Adds what each statement says of its pointers to the graph.
class Constraints {
 public:
  explicit Constraints(SpaceGraph& graph) : graph_(graph) {}

  Instance* add_kernel(const Function& kernel) {
    Instance* instance = instantiate(kernel);
    for (const Variable* parameter : kernel.parameters) {
      const Node node = variable(*instance, parameter);
      if (parameter->type->is_pointer() && parameter->type->pointee.space == AddressSpace::Local) {
        graph_.flow(graph_.add(AddressSpace::Local), node);
      } else {
        graph_.mark_from_host(node);
      }
    }
    return instance;
  }

 private:
  Instance* instantiate(const Function& function) {
    const auto passes_addresses = [](const Variable* parameter) { return may_hold_addresses(parameter->type); };
    const bool depends_on_call = std::ranges::any_of(function.parameters, passes_addresses);
    if (const auto known = independent_.find(&function); known != independent_.end()) return known->second;
    Instance& instance = instances_.emplace_back(Instance{&function, graph_.add()});
    if (!depends_on_call) independent_[&function] = &instance;
    note(instance, instance.result, function.result);
    for (const Variable* parameter : function.parameters) variable(instance, parameter);
    visit(function.body, [&](const Stmt& stmt) { constrain(instance, stmt); });
    return &instance;
  }

  Node note(Instance& instance, Node node, TypePtr type) {
    if (type->is_pointer()) graph_.mark_pointer(node);
    if (holds_pointers(type)) instance.with_pointers.emplace_back(node, type);
    return node;
  }

  Node variable(Instance& instance, const Variable* variable) {
    const auto [entry, is_new] = instance.variables.try_emplace(variable);
    if (is_new) entry->second = note(instance, graph_.add(), variable->type);
    return entry->second;
  }

  void constrain(Instance& instance, const Stmt& stmt) {
    const auto of = [&](const ExprPtr& expr) { return node(instance, expr); };
    for_each_operand(stmt, of);
    if (stmt.target && stmt.value) graph_.copy(of(stmt.value), of(stmt.target), stmt.value->type);
    if (stmt.kind == StmtKind::Return && stmt.value) graph_.copy(of(stmt.value), instance.result, stmt.value->type);
    if (stmt.callee == nullptr) return;
    Instance* callee = instantiate(*stmt.callee);
    instance.calls.emplace_back(&stmt, callee);
    for (size_t i = 0; i < stmt.args.size(); ++i) {
      graph_.copy(of(stmt.args[i]), callee->variables.at(stmt.callee->parameters[i]), stmt.args[i]->type);
    }
    if (stmt.target) graph_.copy(callee->result, of(stmt.target), stmt.target->type);
  }

  Node node(Instance& instance, const ExprPtr& expr) {
    if (const auto known = instance.exprs.find(expr.get()); known != instance.exprs.end()) return known->second;
    std::vector<Node> args(expr->args.size());
    std::ranges::transform(expr->args, args.begin(), [&](const ExprPtr& arg) { return node(instance, arg); });
    return instance.exprs[expr.get()] = note(instance, derive(instance, *expr, args), expr->type);
  }

  Node derive(Instance& instance, const Expr& expr, const std::vector<Node>& args) {
    const TypePtr first = args.empty() ? nullptr : expr.args[0]->type;
    if (expr.op == Op::Variable) return variable(instance, expr.variable);
    if (expr.op == Op::String) return graph_.add(AddressSpace::Constant);
    if (expr.op == Op::Index) return first->is_pointer() ? graph_.pointee(args[0]) : args[0];
    if (expr.op == Op::Member) return graph_.field(args[0], first, expr.indices[0]);
    if (expr.op == Op::Cast && first->is_pointer() && expr.type->is_pointer()) return args[0];
    const Node result = graph_.add();
    if (expr.op == Op::AddressOf) {
      const Expr& root = place_root(*expr.args[0]);
      graph_.flow(root.variable != nullptr ? graph_.add(root.variable->qualifiers.space)
                                           : instance.exprs.at(root.args[0].get()),
                  result);
      graph_.merge(graph_.pointee(result), args[0]);
    } else if (expr.op == Op::Construct) {
      for (size_t i = 0; i < args.size(); ++i) {
        const size_t position = expr.type->is_union ? expr.indices[0] : i;
        const Node part = expr.type->is_record() ? graph_.field(result, expr.type, position) : result;
        if (expr.args[i]->type->is_pointer()) graph_.mark_pointer(part);
        graph_.copy(args[i], part, expr.args[i]->type);
      }
    } else if (expr.op == Op::Select) {
      for (size_t i = 1; i < args.size(); ++i) graph_.copy(args[i], result, expr.type);
    } else if (may_hold_addresses(expr.type) && !is_pointer_difference(expr)) {
      // An address keeps its space through arithmetic, as when it is rounded up.
      for (const Node arg : args) graph_.flow(arg, result);
      if (expr.op == Op::Cast && expr.type->is_pointer()) graph_.mark_from_integer(result);
    }
    return result;
  }

  SpaceGraph& graph_;
  std::deque<Instance> instances_;
  std::unordered_map<const Function*, Instance*> independent_;
};

TypePtr in_space(TypePtr pointer, AddressSpace space) {
  return pointer_type(pointer->element, {space, pointer->pointee.is_const, pointer->pointee.is_volatile});
}

/// Writes one instance with the types that the graph gives.
class Retyper {
 public:
  Retyper(Module& module, SpaceGraph& graph, Instance& instance)
      : module_(module), graph_(graph), instance_(instance) {}

  Function run() {
    const Function& source = *instance_.source;
    Function copy{.name = source.name, .kernel = source.kernel, .location = source.location, .comment = source.comment};
    result_ = copy.result = graph_.resolve(instance_.result, source.result);
    for (const Variable* parameter : source.parameters) {
      Variable* own = copy.parameters.emplace_back(variable(parameter));
      if (!source.kernel || !own->type->is_pointer() || own->type->pointee.space != AddressSpace::Generic) continue;
      // The kernel points this parameter at other memory later.
      copy.parameters.back() = module_.new_variable(own->name + "_argument", in_space(own->type, AddressSpace::Global));
      copy.body.push_back(declare(own, cast(own->type, ref(copy.parameters.back()))));
    }
    for (const auto& [call, callee] : instance_.calls) callees_[call] = callee->copy;
    append(copy.body, block(source.body));
    return copy;
  }

 private:
  [[noreturn]] void refuse(const char* detail) const {
    throw UnsupportedError({{&unsupported_feature("other"), location_, detail}});
  }

  Variable* variable(const Variable* source) {
    Variable*& copy = variables_[source];
    if (copy != nullptr) return copy;
    copy = module_.copy_variable(*source);
    copy->type = graph_.resolve(instance_.variables.at(source), source->type);
    return copy;
  }

  /// A pointer that changes its space without becoming generic has never pointed to anything.
  static ExprPtr convert(TypePtr type, const ExprPtr& value) {
    if (!type->is_pointer()) return value;
    if (is_zero(value)) return zero(type);
    const bool is_legal =
        type->pointee.space == value->type->pointee.space || type->pointee.space == AddressSpace::Generic;
    return cast(type, is_legal ? value : cast(uint_type(64), value));
  }

  static void make_comparable(ExprPtr& left, ExprPtr& right) {
    if (is_zero(left)) left = zero(right->type);
    if (!is_zero(right) && left->type->pointee.space != right->type->pointee.space) {
      left = cast(in_space(left->type, AddressSpace::Generic), left);
    }
    right = convert(left->type, right);
  }

  ExprPtr expr(const ExprPtr& source) {
    if (source->op == Op::Variable) return source->variable->initializer ? source : ref(variable(source->variable));
    if (source->op == Op::String) return source;
    const Node node = instance_.exprs.at(source.get());
    if (source->type->is_pointer() && !graph_.space(node))
      refuse("a pointer to either a string literal or other memory");
    Expr copy = *source;
    copy.type = graph_.resolve(node, source->type);
    std::vector<ExprPtr>& args = copy.args;
    for (ExprPtr& arg : args) arg = expr(arg);
    switch (copy.op) {
      case Op::Index: return index(args[0], args[1]);
      case Op::Member: return member(args[0], copy.indices[0]);
      case Op::AddressOf: return address_of(args[0]);
      case Op::Select: return select(args[0], convert(copy.type, args[1]), convert(copy.type, args[2]));
      case Op::Cast: return conversion(copy.type, args[0]);
      case Op::Construct:
        for (size_t i = 0; i < args.size(); ++i)
          args[i] = convert(copy.type->part_type(copy.type->is_union ? copy.indices[0] : i), args[i]);
        break;
      default: break;
    }
    if (is_comparison(copy.op) && args[0]->type->is_pointer()) make_comparable(args[0], args[1]);
    if (is_pointer_difference(copy)) {
      std::array pointers{args[0]->args[0], args[1]->args[0]};
      make_comparable(pointers[0], pointers[1]);
      args = {cast(copy.type, pointers[0]), cast(copy.type, pointers[1])};
    }
    return std::make_shared<const Expr>(std::move(copy));
  }

  ExprPtr conversion(TypePtr type, const ExprPtr& value) const {
    if (!type->is_pointer()) return cast(type, value);
    if (value->type->is_int() && type->pointee.space == AddressSpace::Generic) {
      refuse("a pointer from an integer that holds addresses of several kinds of memory");
    }
    const bool is_recast = value->op == Op::Cast && value->args[0]->type->is_pointer();
    return is_zero(value) ? zero(type) : cast(type, is_recast ? value->args[0] : value);
  }

  Block block(const Block& source) {
    Block result;
    for (const Stmt& stmt : source) {
      if (stmt.location.line != 0) location_ = stmt.location;
      Stmt copy{stmt.kind, stmt.target, stmt.value, stmt.args, nullptr, stmt.name, {}, {}, stmt.location, stmt.comment};
      map_operands(copy, [&](const ExprPtr& operand) { return expr(operand); });
      if (copy.target && copy.value) copy.value = convert(copy.target->type, copy.value);
      if (copy.kind == StmtKind::Return && copy.value) copy.value = convert(result_, copy.value);
      copy.body = block(stmt.body);
      copy.other = block(stmt.other);
      if (stmt.callee != nullptr) {
        copy.callee = callees_.at(&stmt);
        for (size_t i = 0; i < copy.args.size(); ++i)
          copy.args[i] = convert(copy.callee->parameters[i]->type, copy.args[i]);
      }
      result.push_back(std::move(copy));
    }
    return result;
  }

  Module& module_;
  SpaceGraph& graph_;
  Instance& instance_;
  TypePtr result_ = nullptr;
  Location location_;
  std::unordered_map<const Variable*, Variable*> variables_;
  std::unordered_map<const Stmt*, Function*> callees_;
};

/// Makes one copy of a function for all of its instances that look alike.
class Cloner {
 public:
  Cloner(Module& module, SpaceGraph& graph) : module_(module), graph_(graph) {}

  Function* copy_of(Instance& instance) {
    if (instance.copy != nullptr) return instance.copy;
    std::vector<const void*> key{instance.source};
    for (const auto& [call, callee] : instance.calls) key.push_back(copy_of(*callee));
    for (const auto& [node, type] : instance.with_pointers) key.push_back(graph_.resolve(node, type));
    Function*& copy = copies_[key];
    if (copy == nullptr) {
      copy = &module_.functions.emplace_back(Retyper(module_, graph_, instance).run());
      by_source_[instance.source].push_back(copy);
    }
    return instance.copy = copy;
  }

  /// Adds to the name of each copy the spaces in which it differs from the others.
  void name_copies() const {
    static constexpr std::array kSuffixes{"_private", "_global", "_constant", "_local", "_generic"};
    for (const auto& [source, copies] : by_source_) {
      for (size_t i = 0; i < source->parameters.size(); ++i) {
        const auto space = [&](const Function* copy) {
          return static_cast<size_t>(copy->parameters[i]->type->pointee.space);
        };
        if (std::ranges::count(copies, space(copies[0]), space) == std::ssize(copies)) continue;
        for (Function* copy : copies) copy->name += kSuffixes.at(space(copy));
      }
    }
  }

 private:
  Module& module_;
  SpaceGraph& graph_;
  std::map<std::vector<const void*>, Function*> copies_;
  std::map<const Function*, std::vector<Function*>> by_source_;
};

}  // namespace

std::vector<Function*> infer_address_spaces(Module& module, const std::vector<Function*>& kernels) {
  SpaceGraph graph;
  Constraints constraints(graph);
  std::vector<Instance*> instances(kernels.size());
  std::ranges::transform(kernels, instances.begin(),
                         [&](const Function* kernel) { return constraints.add_kernel(*kernel); });
  graph.solve();
  Cloner cloner(module, graph);
  std::vector<Function*> copies(kernels.size());
  std::ranges::transform(instances, copies.begin(), [&](Instance* instance) { return cloner.copy_of(*instance); });
  cloner.name_copies();
  return copies;
}

}  // namespace kernport::opencl
