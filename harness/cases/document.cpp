#include "harness/cases/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

namespace kernport::harness {
namespace {

/// Builds nodes from the parser's events. The parser gives no places, so they come from how far it has read.
class Builder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  Builder(std::string_view text, std::string_view file_name)
      : text_(text), stream_(std::string(text)), location_{intern(file_name), 1, 1} {}

  Node build() {
    open_.emplace_back();
    nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, true, /*ignore_comments=*/true);
    return std::move(open_.front().children.front());
  }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add({.kind = Node::Kind::Boolean, .number = value ? 1.0L : 0.0L}); }
  bool number_integer(number_integer_t value) override { return add_number(value); }
  bool number_unsigned(number_unsigned_t value) override { return add_number(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add_number(value); }
  bool string(string_t& value) override { return add({.kind = Node::Kind::String, .string = value}); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open(Node::Kind::Object); }
  bool start_array(size_t /*size*/) override { return open(Node::Kind::List); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    key_ = name;
    key_location_ = next_token();
    if (open_.back().find(name) != nullptr) throw SourceError(key_location_, fmt::format("'{}' is given twice", name));
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/, const nlohmann::json::exception& error) override {
    advance_to(std::clamp<size_t>(position, 1, text_.size() + 1) - 1);
    const std::string_view message = error.what();
    const size_t reason = message.find("syntax error");
    throw SourceError(location_, std::string(message.substr(reason == std::string::npos ? 0 : reason)));
  }

 private:
  static constexpr size_t kMaxDepth = 100;

  void advance_to(size_t offset) {
    for (; offset_ < offset; ++offset_) {
      const bool ends_line = text_[offset_] == '\n';
      location_.line += ends_line ? 1 : 0;
      location_.column = ends_line ? 1 : location_.column + 1;
    }
  }

  /// Where the token that the parser has just read starts. It finds a number's end by reading past it.
  Location next_token(size_t lookahead = 0) {
    size_t start = text_.find_first_not_of(" \t\r\n,:", token_end_);
    while (start < text_.size() && text_[start] == '/') {
      const size_t end = text_[start + 1] == '/' ? text_.find('\n', start) : text_.find("*/", start + 2) + 2;
      start = text_.find_first_not_of(" \t\r\n,:", end);
    }
    advance_to(std::min(start, text_.size()));
    token_end_ = text_.size() - stream_.rdbuf()->in_avail() - lookahead;
    return location_;
  }

  Node placed(Node node) {
    node.location = next_token(node.kind == Node::Kind::Number ? 1 : 0);
    if (open_.back().kind == Node::Kind::Object) {
      node.key = key_;
      node.location = key_location_;
    }
    return node;
  }

  bool add(Node node) {
    open_.back().children.push_back(placed(std::move(node)));
    return true;
  }

  bool add_number(long double value) { return add({.kind = Node::Kind::Number, .number = value}); }

  bool open(Node::Kind kind) {
    open_.push_back(placed({.kind = kind}));
    if (open_.size() > kMaxDepth) open_.back().fail("lists and objects are nested too deeply");
    return true;
  }

  bool close() {
    next_token();
    Node node = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(node));
    return true;
  }

  std::string_view text_;
  std::istringstream stream_;
  std::vector<Node> open_;
  std::string key_;
  Location key_location_;
  Location location_;  // of offset_
  size_t offset_ = 0;
  size_t token_end_ = 0;
};

void require(const Node& node, Node::Kind kind, const char* description) {
  if (node.kind == kind) return;
  node.fail(node.key.empty() ? fmt::format("expected {}", description)
                             : fmt::format("'{}' must be {}", node.key, description));
}

}  // namespace

void Node::fail(const std::string& reason) const { throw SourceError(location, reason); }

const std::string& Node::text() const {
  require(*this, Kind::String, "a string");
  return string;
}
const std::vector<Node>& Node::list() const {
  require(*this, Kind::List, "a list");
  return children;
}
const std::vector<Node>& Node::members() const {
  require(*this, Kind::Object, "an object");
  return children;
}

const Node* Node::find(std::string_view name) const {
  const auto member = std::ranges::find(members(), name, &Node::key);
  return member == children.end() ? nullptr : &*member;
}

const Node& Node::at(std::string_view name) const {
  const Node* member = find(name);
  if (member == nullptr) fail(fmt::format("'{}' is missing", name));
  return *member;
}

const std::vector<Node>& Node::members_of(std::string_view name) const {
  static const std::vector<Node> none;
  const Node* object = find(name);
  return object == nullptr ? none : object->members();
}

std::vector<std::string> Node::texts_of(std::string_view name) const {
  std::vector<std::string> texts;
  if (const Node* node = find(name)) {
    for (const Node& item : node->list()) texts.push_back(item.text());
  }
  return texts;
}

void Node::allow_only(std::initializer_list<std::string_view> names) const {
  for (const Node& member : members()) {
    if (std::ranges::find(names, member.key) != names.end()) continue;
    member.fail(fmt::format("unknown key '{}'; the keys here are {}", member.key, fmt::join(names, ", ")));
  }
}

Node parse_document(std::string_view text, std::string_view file_name) { return Builder(text, file_name).build(); }

}  // namespace kernport::harness
