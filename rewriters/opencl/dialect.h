// Passes that say in OpenCL C what CUDA says in its own way.
#pragma once

#include "translator/ir/module.h"

namespace kernport::opencl {

/// Makes a failed assert print its message and, as a trap does, set `flag` and leave its function.
void lower_traps(ir::Function& function, ir::Variable* flag);

/// Fits printf, atomics and fences to OpenCL C, and keeps a warp in step around its stores to volatile shared memory.
/// Needs address spaces. Throws UnsupportedError.
void lower_builtins(ir::Module& module, ir::Function& function);

/// Turns the assignment of an array into a loop.
void lower_array_copies(ir::Module& module, ir::Function& function);

/// Programs read shared and private arrays as wider vectors, which nvcc's layout happens to allow.
void align_arrays(ir::Function& kernel);

}  // namespace kernport::opencl
