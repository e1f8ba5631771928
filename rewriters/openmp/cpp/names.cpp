#include "rewriters/openmp/cpp/names.h"

#include <cctype>
#include <iterator>
#include <sstream>

namespace kernport::openmp {
namespace {

bool is_reserved(const std::string& name) {
  static const std::unordered_set<std::string> kReserved = [] {
    std::istringstream words(
        // C++ keywords
        "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
        "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
        "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline "
        "int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
        "register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch "
        "template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void "
        "volatile wchar_t while xor xor_eq "
        // macros of compilers, and of the C headers that users include before a generated one
        "linux unix i386 errno stdin stdout stderr assert NULL EOF I NDEBUG "
        // what generated code itself names
        "kp kernport i8 u8 i16 u16 i32 u32 i64 u64 f16 f32 f64 item launch scratch grid plan run group work_item "
        "first_task end_task range job arguments buffers");
    return std::unordered_set<std::string>(std::istream_iterator<std::string>(words), {});
  }();
  return kReserved.contains(name);
}

}  // namespace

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
    if (suffix == 1 && is_reserved(name)) name += "_";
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

}  // namespace kernport::openmp
