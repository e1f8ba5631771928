#include "rewriters/printing/names.h"

#include <cctype>
#include <iterator>
#include <sstream>

namespace kernport::printing {

std::unordered_set<std::string> word_set(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

std::string to_identifier(std::string_view text) {
  std::string name;
  for (const char c : text) name += std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : '_';
  // Names that start with two underscores, or one and a capital, may be the compiler's.
  const bool is_usable = !name.empty() && std::isdigit(name[0]) == 0 && !name.starts_with("__") &&
                         !(name[0] == '_' && std::isupper(name[1]) != 0) && !name.starts_with("KERNPORT_");
  return is_usable ? name : "v" + name;
}

std::string Names::take(std::string_view wish) {
  const std::string stem = to_identifier(wish);
  int& suffix = last_suffix_[stem];
  const int before = suffix;
  std::string name;
  do {
    ++suffix;
    name = suffix == 1 ? stem : stem + "_" + std::to_string(suffix);
    if (suffix == 1 && is_reserved_(name)) name += "_";
  } while (!in_scope_.insert(name).second);
  taken_.push_back({name, stem, before});
  return name;
}

const std::string& Names::add(const void* thing, std::string_view wish) { return names_[thing] = take(wish); }

Names::Scope::~Scope() {
  for (; names_.taken_.size() > start_; names_.taken_.pop_back()) {
    const Taken& last = names_.taken_.back();
    names_.in_scope_.erase(last.name);
    names_.last_suffix_[last.stem] = last.suffix;
  }
}

}  // namespace kernport::printing
