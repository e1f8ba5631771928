// CUDA device code to OpenCL C.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "translator/frontend/cuda_source.h"
#include "translator/frontend/unsupported.h"

namespace kernport::opencl {

/// A parameter of the CUDA kernel. Its bytes are the same on both sides.
struct KernelParameter {
  std::string name;
  size_t size = 0;
  bool is_pointer = false;      // an SVM pointer; anything else is passed by value
  bool holds_pointers = false;  // it contains pointers, or points to memory that does
};

/// A parameter of the OpenCL kernel that follows those of the CUDA kernel.
struct HiddenParameter {
  enum class Kind {
    Variable,       // an SVM pointer to the storage of DeviceProgram::variables[variable]
    DynamicShared,  // local memory of the size that the launch asks for, and at least one byte
    AssertFlag,     // an SVM pointer to an int, which a failed assert or a trap sets to 1
  };
  Kind kind = Kind::Variable;
  size_t variable = 0;
};

struct Kernel {
  std::string mangled_name;  // as the device side mangles it
  size_t unit = 0;           // the unit that defines it: static kernels of two units can share a mangled name
  std::string name;          // in the OpenCL C
  std::vector<KernelParameter> parameters;
  std::vector<HiddenParameter> hidden;
  bool loads_pointers = false;  // it may reach allocations that no pointer parameter names
  size_t static_shared_size = 0;
  size_t max_threads = 0;  // from __launch_bounds__, or 0
};

/// A __device__, __constant__ or __managed__ variable, or a static variable of a device function.
struct DeviceVariable {
  std::string mangled_name;
  size_t unit = 0;
  std::string name;
  size_t size = 0;
  size_t alignment = 1;
  bool is_managed = false;
  std::vector<unsigned char> initial_bytes;  // the rest is zero
};

struct DeviceProgram {
  /// Includes nothing. Build it as OpenCL C 2.0 or 3.0, with -cl-fp32-correctly-rounded-divide-sqrt if the device can.
  std::string source;
  std::vector<Kernel> kernels;
  std::vector<DeviceVariable> variables;
  std::string warnings;
};

struct Options {
  bool line_directives = false;
  bool fast_math = false;  // nvcc's --use_fast_math
};

/// Translates and links the device code of `units`. Throws UnsupportedError with every unsupported use, in host code
/// too; UndefinedSymbolError if it needs another unit; and SourceError for other wrong input.
DeviceProgram translate_cuda(std::span<const CudaUnit> units, const Options& options = {});

}  // namespace kernport::opencl
