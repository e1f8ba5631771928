#include "rewriters/opencl/calls.h"

#include <algorithm>
#include <unordered_set>

namespace kernport::opencl {

using namespace ir;

namespace {

void add_in_order(Function* function, std::unordered_set<const Function*>& seen, std::vector<Function*>& order) {
  if (function == nullptr || !seen.insert(function).second) return;
  visit(function->body, [&](const Stmt& stmt) { add_in_order(stmt.callee, seen, order); });
  order.push_back(function);
}

}  // namespace

std::vector<Function*> callees_first(const std::vector<Function*>& roots) {
  std::unordered_set<const Function*> seen;
  std::vector<Function*> order;
  for (Function* root : roots) add_in_order(root, seen, order);
  return order;
}

bool reaches(const Function& function, const StmtTest& test) {
  std::vector<Function*> called;
  visit(function.body, [&](const Stmt& stmt) { called.push_back(stmt.callee); });
  return contains(function.body, test) || std::ranges::any_of(callees_first(called), [&](const Function* callee) {
           return contains(callee->body, test);
         });
}

}  // namespace kernport::opencl
