// A generated kernel: a tree of text that records which cuts leave it valid, and how to launch it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kernport::harness::fuzz {

inline constexpr int kInputSize = 4096;
inline constexpr int kSlotsPerItem = 8;  // in `out`, and in `also`
inline constexpr int kCellsPerItem = 3;  // in `grid`, at most
inline constexpr int kTallies = 24;

/// These enclose an expression that any `uint` constant may replace.
inline constexpr char kValueStart = '\x01';
inline constexpr char kValueEnd = '\x02';

struct Statement {
  enum class Role {
    Removable,
    Unwrappable,  // may also be replaced by its body
    Essential,
    Declaration,  // printed only if what follows mentions `name`
  };

  std::string open;  // lines before the body
  std::vector<Statement> body;
  std::string close;
  Role role = Role::Removable;
  std::string name;
};

using Block = std::vector<Statement>;

struct Launch {
  std::vector<int> global;
  std::vector<int> local;  // empty if the back end chooses
  std::vector<int> offset;
  std::vector<int> integers;  // the arguments after the buffers
  int items = 0;              // that pass the kernel's guard
  bool aliases_outputs = false;
};

/// Its arguments are the buffers `in`, `out`, `also`, `grid` and `tally`, then the launch's integers.
struct Kernel {
  std::string name;
  Block code;
  Launch launch;
};

std::string print(const Kernel& kernel);

}  // namespace kernport::harness::fuzz
