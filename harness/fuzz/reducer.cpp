#include "harness/fuzz/reducer.h"

#include <utility>

namespace kernport::harness::fuzz {
namespace {

using Role = Statement::Role;

/// One past the mark that closes the value that starts at `start`.
size_t end_of_value(const std::string& text, size_t start) {
  int depth = 0;
  do {
    depth += static_cast<int>(text[start] == kValueStart) - static_cast<int>(text[start] == kValueEnd);
    ++start;
  } while (depth > 0);
  return start;
}

class Reducer {
 public:
  Reducer(Kernel kernel, const std::function<bool(const Kernel&)>& still_fails, int attempts)
      : kernel_(std::move(kernel)), source_(print(kernel_)), still_fails_(still_fails), attempts_(attempts) {}

  Kernel run() {
    for (std::string before; before != source_;) {
      before = source_;
      prune(kernel_.code);
      simplify(kernel_.code);
    }
    return kernel_;
  }

 private:
  /// Sets a part of the kernel, and puts it back unless the kernel still fails.
  template <class Part>
  bool try_change(Part& part, Part changed) {
    if (attempts_ <= 0) return false;
    std::swap(part, changed);
    const std::string source = print(kernel_);
    const bool is_unseen = source == source_;  // as in a helper that is no longer called
    attempts_ -= is_unseen ? 0 : 1;
    if (is_unseen || still_fails_(kernel_)) {
      source_ = source;
      return true;
    }
    std::swap(part, changed);
    return false;
  }

  /// Removes what it can of [first, last): all at once, or else by halves, from the back.
  void remove(Block& block, size_t first, size_t last) {
    Block rest;
    for (size_t i = 0; i < block.size(); ++i) {
      const bool is_removable = block[i].role == Role::Removable || block[i].role == Role::Unwrappable;
      if (i < first || i >= last || !is_removable) rest.push_back(block[i]);
    }
    if (rest.size() == block.size()) return;
    const bool is_single = rest.size() + 1 == block.size();
    if (try_change(block, std::move(rest)) || is_single) return;
    remove(block, (first + last) / 2, last);
    remove(block, first, (first + last) / 2);
  }

  void prune(Block& block) {
    remove(block, 0, block.size());
    for (size_t i = block.size(); i-- > 0;) {
      if (block[i].role == Role::Unwrappable) try_change(block[i], {.body = block[i].body});
      prune(block[i].body);
    }
  }

  void simplify(std::string& text) {
    for (size_t at = text.find(kValueStart); at != std::string::npos; at = text.find(kValueStart, at + 1)) {
      const size_t length = end_of_value(text, at) - at;
      const bool is_short = length <= sizeof "35u" + 1;
      if (!is_short) try_change(text, std::string(text).replace(at, length, "1u"));
    }
  }

  void simplify(Block& block) {
    for (Statement& statement : block) {
      simplify(statement.open);
      simplify(statement.body);
    }
  }

  Kernel kernel_;
  std::string source_;
  const std::function<bool(const Kernel&)>& still_fails_;
  int attempts_;
};

}  // namespace

Kernel reduce(Kernel kernel, const std::function<bool(const Kernel&)>& still_fails, int attempts) {
  return Reducer(std::move(kernel), still_fails, attempts).run();
}

}  // namespace kernport::harness::fuzz
