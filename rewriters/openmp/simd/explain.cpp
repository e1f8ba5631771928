#include "rewriters/openmp/simd/explain.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "rewriters/openmp/simd/accesses.h"
#include "rewriters/openmp/simd/isolate.h"
#include "translator/analysis/access.h"
#include "translator/analysis/origins.h"
#include "translator/analysis/waiting.h"

namespace kernport::openmp {

using namespace ir;

namespace {

class Explainer {
 public:
  Explainer(const Function& kernel, const Shapes& shapes)
      : shapes_(shapes), origins_(kernel, shapes.registers(), false) {
    walk(kernel.body);
    // A general version says something new only where there is no fast one.
    const std::set<Location> explained = std::exchange(located_, {});
    const size_t fast = notes.size();
    for (size_t i = 0; i < general_.size(); ++i) walk(general_[i]->body);  // NOLINT(modernize-loop-convert): it grows
    notes.erase(std::remove_if(notes.begin() + fast, notes.end(),
                               [&](const Note& note) { return explained.contains(note.location); }),
                notes.end());
  }

  std::vector<Note> notes;

 private:
  void add(const Stmt& stmt, std::string text) {
    if (stmt.location.line != 0) notes.push_back({stmt.location, std::move(text)});
  }

  std::string name_of(const ExprPtr& place) const {
    const Variable* origin = origins_.of_place(place);
    return origin != nullptr ? "'" + origin->name + "'" : "memory";
  }

  void explain_access(const Stmt& stmt, const ExprPtr& place, bool is_store) {
    const Variable* variable = place_root(*place).variable;
    const bool is_private = variable != nullptr && variable->is_private();
    const Shape address = shapes_.of_address(place);
    const std::string access = (is_store ? "store to " : "load from ") + name_of(place);
    if (is_gather(place, shapes_)) {
      const std::string reason =
          is_private && shapes_.registers().is_address_taken(variable) ? "each work-item needs its own copy in memory"
          : address.lanes == Lanes::Linear ? fmt::format("neighbouring work-items are {} bytes apart", address.stride)
                                           : "the address is not linear in the work-item's id, with a constant step";
      add(stmt, fmt::format("{}: {}: {}", is_store ? "scatter" : "gather", access, reason));
    } else if (!is_private && !address.differs_by_lane()) {
      add(stmt, fmt::format("uniform: {}: done once for all lanes", access));
    } else if (!is_private) {
      const bool is_dense = std::abs(address.stride) == static_cast<int64_t>(place->type->size);
      add(stmt, fmt::format("vectorised: {}: {}", access,
                            is_dense ? "contiguous" : fmt::format("a stride of {} bytes", address.stride)));
    }
  }

  void explain_call(const Stmt& stmt) {
    if (is_run(stmt)) {
      const bool loads = stmt.name == kLoadRun;
      const int64_t stride = shapes_.of(stmt.args[0]).stride;
      const char* form =
          stmt.target->type->count > 1 ? "vectorised: {0} {1}: {2} neighbouring values for each work-item, transposed"
          : is_gather(deref(stmt.args[0]), shapes_) ? "{3}: {0} {1}: values of less than 4 bytes, one lane at a time"
                                                    : "vectorised: {0} {1}: a stride of {4} bytes";
      return add(stmt, fmt::format(fmt::runtime(form), loads ? "load from" : "store to", name_of(deref(stmt.args[0])),
                                   stmt.target->type->count, loads ? "gather" : "scatter", stride));
    }
    if (is_combined_atomic(stmt, shapes_))
      return add(stmt, fmt::format("vectorised: {}: combined into one for the gang", stmt.name));
    if (is_sub_group_call(stmt)) return add(stmt, fmt::format("vectorised: {}", stmt.name));
    if (!is_barrier(stmt) && stmt.name != "mem_fence")
      add(stmt, fmt::format("serial code: {} runs for one lane at a time", stmt.name));
  }

  void walk(const Block& block) {
    for (const Stmt& stmt : block) {
      if (stmt.name == kGeneral) {
        general_.push_back(&stmt);
        continue;
      }
      if (stmt.target || stmt.kind == StmtKind::Loop) located_.insert(stmt.location);
      if (stmt.name == kOneLaneAtATime) {
        const bool retries = classify_exit(stmt) == LoopExit::Retries;
        add(stmt, std::string("serial code: each lane runs this loop by itself: ") +
                      (retries ? "it retries a write" : "it walks memory of its own, which would take gathers"));
        continue;
      }
      if (stmt.kind == StmtKind::Call) explain_call(stmt);
      if (is_lanes_call(stmt, shapes_))
        add(stmt, fmt::format("vectorised: {}: one call for the gang", stmt.value->name));
      if (stmt.kind == StmtKind::Loop) {
        add(stmt, shapes_.of_loop(stmt).differs_in_gang() ? "vectorised: loop: runs under a mask until no lane is left"
                                                          : "uniform: loop: all lanes make the same trips");
      }
      if (stmt.kind == StmtKind::If && stmt.name != kExists && shapes_.of(stmt.value).differs_in_gang())
        add(stmt, "vectorised: branch: runs under a mask");
      if (stmt.kind == StmtKind::If) located_.insert(stmt.location);
      for_each_access(stmt, shapes_,
                      [&](const ExprPtr& place, bool is_store) { explain_access(stmt, place, is_store); });
      walk(stmt.body);
      walk(stmt.other);
    }
  }

  const Shapes& shapes_;
  Origins origins_;
  std::set<Location> located_;
  std::vector<const Stmt*> general_;
};

}  // namespace

std::vector<Note> explain(const Function& kernel, const Shapes& shapes) { return Explainer(kernel, shapes).notes; }

std::string describe(const Gang& gang) {
  const std::string rows =
      gang.rows > 1 ? fmt::format(" in {} rows along dimension {}", gang.rows, gang.row_dimension) : "";
  return fmt::format("SIMD, {} lanes along dimension {}{}", gang.lanes, gang.lane_dimension, rows);
}

}  // namespace kernport::openmp
