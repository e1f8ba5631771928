#pragma once

#include "translator/ir/module.h"

namespace kernport {

/// Gives each life of a register its own variable, drops those that nothing reads, and declares the rest as late
/// and as deep as can be. A counter that two loops share can then be uniform in one and varying in the other.
/// Parameters are never assigned afterwards. The function has no jumps but Break.
void rename_registers(ir::Module& module, ir::Function& function);

/// The first of its steps: gives each parameter that is written, or has its address taken, a variable to stand for it.
void copy_assigned_parameters(ir::Module& module, ir::Function& function);

/// Drops the private variables that nothing with an effect depends on.
void drop_unread(ir::Function& function);

/// The last of its steps: moves the declaration of each register to the innermost block that holds all its uses.
/// No register may be read before it is assigned.
void place_declarations(ir::Function& function);

}  // namespace kernport
