#include "rewriters/opencl/tidy.h"

#include <algorithm>

#include "rewriters/opencl/calls.h"
#include "translator/analysis/access.h"
#include "translator/analysis/registers.h"

namespace kernport::opencl {

using namespace ir;

namespace {

constexpr size_t kMostWrapperStatements = 6;
constexpr size_t kMostWrapperNodes = 28;

bool is_number(TypePtr type) { return type->scalar()->is_int() || type->scalar()->is_float(); }

/// The private variable, or part of one, that `place` reads as a number of another type. Null if it is no such read.
ExprPtr punned_place(const ExprPtr& place) {
  if (place->op != Op::Index || int_value(place->args[1]) != 0) return nullptr;
  ExprPtr pointer = place->args[0];
  while (pointer->op == Op::Cast && pointer->args[0]->type->is_pointer()) pointer = pointer->args[0];
  if (pointer->op != Op::AddressOf || !place_root(*pointer->args[0]).variable) return nullptr;
  const ExprPtr& source = pointer->args[0];
  const bool fits = is_number(place->type) && is_number(source->type) && place->type->size == source->type->size;
  return fits && place_root(*source).variable->is_private() ? source : nullptr;
}

ExprPtr unnamed(Expr constant) {
  constant.name = {};
  return std::make_shared<const Expr>(std::move(constant));
}

ExprPtr plain_value(const ExprPtr& expr) {
  if (expr->op == Op::AddressOf) return with_args(expr, {map_address(expr->args[0], plain_value)});
  if (const ExprPtr source = punned_place(expr)) return bitcast(expr->type, plain_value(source));
  ExprPtr node = map_args(expr, plain_value);
  if (is_builtin(*node, "as_type")) return bitcast(node->type, node->args[0]);
  if (node->op == Op::Member) return part(node->args[0], node->indices[0]);
  if (node->op == Op::Swizzle) return part(node->args[0], node->indices[0]);
  if (node->op == Op::NotEqual && is_zero(node->args[1]) && node->args[0]->op == Op::Cast &&
      node->args[0]->args[0]->type->is_bool()) {
    return node->args[0]->args[0];
  }
  if (node->op == Op::Complement && is_zero(node->args[0])) return constant(node->type, -1);
  if (node->op == Op::Index) return index(node->args[0], node->args[1]);
  // A macro of that name would replace the component of a vector.
  if (node->op == Op::Constant && node->name.size() == 1 && node->name.find_first_of("xyzw") == 0)
    return unnamed(*node);
  if (node->op != Op::Cast) return node;
  const ExprPtr& operand = node->args[0];
  if (operand->op != Op::Constant || !operand->name.empty() || !node->type->is_float())
    return cast(node->type, operand);
  if (operand->type->is_float()) return real_constant(node->type, operand->real);
  return std::abs(static_cast<double>(operand->bits)) < 1 << 24 && (operand->bits >= 0 || operand->type->is_signed)
             ? constant(node->type, operand->bits)
             : node;
}

void plain_statement(Stmt stmt, Block& out) {
  if (stmt.value) stmt.value = plain_value(stmt.value);
  for (ExprPtr& arg : stmt.args) arg = plain_value(arg);
  if (stmt.kind == StmtKind::Assign) {
    if (const ExprPtr source = punned_place(stmt.target)) stmt.target = source;
    stmt.value = bitcast(stmt.target->type, stmt.value);
    stmt.target = map_address(stmt.target, plain_value);
  }
  if (stmt.kind == StmtKind::If && stmt.body.empty()) {
    stmt.value = unary(Op::Not, stmt.value);
    std::swap(stmt.body, stmt.other);
  }
  const auto declarations = std::ranges::count(stmt.body, StmtKind::Declare, &Stmt::kind);
  const bool is_for = declarations == 1 && stmt.body.size() == 2 && stmt.body[1].kind == StmtKind::Loop;
  if (stmt.kind == StmtKind::Scope && (declarations == 0 || is_for)) return append(out, std::move(stmt.body));
  out.push_back(std::move(stmt));
}

/// The reader copies an operand where a later one has effects, but those cannot change a fixed register.
void drop_copies(Function& function) {
  const Registers registers(function);
  Substitution originals;
  expand(function.body, [&](Stmt stmt, Block& out) {
    const bool is_copy = stmt.kind == StmtKind::Declare && stmt.value && stmt.target->variable->location.line == 0 &&
                         registers.is_fixed(stmt.target->variable) && registers.is_fixed(stmt.value->variable);
    if (!is_copy) return out.push_back(std::move(stmt));
    originals[stmt.target->variable] = substitute(stmt.value, originals);
  });
  rewrite_exprs(function.body,
                [&](const ExprPtr& expr) { return expr->variable ? substitute(expr, originals) : expr; });
}

bool is_wrapper(const Function& function) {
  const Block& body = function.body;
  if (body.size() > kMostWrapperStatements || node_count(body) > kMostWrapperNodes) return false;
  bool takes_address = false;
  visit_exprs(body, [&](const ExprPtr& expr) {
    takes_address |= expr->op == Op::AddressOf && place_root(*expr->args[0]).op == Op::Variable;
  });
  return !takes_address && std::ranges::all_of(body, [&](const Stmt& stmt) {
    const bool stores_outside = stmt.kind == StmtKind::Assign && place_root(*stmt.target).op == Op::Index;
    return (stmt.kind == StmtKind::Declare && stmt.target->variable->location.line == 0) ||
           stmt.kind == StmtKind::Call || stores_outside || (stmt.kind == StmtKind::Return && &stmt == &body.back());
  });
}

class WrapperInliner {
 public:
  WrapperInliner(Module& module, const std::set<const Function*>& wrappers, const Function& caller)
      : module_(module), wrappers_(wrappers), registers_(caller) {}

  void inline_in(Block& block) {
    Block done;
    for (Stmt& stmt : block) {
      inline_in(stmt.body);
      inline_in(stmt.other);
      if (!wrappers_.contains(stmt.callee)) {
        done.push_back(std::move(stmt));
        continue;
      }
      const bool declares_result = stmt.target && !done.empty() && done.back().kind == StmtKind::Declare &&
                                   same(done.back().target, stmt.target);
      if (declares_result) {
        stmt.comment.insert(0, done.back().comment);
        done.pop_back();
      }
      append(done, instantiate(stmt, declares_result));
    }
    block = std::move(done);
  }

 private:
  Block instantiate(const Stmt& call, bool declares_result) {
    const Function& wrapper = *call.callee;
    Block block;
    Substitution values;
    for (size_t i = 0; i < call.args.size(); ++i) {
      const Variable* parameter = wrapper.parameters[i];
      size_t uses = 0;
      visit_exprs(wrapper.body, [&](const ExprPtr& expr) { uses += expr->variable == parameter ? 1 : 0; });
      // The wrapper cannot change the caller's registers, nor anything before its first statement.
      const bool is_stable = !registers_.reads_memory(call.args[i]) || wrapper.body.size() == 1;
      const bool is_direct = is_stable && (uses <= 1 || node_count(call.args[i]) <= 2);
      values[parameter] = is_direct ? call.args[i] : Builder(module_, block).snapshot(parameter->name, call.args[i]);
    }
    for (Stmt& stmt : clone(wrapper.body, module_, values)) {
      if (stmt.kind != StmtKind::Return) {
        block.push_back(std::move(stmt));
      } else if (call.target) {
        block.push_back(declares_result ? declare(call.target->variable, stmt.value) : assign(call.target, stmt.value));
      }
    }
    for (Stmt& stmt : block) stmt.location = call.location;
    if (!block.empty()) block.front().comment = call.comment;
    return block;
  }

  Module& module_;
  const std::set<const Function*>& wrappers_;
  Registers registers_;
};

}  // namespace

void tidy(Module& module, const std::set<const Function*>& library) {
  std::vector<Function*> functions;
  functions.reserve(module.functions.size());
  for (Function& function : module.functions) functions.push_back(&function);
  std::set<const Function*> wrappers;
  for (Function* function : callees_first(functions)) {
    WrapperInliner(module, wrappers, *function).inline_in(function->body);
    drop_copies(*function);
    // Each of these uncovers work for the other.
    for (int round = 0; round < 2; ++round) {
      expand(function->body, plain_statement);
      fold_temporaries(*function);
    }
    expand(function->body, plain_statement);
    if (library.contains(function) && is_wrapper(*function)) wrappers.insert(function);
  }
}

}  // namespace kernport::opencl
