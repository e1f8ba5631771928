#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "translator/ir/type.h"

namespace kernport::opencl {

/// Finds the address spaces that pointers can point to. A node stands for a value or for storage: a pointer, a record
/// with a node for each field, or an array whose elements are all that node.
///
/// Spaces flow one way, so `p = c ? shared : global` leaves `shared` and `global` as they are. What pointers point to
/// is merged, as its type must be the same through each of them.
class SpaceGraph {
 public:
  using Node = size_t;

  Node add();
  /// A pointer into `space`.
  Node add(ir::AddressSpace space);
  Node pointee(Node pointer);
  Node field(Node record, ir::TypePtr type, size_t position);

  /// A value of `type` is copied.
  void copy(Node from, Node to, ir::TypePtr type);
  /// `to` can point to the spaces that `from` can.
  void flow(Node from, Node to) { edges_.emplace_back(from, to); }
  void merge(Node a, Node b);
  void mark_pointer(Node node) { at(node).is_pointer = true; }
  /// Every pointer that can be reached from `node` may come from the host.
  void mark_from_host(Node node) { from_host_.push_back(node); }
  /// `pointer` is made from an integer. Unless that came from a pointer, it is global.
  void mark_from_integer(Node pointer) { from_integers_.push_back(pointer); }
  void solve();

  /// Generic if there are several. Nothing if one of several is Constant, which no pointer can hold with another.
  std::optional<ir::AddressSpace> space(Node pointer);
  /// `type` with the spaces of the pointers in it filled in, at every depth.
  ir::TypePtr resolve(Node node, ir::TypePtr type);

 private:
  struct Facts {
    Node parent;
    unsigned spaces = 0;  // a bit for each AddressSpace
    bool is_pointer = false;
    std::map<size_t, Node> parts;  // by offset, and the pointee
  };

  Node find(Node node);
  Facts& at(Node node) { return nodes_[find(node)]; }
  Node part(Node node, size_t key);
  void spread();
  bool is_recursive(ir::TypePtr record);
  ir::TypePtr resolve_record(Node node, ir::TypePtr record);

  std::deque<Facts> nodes_;
  std::vector<std::pair<Node, Node>> edges_;
  std::vector<Node> from_host_;
  std::vector<Node> from_integers_;
  std::map<ir::TypePtr, bool> recursive_;
  std::map<ir::TypePtr, Node> recursive_nodes_;  // all records of a type that can point to itself share one
  std::map<std::pair<ir::TypePtr, std::vector<ir::TypePtr>>, ir::TypePtr> records_;
};

bool holds_pointers(ir::TypePtr type);
/// Whether `type` is or holds a pointer, or an integer that is wide enough for one.
bool may_hold_addresses(ir::TypePtr type);

}  // namespace kernport::opencl
