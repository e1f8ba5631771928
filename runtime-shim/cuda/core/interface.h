// The interface of a program: comment lines at the end of its OpenCL C that say how to call each kernel.
//
//   // variable SYMBOL unit 0 size 8 alignment 4 managed 0 bytes 01ff
//   // kernel NAME symbol SYMBOL unit 0 shared 384 threads 0 stored-pointers 0 takes value:4 pointer variable:0
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kernport::cuda {

/// The first line of a program that is to be built for a debugger.
inline constexpr std::string_view kDebugLine = "// Build with -g.\n";

struct Parameter {
  enum class Kind { Value, Pointer, Variable, DynamicShared, AssertFlag };
  Kind kind = Kind::Value;
  size_t number = 0;  // the size of a value, or the index of a variable

  bool is_hidden() const { return kind != Kind::Value && kind != Kind::Pointer; }
};

struct KernelInterface {
  std::string name;
  std::string symbol;
  size_t unit = 0;
  size_t static_shared = 0;
  size_t max_threads = 0;  // 0 sets no limit
  bool loads_pointers = false;
  std::vector<Parameter> parameters;
};

struct VariableInterface {
  std::string symbol;
  size_t unit = 0;
  size_t size = 0;
  size_t alignment = 1;
  bool is_managed = false;
  std::vector<unsigned char> initial_bytes;  // the rest is zero
};

struct Interface {
  std::vector<KernelInterface> kernels;
  std::vector<VariableInterface> variables;
};

std::string to_string(const Interface& interface);

/// Reads the interface that `text` ends with. Throws Error, and names the line, if it is damaged.
Interface read_interface(std::string_view text);

}  // namespace kernport::cuda
