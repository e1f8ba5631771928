#include "rewriters/openmp/simd/runs.h"

#include <algorithm>
#include <bit>
#include <map>
#include <span>

#include "kernport/lanes.h"
#include "rewriters/openmp/simd/accesses.h"
#include "translator/analysis/access.h"
#include "translator/analysis/origins.h"
#include "translator/passes/simplify.h"

namespace kernport::openmp {

using namespace ir;

namespace {

constexpr int64_t kWordBytes = 8;
constexpr int64_t kLargestShift = 1024;
/// An integer at any address.
TypePtr unaligned_word(size_t bytes) {
  static const auto kTypes = [] {
    std::map<size_t, TypePtr> types;
    for (const size_t size : {2, 4, 8}) {
      Type* record = new_record_type("Word" + std::to_string(size * 8));
      record->size = size;
      record->fields = {{"bits", uint_type(size * 8), 0}};
      types[size] = record;
    }
    return types;
  }();
  return kTypes.at(bytes);
}

/// Accesses of one size at constant distances from each other, which may all happen at one point.
struct Cluster {
  struct Member {
    size_t statement;
    ExprPtr place;
    int64_t offset;
  };

  Access base;
  bool is_store = false;
  bool is_open = true;
  std::vector<Member> members;
  bool has_passed_other_buffer = false;
  bool relies_on_disjoint = false;

  int64_t size() const { return static_cast<int64_t>(members[0].place->type->size); }
};

class Merger {
 public:
  Merger(Module& module, const Function& kernel, const Gang& gang, bool disjoint, bool makes_words)
      : module_(module),
        shapes_(kernel, gang),
        assumed_(kernel, shapes_.registers(), disjoint),
        proven_(kernel, shapes_.registers(), false),
        makes_words_(makes_words) {}

  void run(Block& block, bool is_masked) {
    std::vector<Cluster> clusters;
    for (size_t i = 0; i < block.size(); ++i) {
      Stmt& stmt = block[i];
      if (stmt.kind == StmtKind::Assign || stmt.kind == StmtKind::Declare) {
        note(stmt, i, clusters);
        continue;
      }
      for (Cluster& cluster : clusters) cluster.is_open = false;
      if (stmt.name == kOneLaneAtATime) continue;
      const bool divides = stmt.kind == StmtKind::Loop
                               ? shapes_.of_loop(stmt).differs_in_gang()
                               : stmt.kind == StmtKind::If && shapes_.of(stmt.value).differs_in_gang();
      run(stmt.body, is_masked || divides);
      run(stmt.other, is_masked || divides);
    }
    Edits edits(block.size());
    for (const Cluster& cluster : clusters) merge(cluster, is_masked, edits);
    apply(edits, block);
  }

  bool relies_on_disjoint = false;

 private:
  struct Edit {
    Block before;
    std::vector<std::pair<ExprPtr, ExprPtr>> loads;  // each place, and the value that stands for it
    ExprPtr target;
    Block after;
  };
  using Edits = std::vector<Edit>;

  /// `index` without a constant addend, which goes to `shift`. Two valid indices that differ so are that far apart.
  ExprPtr without_shift(const ExprPtr& index, int64_t& shift) const {
    if (!shapes_.gang().narrow || index->type->bits() < 32) return index;
    const ExprPtr value = shapes_.registers().fixed_value(index->variable);
    if (value && shapes_.registers().is_stable(value) && node_count(value) < 30) return without_shift(value, shift);
    if (index->op == Op::Cast && index->args[0]->type->is_int() && index->args[0]->type->bits() >= 32)
      return without_shift(index->args[0], shift);
    for (size_t side = index->op == Op::Add ? 0 : 1; side < 2 && (index->op == Op::Add || index->op == Op::Subtract);
         ++side) {
      const auto addend = int_value(index->args[side]);
      if (!addend || *addend > kLargestShift || *addend < -kLargestShift) continue;
      shift += index->op == Op::Add ? *addend : -*addend;
      return without_shift(index->args[1 - side], shift);
    }
    return index;
  }

  bool is_candidate(const ExprPtr& place) const {
    const Qualifiers memory = place_qualifiers(*place);
    if (memory.space == AddressSpace::Private || memory.is_volatile ||
        !(place->type->is_int() || place->type->is_float()))
      return false;
    if (makes_words_ && place->type->size == kWordBytes) return false;
    const Shape address = shapes_.of_address(place);
    return address.differs_by_lane() && std::abs(address.stride) != static_cast<int64_t>(place->type->size) &&
           !shapes_.registers().reads_memory(address_of(place));
  }

  bool conflicts(Cluster& cluster, const ExprPtr& place) {
    if (shapes_.registers().of(place) != nullptr) return false;
    const ExprPtr& own = cluster.members[0].place;
    if (assumed_.may_overlap(own, place)) return true;
    cluster.has_passed_other_buffer |= proven_.may_overlap(own, place);
    return false;
  }

  void note_access(const ExprPtr& place, bool is_store, bool may_join, size_t statement,
                   std::vector<Cluster>& clusters) {
    may_join = may_join && is_candidate(place);
    Access access = may_join ? decompose(place) : Access{};
    for (Access::Term& term : access.terms) {
      int64_t shift = 0;
      term.index = without_shift(term.index, shift);
      access.offset += shift * static_cast<int64_t>(term.scale);
    }
    bool has_joined = false;
    for (Cluster& cluster : clusters) {
      if (!cluster.is_open) continue;
      const bool is_neighbour = may_join && have_same_base(cluster.base, access) &&
                                cluster.size() == static_cast<int64_t>(place->type->size) &&
                                (access.offset - cluster.base.offset) % cluster.size() == 0;
      const bool repeats =
          is_neighbour && std::ranges::count(cluster.members, access.offset, &Cluster::Member::offset) != 0;
      if (is_neighbour && cluster.is_store == is_store && !(is_store && repeats)) {
        cluster.members.push_back({statement, place, access.offset});
        cluster.relies_on_disjoint |= cluster.has_passed_other_buffer;
        has_joined = true;
      } else if (is_neighbour && cluster.is_store && !repeats) {
        continue;  // a load of what the waiting stores do not touch
      } else if ((is_store || cluster.is_store) && conflicts(cluster, place)) {
        cluster.is_open = false;
      }
    }
    if (may_join && !has_joined) clusters.push_back({access, is_store, true, {{statement, place, access.offset}}});
  }

  void note(const Stmt& stmt, size_t position, std::vector<Cluster>& clusters) {
    std::unordered_set<const Expr*> guarded;
    visit_exprs(stmt, [&](const ExprPtr& expr) {
      for (size_t i = 1; guards_operands(*expr) && i < expr->args.size(); ++i)
        visit(expr->args[i], [&](const ExprPtr& e) { guarded.insert(e.get()); });
    });
    for_each_access(stmt, shapes_, [&](const ExprPtr& place, bool is_store) {
      note_access(place, is_store, !guarded.contains(place.get()), position, clusters);
    });
    for (Cluster& cluster : clusters) {
      const auto moves = [&](const Cluster::Member& member) { return mentions(member.place, stmt.target->variable); };
      if (cluster.is_open && stmt.target->op == Op::Variable && std::ranges::any_of(cluster.members, moves))
        cluster.is_open = false;
    }
  }

  /// The address that is at `offset` in the terms of `member`'s cluster.
  static ExprPtr address_at(const Cluster::Member& member, int64_t offset, TypePtr type) {
    const Qualifiers memory = place_qualifiers(*member.place);
    const int64_t distance = (offset - member.offset) / static_cast<int64_t>(member.place->type->size);
    return cast(pointer_type(type, memory),
                address_of(index(address_of(member.place), constant(int_type(), distance))));
  }

  /// The bytes around a load that belong to the same vector or record, and so may be read too.
  static std::pair<int64_t, int64_t> readable_around(const Cluster::Member& member) {
    const Expr& place = *member.place;
    const bool is_part = place.op == Op::Member || place.op == Op::Swizzle;
    const TypePtr whole = is_part ? place.args[0]->type : place.type;
    const int64_t start = member.offset - (is_part ? static_cast<int64_t>(whole->part_offset(place.indices[0])) : 0);
    return {start, start + static_cast<int64_t>(whole->size)};
  }

  /// The members from `first` on that one access can serve, and the bytes that it spans.
  std::pair<size_t, int64_t> longest_span(const Cluster& cluster, const std::vector<Cluster::Member>& sorted,
                                          size_t first) const {
    const int64_t size = cluster.size();
    const int64_t limit = !makes_words_ ? kRunBytes : size == 4 ? kWordBytes : 4;
    std::pair<size_t, int64_t> best{1, size};
    for (size_t i = first; i < sorted.size(); ++i) {
      const int64_t gap = i == first ? 0 : sorted[i].offset - sorted[i - 1].offset - size;
      int64_t bytes = sorted[i].offset + size - sorted[first].offset;
      if (bytes > limit || gap > (cluster.is_store ? 0 : 2 * size)) break;
      const auto rounded = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(bytes)));
      if (!cluster.is_store && sorted[first].offset + rounded <= readable_around(sorted[i]).second) bytes = rounded;
      if (!makes_words_ || bytes == rounded) best = {i - first + 1, bytes};
    }
    return best;
  }

  void merge(const Cluster& cluster, bool is_masked, Edits& edits) {
    std::vector<Cluster::Member> sorted = cluster.members;
    std::ranges::sort(sorted, {}, &Cluster::Member::offset);
    const int64_t size = cluster.size();
    const int64_t extent = sorted.back().offset + size - sorted.front().offset;
    if (makes_words_ && size == 4 && extent != kWordBytes) return;  // better as a run
    for (size_t first = 0; first < sorted.size();) {
      const auto [count, bytes] = longest_span(cluster, sorted, first);
      const std::span<const Cluster::Member> span(&sorted[first], count);
      first += count;
      const int64_t stride = shapes_.of_address(span[0].place).stride;
      const bool is_short_stride = !is_masked && stride > 0 && stride <= kMostInterleaved * size && stride % size == 0;
      const bool is_dense = stride == bytes && static_cast<int64_t>(count) * size >= bytes;
      if (is_short_stride && is_dense && size >= 4) continue;
      if (makes_words_ ? bytes == size : size >= 4 && shapes_.gang().lanes % (kRunBytes / size) != 0) continue;
      if (!makes_words_ && (is_short_stride || size < 4)) {
        for (size_t i = 0; i < count; ++i) merge_span(span.subspan(i, 1), size, cluster.is_store, edits);
        continue;
      }
      if (bytes == size) continue;
      relies_on_disjoint |= cluster.relies_on_disjoint;
      merge_span(span, bytes, cluster.is_store, edits);
    }
  }

  void merge_span(std::span<const Cluster::Member> span, int64_t bytes, bool is_store, Edits& edits) {
    const auto [earliest, latest] = std::ranges::minmax(span, {}, &Cluster::Member::statement);
    const auto size = static_cast<int64_t>(earliest.place->type->size);
    const TypePtr piece = uint_type(size * 8);
    const Variable* origin = assumed_.of_place(earliest.place);
    const std::string name = (origin != nullptr ? origin->name : "memory") + (makes_words_ ? "_word" : "_tile");
    Builder start(module_, edits[earliest.statement].before);
    const ExprPtr address = address_at(earliest, span[0].offset, makes_words_ ? unaligned_word(bytes) : piece);
    const ExprPtr word = makes_words_ ? member(deref(address), 0) : nullptr;
    const auto position = [&](const Cluster::Member& of) {
      return constant(int_type(), (of.offset - span[0].offset) / size);
    };
    if (!is_store) {
      const ExprPtr whole =
          word ? start.temporary(name, word->type, word) : start.temporary(name, array_type(piece, bytes / size));
      if (!word) start.add(call_builtin(kLoadRun, {address}, whole));
      for (const Cluster::Member& load : span) {
        const ExprPtr value = word ? part_of_word(whole, load.place->type, position(load))
                                   : bitcast(load.place->type, index(whole, position(load)));
        edits[load.statement].loads.emplace_back(load.place, value);
      }
      return;
    }
    const ExprPtr tile = word ? nullptr : start.temporary(name, array_type(piece, bytes / size));
    ExprPtr joined = word ? zero(word->type) : nullptr;
    Block& end = edits[latest.statement].after;
    for (const Cluster::Member& store : span) {
      edits[store.statement].target = ref(module_.new_variable("stored", store.place->type));
      const ExprPtr bits = bitcast(piece, edits[store.statement].target);
      if (tile) end.push_back(assign(index(tile, position(store)), bits));
      if (word)
        joined = binary(
            Op::BitOr, joined,
            binary(Op::ShiftLeft, cast(word->type, bits), constant(word->type, position(store)->bits * size * 8)));
    }
    end.push_back(word ? assign(word, joined) : call_builtin(kStoreRun, {address}, tile));
  }

  static void apply(Edits& edits, Block& block) {
    Block result;
    for (size_t i = 0; i < block.size(); ++i) {
      Stmt& stmt = block[i];
      Edit& edit = edits[i];
      const auto replace_loads = [&](const ExprPtr& operand) {
        return rewrite(operand, [&](const ExprPtr& expr) {
          const auto found = std::ranges::find(edit.loads, expr, &std::pair<ExprPtr, ExprPtr>::first);
          return found != edit.loads.end() ? found->second : expr;
        });
      };
      if (!edit.loads.empty()) {
        stmt.value = replace_loads(stmt.value);
        stmt.target = map_address(stmt.target, replace_loads);
      }
      if (edit.target) {
        stmt.kind = StmtKind::Declare;
        stmt.target = edit.target;
      }
      locate(edit.before, stmt.location);
      locate(edit.after, stmt.location);
      append(result, std::move(edit.before));
      result.push_back(std::move(stmt));
      append(result, std::move(edit.after));
    }
    block = std::move(result);
  }

  Module& module_;
  Shapes shapes_;
  Origins assumed_;
  Origins proven_;
  bool makes_words_;
};

}  // namespace

ExprPtr part_of_word(const ExprPtr& word, TypePtr type, const ExprPtr& position) {
  const ExprPtr distance = cast(word->type, binary(Op::Multiply, position, constant(position->type, type->bits())));
  return bitcast(type, cast(uint_type(type->bits()), binary(Op::ShiftRight, word, distance)));
}

bool merge_neighbours(Module& module, Function& kernel, const Gang& gang, bool disjoint) {
  bool relies_on_disjoint = false;
  // Bytes become words, pairs of words longer ones, and then longer rows of either become runs.
  for (const bool makes_words : {true, true, false}) {
    Merger merger(module, kernel, gang, disjoint, makes_words);
    merger.run(kernel.body, false);
    relies_on_disjoint |= merger.relies_on_disjoint;
    simplify(kernel.body);
  }
  return relies_on_disjoint;
}

}  // namespace kernport::openmp
