// How a model uses its words. Tokens alone do not tell the id `A-1` from a difference, the sign in `offset -40` from a
// minus, or a call from a keyword before a bracket. The parser knows, and the writer spaces each in its own way, so the
// formatter looks them up in what the writer makes of the same file.
#pragma once

#include "arche/format/pieces.hpp"

#include <map>
#include <set>

namespace archec::arche::format {

class Usage {
public:
  /// `written` is the writer's text, and must outlive this.
  explicit Usage(std::string_view written);

  /// Whether a text with hyphens is an id or a keyword.
  bool is_one_word(std::string_view text) const;

  struct Uses {
    bool tight = false; ///< As in `f(x)`, `a[i]`, `PLAN/CASE` and `offset -40`.
    bool loose = false; ///< As in `not (x)`, `return [1]`, `a / b` and `a - 40`.
  };
  /// Of `(`, `[`, `/` or `-` after that word.
  Uses after(const Piece& word, const Piece& symbol) const;

private:
  std::set<std::string_view> ids_;
  std::map<std::pair<std::string_view, std::string_view>, Uses> uses_;
};

} // namespace archec::arche::format
