#include "rewriters/openmp/scratch.h"

#include <algorithm>
#include <set>

#include "translator/ir/alignment.h"
#include "translator/ir/walk.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr size_t kLargestOnStack = size_t{8} * 1024;
constexpr size_t kCacheLine = 64;

}  // namespace

ScratchRecord::ScratchRecord(Module& module, const std::string& name, const std::string& type_name)
    : record_(new_record_type(type_name)), pointer_(module.new_variable(name, pointer_type(record_, {}))) {}

ExprPtr ScratchRecord::add(const Variable& variable, const ExprPtr& position) {
  const size_t for_vectors = variable.type->size >= kCacheLine ? kCacheLine : 1;
  const size_t alignment = std::max({variable.alignment, variable.type->alignment, for_vectors});
  if (alignment > kScratchAlignment) {
    throw SourceError(variable.location, "an alignment of more than " + std::to_string(kScratchAlignment) +
                                             " bytes is not supported here");
  }
  const size_t offset = round_up(record_->size, alignment);
  record_->fields.push_back({variable.name, variable.type, offset});
  record_->alignment = std::max(record_->alignment, alignment);
  record_->size = offset + variable.type->size;
  return member(index(ref(pointer_), position), record_->fields.size() - 1);
}

Stmt ScratchRecord::alias(Variable* variable, const ExprPtr& position) {
  return openmp::alias(variable, add(*variable, position));
}

void ScratchRecord::reserve(const ExprPtr& count, Version& version) {
  if (record_->fields.empty()) return;
  record_->size = round_up(record_->size, record_->alignment);
  version.scratch.push_back({pointer_, binary(Op::Multiply, count, size_constant(record_->size))});
}

Stmt alias(Variable* variable, ExprPtr place) {
  Stmt stmt = declare(variable, std::move(place));
  stmt.name = kAlias;
  return stmt;
}

ExprPtr size_constant(size_t value) { return constant(uint_type(64), static_cast<int64_t>(value)); }

ExprPtr query(std::string_view name, unsigned dimension) {
  return builtin(name, uint_type(64), {constant(uint_type(), dimension)});
}

void move_to_scratch(Module& module, Version& version) {
  ScratchRecord record(module, "memory", "GroupMemory");
  Block body;
  std::set<const Variable*> moved;
  size_t on_stack = 0;
  expand(version.function.body, [&](Stmt stmt, Block& out) {
    Variable* variable = stmt.kind == StmtKind::Declare && stmt.name != kAlias ? stmt.target->variable : nullptr;
    const size_t size = variable != nullptr ? variable->type->size : 0;
    const bool fits = size <= kCacheLine || (size <= kLargestOnStack && on_stack + size <= kStackBudget);
    if (variable == nullptr || (variable->is_private() && fits)) {
      on_stack += size > kCacheLine ? size : 0;
      return out.push_back(std::move(stmt));
    }
    if (moved.insert(variable).second) body.push_back(record.alias(variable, size_constant(0)));
    if (stmt.value) out.push_back(assign(stmt.target, stmt.value));
  });
  append(body, std::move(version.function.body));
  version.function.body = std::move(body);
  record.reserve(size_constant(1), version);
}

bool is_straight(const Function& function) {
  return !contains(function.body, [](const Stmt& stmt) {
    return stmt.kind == StmtKind::Loop || stmt.kind == StmtKind::Goto || stmt.callee != nullptr;
  });
}

}  // namespace kernport::openmp
