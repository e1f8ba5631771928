#include "translator/passes/inline_calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "translator/ir/walk.h"
#include "translator/passes/remove_jumps.h"

namespace kernport {

using namespace ir;

namespace {

class Inliner {
 public:
  Inliner(Module& module, const std::function<bool(const Function&)>& wanted) : module_(module), wanted_(wanted) {}

  void inline_in(Block& body) {
    expand(body, [&](Stmt stmt, Block& out) {
      if (stmt.callee != nullptr && wanted_(*stmt.callee)) return inline_call(stmt, out);
      out.push_back(std::move(stmt));
    });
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
    Block body = clone(callee.body, module_, parameters);
    replace_returns(body, call.target, callee.name + " end");
    const size_t instance = ++instances_;
    expand(body, [&](Stmt stmt, Block& renamed) {
      if (stmt.kind == StmtKind::Goto || stmt.kind == StmtKind::Label)
        stmt.name = intern(fmt::format("{} {}", stmt.name, instance));
      renamed.push_back(std::move(stmt));
    });
    inline_in(body);
    append(block, std::move(body));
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
  Inliner(module, wanted).inline_in(function.body);
}

size_t inlined_size(const Function& function) {
  std::map<const Function*, size_t> known;
  return inlined_size(function, known);
}

}  // namespace kernport
