// How far each line is indented: a step for each block, and two for a line that continues a statement.
#include "arche/format/layout.hpp"

#include "syntax/operators.hpp"

#include <ranges>

namespace archec::arche::format {
namespace {

constexpr std::size_t step = 2;
/// More than a step, so that the rest of a condition does not look like the block under it.
constexpr std::size_t continuation = 4;

/// After any other word, a comma parts statements, as it does a message's fields.
const syntax::Words list_words = {"bound",     "channel",      "derived-from", "event",       "fault",  "inject",
                                  "invalid",   "monitor",      "provides",     "receives",    "region", "reply",
                                  "request",   "requires",     "runs",         "sends",       "state",  "tests",
                                  "satisfies", "satisfied-by", "verifies",     "verified-by", "when"};

struct Statement {
  std::size_t first = 0;  ///< Its first token.
  std::size_t indent = 0; ///< Of the line in which it starts.
  bool has_list = false;
};

/// The file, or what stands in a pair of braces or brackets.
struct Level {
  std::size_t inner = 0;
  std::size_t closing = 0;
  bool has_statements = true;
  bool has_values = false; ///< Such as an enum's, which may have any name.
  Statement statement;
};

class Indenter {
public:
  explicit Indenter(Pieces& pieces) : tokens_(tokens_of(pieces)) {}

  void run() {
    for (at_ = 1; at_ < tokens_.size(); ++at_) {
      if (before().opens()) open();
      if (before().closes()) levels_.pop_back();
      if (before().is(list_words)) level().statement.has_list = true;
      indent_token();
    }
  }

private:
  Piece& token() const { return *tokens_[at_]; }
  const Piece& before() const { return *tokens_[at_ - 1]; }
  const Piece& first() const { return *tokens_[levels_.back().statement.first]; }
  Level& level() { return levels_.back(); }

  void open() {
    if (!before().is("{")) {
      const std::size_t inner = line_indent_ + (token().starts_line ? step : continuation);
      levels_.push_back({.inner = inner, .closing = line_indent_, .has_statements = false});
      return;
    }
    const std::size_t indent = level().statement.indent;
    const bool has_values = first().is("enum") || (at_ > 1 && tokens_[at_ - 2]->is({"in", "invalid", "labels"}));
    levels_.push_back({.inner = indent + step, .closing = indent, .has_values = has_values});
  }

  void indent_token() {
    bool starts_statement = before().is({"{", ";"});
    if (token().starts_line) {
      if (token().closes()) {
        line_indent_ = level().closing;
      } else if (token().is("{")) {
        line_indent_ = level().statement.indent;
      } else if (level().has_statements && !starts_statement && continues()) {
        line_indent_ = level().statement.indent + continuation;
      } else {
        line_indent_ = level().inner;
        starts_statement = true;
      }
    }
    token().indent = line_indent_;
    if (starts_statement) level().statement = {.first = at_, .indent = line_indent_};
  }

  /// Whether the line that starts here is more of the statement above.
  bool continues() const {
    if (before().is(",")) return continues_list();
    if (before().is_symbol() && syntax::is_joint({.text = before().text})) return true;
    // A transition's `else` is a clause, while that of an `if` stands under it.
    if (token().is("else"))
      return !before().is("}") && !first().is({"if", "else"}) && !tokens_[line_end() - 1]->is("{");
    return before().is_name() && !levels_.back().has_values && ends_in_operator_word();
  }

  /// Most such words may be names too, as in `state after` or `A -> since`.
  bool ends_in_operator_word() const {
    const std::size_t length = at_ - levels_.back().statement.first;
    if (length == 1) return before().is({"text", "property", "metric"});
    const Piece& earlier = *tokens_[at_ - 2];
    if (earlier.is(".")) return false;
    if (before().is({"not", "within", "and", "or", "implies", "then"})) return true;
    if (before().is({"always", "never", "eventually"})) return first().is({"property", "metric", "define", "while"});
    return length > 2 && earlier.may_end_operand() && !earlier.is({"on", "in"}) &&
           syntax::is_joint({.text = before().text});
  }

  /// A list may also end with a comma. Then the parser too goes by the indentation, so the author's choice stays.
  bool continues_list() const {
    const Level& level = levels_.back();
    if (level.has_values) return false;
    if (first().is({"part", "property", "trace"})) return true;
    if (!level.statement.has_list) return false;
    return is_lone_item() || (first().starts_line && token().margin > first().margin);
  }

  /// Whether the line starts with one name, path or id, as against a keyword and what it takes.
  bool is_lone_item() const {
    std::size_t next = at_ + 1;
    const std::size_t end = line_end();
    while (next + 1 < end && tokens_[next]->is({".", "/", ".."})) next += 2;
    return next >= end || tokens_[next]->is({",", ";", "}", "[", "="});
  }

  std::size_t line_end() const {
    std::size_t end = at_ + 1;
    while (end < tokens_.size() && !tokens_[end]->starts_line) ++end;
    return end;
  }

  std::vector<Piece*> tokens_;
  std::size_t at_ = 0;
  std::size_t line_indent_ = 0;
  std::vector<Level> levels_{1};
};

/// A comment belongs to the line below it, or else is the last in its block.
void indent_comments(Pieces& pieces) {
  std::size_t above_code = 0;
  std::size_t beside_code = 0;
  bool is_beside = false;
  for (Piece& piece : pieces | std::views::reverse) {
    if (piece.is_comment()) {
      piece.indent = is_beside ? beside_code : above_code;
    } else {
      beside_code = piece.indent;
      above_code = piece.indent + (piece.closes() ? step : 0);
    }
    is_beside = piece.line_breaks == 0 && (is_beside || !piece.is_comment());
  }
}

} // namespace

void choose_indents(Pieces& pieces) {
  Indenter(pieces).run();
  indent_comments(pieces);
}

} // namespace archec::arche::format
