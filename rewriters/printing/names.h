#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace kernport::printing {

/// Gives things names that are close to their own, and differ from every name in scope.
class Names {
 public:
  using ReservedTest = bool (*)(const std::string&);

  explicit Names(ReservedTest is_reserved) : is_reserved_(is_reserved) {}

  /// Names `thing` until the scope ends.
  const std::string& add(const void* thing, std::string_view wish);
  /// Takes a name for nothing in particular.
  std::string take(std::string_view wish);
  const std::string& of(const void* thing) const { return names_.at(thing); }
  ReservedTest reserved_test() const { return is_reserved_; }
  bool has(const void* thing) const { return names_.contains(thing); }

  class Scope {
   public:
    explicit Scope(Names& names) : names_(names), start_(names.taken_.size()) {}
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    Names& names_;
    size_t start_;
  };

 private:
  struct Taken {
    std::string name;
    std::string stem;
    int suffix;
  };

  ReservedTest is_reserved_;
  std::unordered_map<const void*, std::string> names_;
  std::unordered_set<std::string> in_scope_;
  std::unordered_map<std::string, int> last_suffix_;
  std::vector<Taken> taken_;
};

/// The words of `text`, which has spaces between them.
std::unordered_set<std::string> word_set(const std::string& text);

/// `text` with all that cannot be in an identifier replaced.
std::string to_identifier(std::string_view text);

}  // namespace kernport::printing
