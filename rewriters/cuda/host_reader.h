#pragma once

#include <string>
#include <vector>

#include "rewriters/cuda/edits.h"
#include "translator/frontend/cuda_source.h"

namespace kernport::cuda {

/// A kernel or a device variable that host code can name.
struct HostSymbol {
  std::string address;  // an expression that is valid at the end of the file
  std::string mangled_name;
  bool is_kernel = false;
};

struct HostUnit {
  Edits edits;  // that take the device code out. Launches are left to rewrite_launches
  std::vector<HostSymbol> symbols;
};

/// Parses the host's side of `unit`. Throws SourceError.
HostUnit read_host(const CudaUnit& unit);

}  // namespace kernport::cuda
