#include "rewriters/openmp/simd/counters.h"

#include "rewriters/openmp/simd/shapes.h"
#include "translator/ir/walk.h"
#include "translator/passes/simplify.h"

namespace kernport::openmp {

using namespace ir;

namespace {

class CounterCopier {
 public:
  CounterCopier(Module& module, const Function& kernel, const Gang& gang) : module_(module), shapes_(kernel, gang) {}

  void run(Block& block) {
    for (size_t i = 0; i < block.size(); ++i) {
      const bool is_divided = block[i].kind == StmtKind::Loop && shapes_.of_loop(block[i]).differs_by_lane();
      run(block[i].body);
      run(block[i].other);
      if (is_divided) copy_counter(block, i);
    }
  }

 private:
  bool is_agreed(const ExprPtr& value) const { return value && shapes_.of(value).lanes != Lanes::Varying; }

  /// Whether `step` is the only change to a counter that `loop` indexes with, and the same in all lanes.
  bool is_counter_step(const Stmt& step, const Stmt& loop) const {
    const Variable* counter = step.kind == StmtKind::Assign ? shapes_.registers().of(step.target) : nullptr;
    if (counter == nullptr || !counter->type->is_int() || shapes_.of(counter).lanes != Lanes::Varying) return false;
    const Expr& next = *step.value;
    if ((next.op != Op::Add && next.op != Op::Subtract) || next.args[0]->variable != counter) return false;
    bool is_index = false;
    visit_exprs(loop,
                [&](const ExprPtr& expr) { is_index |= expr->op == Op::Index && mentions(expr->args[1], counter); });
    return is_index && !shapes_.of(next.args[1]).differs_by_lane() && !contains(loop, [&](const Stmt& stmt) {
             return &stmt != &step && stmt.target && stmt.target->variable == counter;
           });
  }

  void copy_counter(Block& block, size_t position) {
    Stmt& loop = block[position];
    for (Block* part : {&loop.body, &loop.other}) {
      for (size_t i = 0; i < part->size(); ++i) {
        if (!is_counter_step((*part)[i], loop)) continue;
        const ExprPtr counter = (*part)[i].target;
        size_t start = position;
        while (start > 0 && !written_variables(block[start - 1]).contains(counter->variable)) --start;
        if (start == 0 || !same(block[start - 1].target, counter) || !is_agreed(block[start - 1].value)) continue;

        Stmt& first = block[start - 1];
        const ExprPtr copy = ref(module_.copy_variable(*counter->variable));
        rewrite_exprs(loop, [&](const ExprPtr& expr) { return expr->variable == counter->variable ? copy : expr; });
        part->insert(part->begin() + i + 1, assign(counter, copy));
        Block both{declare(copy->variable, first.value), first};
        both[1].value = copy;
        locate(both, first.location);
        first = scope(std::move(both));
        return;
      }
    }
  }

  Module& module_;
  Shapes shapes_;
};

}  // namespace

void copy_exit_counters(Module& module, Function& kernel, const Gang& gang) {
  CounterCopier(module, kernel, gang).run(kernel.body);
  simplify(kernel.body);
}

}  // namespace kernport::openmp
