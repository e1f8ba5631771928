#include "translator/passes/inline_calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "translator/ir/walk.h"

namespace kernport {

using namespace ir;

namespace {

class Inliner {
 public:
  Inliner(Module& module, const std::function<bool(const Function&)>& wanted) : module_(module), wanted_(wanted) {}

  /// `body` with its calls inlined and labels of its own. It leaves what it returns in `result`, if there is one.
  Block instantiate(Block body, const std::string& name, const ExprPtr& result) {
    const size_t instance = instances_++;
    const std::string_view end = intern(fmt::format("{} end {}", name, instance));
    bool has_jumped = false;
    if (!body.empty() && body.back().kind == StmtKind::Return) body.back().name = "last";
    expand(body, [&](Stmt stmt, Block& out) {
      if (stmt.kind == StmtKind::Return) {
        if (result && stmt.value) out.push_back(assign(result, stmt.value));
        if (stmt.name.empty()) out.push_back(jump(StmtKind::Goto, end));
        has_jumped |= stmt.name.empty();
        return;
      }
      if (stmt.callee != nullptr && wanted_(*stmt.callee)) return inline_call(stmt, out);
      const bool has_label = stmt.kind == StmtKind::Goto || stmt.kind == StmtKind::Label;
      if (has_label && instance != 0) stmt.name = intern(fmt::format("{} {}", stmt.name, instance));
      out.push_back(std::move(stmt));
    });
    if (has_jumped) body.push_back(jump(StmtKind::Label, end));
    return body;
  }

 private:
  void inline_call(const Stmt& call, Block& out) {
    const Function& callee = *call.callee;
    Block block;
    Substitution parameters;
    for (size_t i = 0; i < call.args.size(); ++i) {
      Variable* copy = module_.copy_variable(*callee.parameters[i]);
      block.push_back(declare(copy, call.args[i]));
      parameters[callee.parameters[i]] = ref(copy);
    }
    append(block, instantiate(clone(callee.body, module_, parameters), callee.name, call.target));
    out.push_back(scope(std::move(block)));
    out.back().comment = fmt::format("// {}()\n", callee.name) + callee.comment;
  }

  Module& module_;
  const std::function<bool(const Function&)>& wanted_;
  size_t instances_ = 0;
};

size_t inlined_size(const Function& function, std::map<const Function*, size_t>& known) {
  if (const auto found = known.find(&function); found != known.end()) return found->second;
  size_t size = node_count(function.body);
  visit(function.body, [&](const Stmt& stmt) {
    if (stmt.callee == nullptr) return;
    size = std::min(size + inlined_size(*stmt.callee, known) + 1, std::numeric_limits<size_t>::max() / 4);
  });
  return known[&function] = size;
}

}  // namespace

void inline_calls(Module& module, Function& function, const std::function<bool(const Function&)>& wanted) {
  function.body = Inliner(module, wanted).instantiate(std::move(function.body), function.name, nullptr);
}

size_t inlined_size(const Function& function) {
  std::map<const Function*, size_t> known;
  return inlined_size(function, known);
}

}  // namespace kernport
