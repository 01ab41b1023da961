#include "arche/format/usage.hpp"

namespace archec::arche::format {
namespace {

/// The writer leaves out what goes without saying, and has one spelling where Arche has two.
const syntax::Words keywords = {"big-endian",    "data-bitrate", "data-id",      "derived-from",
                                "failure-mode",  "port-type",    "satisfied-by", "stale-after",
                                "little-endian", "test-plan",    "verified-by"};

/// The writer and the author need not agree on where backticks are needed.
std::string_view unquoted(const Piece& word) {
  return word.kind == syntax::Token::Kind::Quoted ? word.text.substr(1, word.text.size() - 2) : word.text;
}

} // namespace

Usage::Usage(std::string_view written) {
  const Pieces pieces = cut(written, [&](std::string_view id) {
    ids_.insert(id);
    return true;
  });
  for (std::size_t at = 1; at + 1 < pieces.size(); ++at) {
    const Piece& symbol = pieces[at];
    if (!symbol.is({"(", "[", "/", "-"}) || symbol.starts_line || pieces[at - 1].is_symbol()) continue;
    Uses& uses = uses_[{unquoted(pieces[at - 1]), symbol.text}];
    const bool tight = symbol.is("-") ? pieces[at + 1].glued : symbol.glued;
    (tight ? uses.tight : uses.loose) = true;
  }
}

bool Usage::is_one_word(std::string_view text) const { return ids_.contains(text) || syntax::is_among(text, keywords); }

Usage::Uses Usage::after(const Piece& word, const Piece& symbol) const {
  const auto found = uses_.find({unquoted(word), symbol.text});
  return found != uses_.end() ? found->second : Uses{};
}

} // namespace archec::arche::format
