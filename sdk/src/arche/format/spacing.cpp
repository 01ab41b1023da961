// Whether a space parts two pieces of a line. Where it could change the meaning, the author's choice stays.
#include "arche/format/layout.hpp"

#include "syntax/operators.hpp"

#include <algorithm>

namespace archec::arche::format {
namespace {

/// `next -x` and `next (x)` have an operator where `next - x` and `next(x)` may have a name.
bool may_be_prefix(const Piece& word) {
  const auto operators = syntax::prefix_operators();
  return std::ranges::find(operators, word.text, &syntax::Operator::spelling) != operators.end();
}

class Spacer {
public:
  Spacer(Pieces& pieces, const Usage& usage) : tokens_(tokens_of(pieces)), usage_(usage) {}

  void run() {
    for (at_ = 1; at_ < tokens_.size(); ++at_) {
      if (before().is({"(", "["})) ++brackets_;
      if (before().is({")", "]"})) --brackets_;
      space_token();
    }
  }

private:
  Piece& token() const { return *tokens_[at_]; }
  const Piece& before() const { return *tokens_[at_ - 1]; }
  /// Only for a token that cannot be the last.
  Piece& next() const { return *tokens_[at_ + 1]; }
  bool ahead(std::size_t distance, std::string_view text) const {
    return at_ + distance < tokens_.size() && tokens_[at_ + distance]->is(text);
  }

  void space_token() {
    note_awaited_colon();
    if (token().is("-"))
      space_minus();
    else if (token().is("/"))
      space_slash();
    else if (token().is(":"))
      space_colon();
    else if (token().is({"(", "["}) && before().may_end_operand())
      token().spaced = bracket_stands_apart();
    if (token().is({",", ";", ")", "]", ".", ".."}) || before().is({"(", "[", "~", ".", ".."})) token().spaced = false;
    // A sentence may end with a full stop, and a block may start with a `;`.
    if (token().is("}") || before().is("{")) token().spaced = true;
  }

  /// Between a `?` and its `:`, only a quantifier has a colon of its own.
  void note_awaited_colon() {
    if (token().is("?")) choices_.push_back(true);
    if (!choices_.empty() && token().is({"all", "any"}) && ahead(2, "in") && next().is_name())
      choices_.push_back(false);
  }

  void space_colon() {
    token().spaced = !choices_.empty() && choices_.back();
    if (!choices_.empty()) choices_.pop_back();
  }

  void keep_both_sides() const {
    token().spaced = !token().glued;
    next().spaced = !next().glued;
  }

  void space_minus() {
    if (!before().may_end_operand() || (token().starts_line && brackets_ == 0)) {
      next().spaced = next().is("-");
      return;
    }
    if (!before().is_name()) return;
    const Usage::Uses uses = usage_.after(before(), token());
    if (uses.tight == uses.loose || may_be_prefix(before()))
      keep_both_sides();
    else
      next().spaced = uses.loose || next().is("-");
  }

  void space_slash() {
    const Usage::Uses uses = usage_.after(before(), token());
    if (uses.tight && uses.loose)
      keep_both_sides();
    else
      token().spaced = next().spaced = !uses.tight;
  }

  bool bracket_stands_apart() const {
    if (before().is_symbol()) return token().is("(") && !token().glued; // `within (2 * T) (a or b)`
    const Usage::Uses uses = usage_.after(before(), token());
    if (uses.tight && (uses.loose || may_be_prefix(before()))) return !token().glued;
    return !uses.tight && !ahead(1, ")"); // The writer leaves out the `()` of a task or a part.
  }

  std::vector<Piece*> tokens_;
  const Usage& usage_;
  std::size_t at_ = 0;
  int brackets_ = 0;
  std::vector<bool> choices_; ///< For each colon that is yet to come, whether it is that of a `? :`.
};

void space_comments(Pieces& pieces) {
  for (std::size_t at = 1; at < pieces.size(); ++at) {
    Piece& piece = pieces[at];
    const Piece& before = pieces[at - 1];
    if (piece.is_comment())
      piece.spaced = piece.text.starts_with("//") || !before.is({"(", "["});
    else if (before.is_comment())
      piece.spaced = !piece.is({",", ";", ")", "]"});
  }
}

} // namespace

void choose_spaces(Pieces& pieces, const Usage& usage) {
  Spacer(pieces, usage).run();
  space_comments(pieces);
}

} // namespace archec::arche::format
