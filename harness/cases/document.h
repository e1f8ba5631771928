// A JSON file whose values know their place, so that a mistake can be pointed at.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "translator/ir/diagnostics.h"

namespace kernport::harness {

struct Node {
  enum class Kind { Null, Boolean, Number, String, List, Object };

  Kind kind = Kind::Null;
  Location location;  // of the key, for an object's member
  std::string key;
  std::string string;
  long double number = 0;  // holds every 64-bit integer
  std::vector<Node> children;

  [[noreturn]] void fail(const std::string& reason) const;

  // These fail if the value is of another kind.
  const std::string& text() const;
  const std::vector<Node>& list() const;
  const std::vector<Node>& members() const;
  const Node* find(std::string_view name) const;
  const Node& at(std::string_view name) const;

  /// The members of the object `name`, or none if it is absent.
  const std::vector<Node>& members_of(std::string_view name) const;
  /// The strings in the list `name`, or none if it is absent.
  std::vector<std::string> texts_of(std::string_view name) const;
  /// Fails at any other key.
  void allow_only(std::initializer_list<std::string_view> names) const;
};

/// Comments are allowed, and repeated keys are not.
Node parse_document(std::string_view text, std::string_view file_name);

}  // namespace kernport::harness
