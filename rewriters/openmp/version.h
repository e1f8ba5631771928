#pragma once

#include <array>
#include <string>
#include <vector>

#include "kernport/abi.h"
#include "translator/ir/module.h"

namespace kernport::openmp {

/// The mark of a Declare that names the place in its `value`, and copies nothing.
/// The mark of a Loop that starts with '#' is the pragma that goes before it.
inline constexpr std::string_view kAlias = "alias";

/// A piece of the memory that each thread has for the group that it is running.
struct ScratchArea {
  ir::Variable* pointer;
  ir::ExprPtr bytes;
};

struct Note {
  Location location;
  std::string text;

  auto operator<=>(const Note&) const = default;
};

/// A kernel, lowered for the launches that fit `assumes`.
struct Version {
  enum class Unit {
    Group,          // `function` runs a whole group
    Item,           // it runs one work-item
    ResumableItem,  // it runs one work-item until that has to wait. The first scratch area holds their Progress.
  };

  Unit unit = Unit::Group;
  ir::Function function;  // takes the kernel's parameters
  std::vector<ScratchArea> scratch;
  Facts assumes;
  std::array<size_t, 3> group{};  // the size of a task; zeros for the launch's local size
  std::array<unsigned, 3> order{0, 1, 2};
  size_t light_items = 0;  // the most work-items for which one thread is faster than several
  std::string summary;
  std::vector<Note> notes;
};

}  // namespace kernport::openmp
