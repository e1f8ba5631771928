#pragma once

#include "translator/ir/module.h"

namespace kernport {

bool is_barrier(const ir::Stmt& stmt);
bool is_sub_group_call(const ir::Stmt& stmt);
/// Whether `stmt` itself can see what another work-item does without a barrier: an atomic's result or a volatile read.
bool observes_others(const ir::Stmt& stmt);

enum class LoopExit {
  Independent,
  Retries,  // it repeats only when another work-item got in between, so it ends when run alone
  Waits,    // it may go on until another work-item acts
};

/// What decides when `loop` ends. All calls are inlined, and the only jump is Break.
LoopExit classify_exit(const ir::Stmt& loop);

}  // namespace kernport
