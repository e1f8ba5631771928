// The instructions, by family. Their meanings are those of AMD's "RDNA 2 Instruction Set Architecture".
#pragma once

#include "harness/hsa-sim/instruction.h"

namespace kernport::sim {

void add_scalar(Opcodes& opcodes);
void add_integer(Opcodes& opcodes);
void add_floating(Opcodes& opcodes);
void add_cross_lane(Opcodes& opcodes);
void add_memory(Opcodes& opcodes);

}  // namespace kernport::sim
