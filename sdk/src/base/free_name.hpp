// Telling apart two things that want one name.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace archec {

struct Numbering {
  std::string_view mark = "_";             ///< Before the number.
  std::string_view ending;                 ///< After it, or after the stem if that needs none.
  std::size_t longest = std::string::npos; ///< In bytes. The stem gives way.
};

/// `stem`, or else the first of `stem_2`, `stem_3`, ... that is not taken.
template <class Test>
std::string free_name(std::string_view stem, const Test& is_taken, const Numbering& how = {}) {
  for (std::size_t number = 1;; ++number) {
    std::string tail = number == 1 ? "" : std::string(how.mark) + std::to_string(number);
    tail += how.ending;
    std::string name = std::string(stem.substr(0, how.longest - tail.size())) + tail;
    if (!is_taken(name)) return name;
  }
}

/// Gives out each name once, numbered as by `free_name`. It stays quick if thousands want the same.
class FreeNames {
public:
  FreeNames() = default;
  FreeNames(std::initializer_list<std::string> reserved) : taken_(reserved) {}

  /// `mark` stands before the number.
  explicit FreeNames(std::string_view mark) : mark_(mark) {}

  bool is_taken(const std::string& name) const { return taken_.contains(name); }

  std::string unique(const std::string& wanted) {
    std::string name = wanted;
    while (!taken_.insert(name).second) name = wanted + mark_ + std::to_string(++repeats_[wanted] + 1);
    return name;
  }

private:
  std::string mark_ = "_";
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, std::size_t> repeats_;
};

} // namespace archec
