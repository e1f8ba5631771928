#pragma once

#include <list>
#include <mutex>
#include <unordered_map>

#include "harness/hsa-sim/instruction.h"
#include "rewriters/hsa/code_object.h"

namespace kernport::sim {

/// "Kernel Descriptor" in LLVM's AMDGPU guide.
struct KernelDescriptor {
  u32 local_bytes;
  u32 scratch_bytes;
  u32 argument_bytes;
  u32 reserved0;
  i64 entry_offset;
  u32 reserved1[5];
  u32 resources3;
  u32 resources1;
  u32 resources2;
  u16 properties;
  u16 reserved2[3];

  unsigned wave_size() const { return (properties >> 10 & 1) != 0 ? 32 : 64; }
};
static_assert(sizeof(KernelDescriptor) == 64);

struct Kernel {
  /// Decodes on first use, under `mutex`. Throws a Fault for an address outside the code.
  const Instruction& instruction_at(u64 address);
  u64 entry() const { return object + descriptor.entry_offset; }

  hsa::KernelMetadata metadata;
  KernelDescriptor descriptor;
  u64 object = 0;  // the address of the descriptor
  std::string_view code;
  std::mutex mutex;
  std::unordered_map<u64, Instruction> decoded;
};

class Executable {
 public:
  Executable() = default;
  Executable(const Executable&) = delete;
  Executable& operator=(const Executable&) = delete;
  ~Executable();

  void load(std::string_view code_object);
  void freeze();
  /// `symbol` ends in ".kd".
  const Kernel& find(std::string_view symbol) const;

 private:
  std::vector<char*> images_;
  std::list<Kernel> kernels_;
  bool is_frozen_ = false;
};

/// Throws a Fault unless `object` is the kernel object of a frozen executable.
Kernel& kernel_at(u64 object);

}  // namespace kernport::sim
