// What an AMDGPU code object says of its kernels. The fields are those of "Code Object V5 Metadata" in LLVM's
// AMDGPU guide.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kernport::hsa {

struct ArgumentLayout {
  std::string name;
  std::string kind;  // "by_value", "global_buffer", "dynamic_shared_pointer" or "hidden_..."
  uint32_t offset = 0;
  uint32_t size = 0;
  uint32_t pointee_alignment = 1;  // of a `local` pointer

  bool is_hidden() const { return kind.starts_with("hidden_"); }
};

struct KernelMetadata {
  std::string name;
  std::string symbol;  // of its descriptor
  std::vector<ArgumentLayout> arguments;
  uint32_t argument_bytes = 0;
  uint32_t argument_alignment = 0;
  uint32_t local_bytes = 0;    // of its own variables
  uint32_t scratch_bytes = 0;  // for each work-item
  bool has_dynamic_stack = false;
  uint32_t max_group_size = 0;
  uint32_t wave_size = 0;
  uint32_t vector_registers = 0;
  uint32_t scalar_registers = 0;
  uint32_t vector_spills = 0;
  uint32_t scalar_spills = 0;
};

struct Metadata {
  std::string target;  // as in "amdgcn-amd-amdhsa--gfx1030"
  std::vector<KernelMetadata> kernels;
  std::vector<std::string> printf_calls;  // each "ID:COUNT:SIZE:...:FORMAT"
};

/// Throws std::runtime_error if `code_object` is not one, or is cut short.
Metadata read_metadata(std::string_view code_object);

/// `size` bytes from `offset` on. Throws std::runtime_error if the code object ends before them.
std::string_view part_of(std::string_view code_object, uint64_t offset, uint64_t size);

template <class Record>
Record record_at(std::string_view code_object, uint64_t offset) {
  Record record;
  part_of(code_object, offset, sizeof record).copy(reinterpret_cast<char*>(&record), sizeof record);
  return record;
}

}  // namespace kernport::hsa
