#pragma once

#include <unordered_map>
#include <unordered_set>

#include "rewriters/openmp/simd/gang.h"
#include "translator/analysis/liveness.h"

namespace kernport::openmp {

enum class Lanes {
  Uniform,
  Linear,  // the first lane's value plus `stride` for each lane, in wrapping arithmetic
  Varying,
};

/// How a value differs between the work-items of a group that are running.
struct Shape {
  Lanes lanes = Lanes::Uniform;
  int64_t stride = 0;    // in bytes for a pointer
  bool is_exact = true;  // the lanes of a Linear value do not wrap
  bool per_row = false;
  bool per_gang = false;

  bool operator==(const Shape&) const = default;
  bool differs_by_lane() const { return lanes != Lanes::Uniform; }
  bool differs_in_gang() const { return differs_by_lane() || per_row; }
  bool differs_in_group() const { return differs_in_gang() || per_gang; }
  /// Whether a variable of this shape has room for any value of the shape `other`.
  bool covers(const Shape& other) const {
    return (lanes == Lanes::Varying || !other.differs_by_lane()) && (per_row || !other.per_row);
  }
};

/// The shape of an arbitrary function of both.
Shape mix(const Shape& a, const Shape& b);

/// The shapes in a kernel whose calls are inlined and whose only jump is Break.
/// A variable that is assigned while some work-items wait elsewhere is varying only if they can still read it.
class Shapes {
 public:
  Shapes(const ir::Function& kernel, const Gang& gang);

  const Gang& gang() const { return gang_; }
  const Registers& registers() const { return registers_; }
  Shape of(const ir::Variable* variable) const;
  Shape of(const ir::ExprPtr& expr) const { return measure(expr).shape; }
  Shape of_address(const ir::ExprPtr& place) const;
  /// The shape of `index` in a valid access, which cannot have wrapped.
  Shape of_index(const ir::ExprPtr& index) const;
  /// Across what `stmt`, and all within it, must be repeated.
  Shape of_work(const ir::Stmt& stmt) const;
  /// The shape of a value that may differ in every way.
  Shape full() const {
    return {.lanes = Lanes::Varying, .per_row = gang_.rows > 1, .per_gang = !gang_.is_whole_group()};
  }
  void define(const ir::Variable* variable, const Shape& shape) { variables_[variable] = {shape}; }

  // These need the statements at the addresses that they had when they were analysed.
  /// How the number of trips differs.
  Shape of_loop(const ir::Stmt& loop) const { return loops_.at(&loop); }
  /// Whether `stmt` assigns a variable whose old value work-items that wait elsewhere in the gang still need.
  bool must_preserve(const ir::Stmt& stmt) const { return preserving_.contains(&stmt); }

 private:
  struct Measure {
    Shape shape;
    long double low = 1;  // bounds on an integer, if low <= high
    long double high = 0;
  };
  /// An If branch or a Loop around the statement that is being analysed.
  struct Frame {
    const ir::Stmt* construct;
    bool is_first_branch;
    Shape shape;
  };

  Measure measure(const ir::ExprPtr& expr) const;
  Measure measure_operation(const ir::ExprPtr& expr) const;
  Measure measure_builtin(const ir::ExprPtr& expr) const;
  Measure measure_cast(const ir::ExprPtr& expr) const;
  Measure measure_arithmetic(const ir::ExprPtr& expr) const;
  Shape of_operands(const ir::ExprPtr& expr) const;
  Shape of_read(const ir::ExprPtr& place) const;
  Shape of_indices(const ir::ExprPtr& place) const;
  Shape linear(Shape shape, long double stride) const;

  void walk(const ir::Block& block, const Liveness& liveness);
  void walk_loop(const ir::Stmt& loop, const Liveness& liveness);
  void note_break();
  void note_write(const ir::Stmt& stmt, const Liveness& liveness);
  bool is_awaited(const ir::Variable* variable, size_t frame, const Liveness& liveness) const;
  void raise(const ir::Variable* variable, Measure value);

  Gang gang_;
  Registers registers_;
  std::unordered_map<const ir::Variable*, Measure> variables_;
  std::unordered_map<const ir::Stmt*, Shape> loops_;
  std::unordered_set<const ir::Stmt*> preserving_;
  std::unordered_set<const ir::Variable*> group_wide_;
  std::unordered_map<const ir::Variable*, size_t> declared_depth_;
  std::vector<Frame> frames_;
  bool has_changed_ = false;
};

/// The dimension that a work-item query asks about.
unsigned dimension_of(const ir::Expr& query);
/// Whether `cast` makes an integer longer.
bool is_widening(const ir::Expr& cast);
/// The operand of `index`, if that only widens it, scales it by a constant or adds a small constant to it.
std::optional<size_t> scaled_operand(const ir::Expr& index);

}  // namespace kernport::openmp
