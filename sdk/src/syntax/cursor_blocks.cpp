// Statements, blocks and lists, and finding the next statement after a mistake.
// Indentation never changes what a correct model means; it only helps to tell where a broken one went wrong.
#include "syntax/cursor.hpp"
#include "syntax/operators.hpp"

#include <fmt/core.h>

namespace archec::syntax {
namespace {

using Kind = Token::Kind;

const Words declaration_words = {"bound",  "bus",       "case",     "chain",  "component",   "const",  "define",
                                 "enum",   "event",     "expect",   "extend", "extern",      "fn",     "import",
                                 "inout",  "interface", "let",      "link",   "message",     "metric", "out",
                                 "param",  "part",      "property", "region", "requirement", "route",  "state",
                                 "struct", "system",    "task",     "type",   "var",         "assume", "guarantee"};

/// Besides operators, the words that may follow a name in the midst of a statement.
const Words clause_words = {"do",        "else",  "every", "if",  "over", "preempts", "provides", "requires",
                            "satisfies", "shall", "stale", "the", "then", "to",       "when",     "while"};

int braces_opened(const Token& token) { return (token.is("{") ? 1 : 0) - (token.is("}") ? 1 : 0); }

} // namespace

/// Whether a line that would continue this statement is surely one of its own: `const B` after `const A = 1 +`.
bool Cursor::starts_declaration(const Token& token) const {
  if (token.start.column > statement_.indent || !is_among(token.text, declaration_words)) return false;
  const Token second = lexer_.scan(token.end);
  if (second.starts_line || (!second.is_name() && second.kind != Kind::String)) return false;
  return !is_operator_word(second.text) && !matches(second, clause_words);
}

/// Whether the line that `token` starts looks like more of a broken statement.
bool Cursor::goes_on(const Token& previous, const Token& token) const {
  if (is_among(token.text, {"{", ")", "]", "else", "and", "or"})) return true;
  if (token.start.column > statement_.first.start.column) return true;
  return is_joint(previous) && token.start.column > statement_.indent;
}

Cursor::Nested::Nested(Cursor& cursor) : cursor_(cursor) {
  if (++cursor.nesting_ > max_nesting)
    cursor.fail(cursor.here(), fmt::format("this is nested more than {} levels deep", max_nesting),
                "give some of its parts names of their own");
}

Token Cursor::open() {
  ++brackets_;
  return take();
}

bool Cursor::closes_later() const {
  int open = 1;
  Token previous = previous_;
  for (Token token = current_; !ends_statement(token) && !token.is("{"); token = lexer_.scan(token.end)) {
    if (token.starts_line && !goes_on(previous, token)) return false;
    if (token.is("(") || token.is("[")) ++open;
    if ((token.is(")") || token.is("]")) && --open == 0) return true;
    previous = token;
  }
  return false;
}

void Cursor::close(const Token& opening) {
  --brackets_;
  const std::string_view closer = opening.is("(") ? ")" : "]";
  if (accept(closer) || failed_) return;
  if (peek().kind > Kind::Symbol || closes_later())
    expected(fmt::format("`{}`", closer),
             at({")", "]"}) ? fmt::format("write `{}`", closer) : "a comma or an operator may be missing before it");
  else
    report_unclosed(place(opening), opening.text);
  failed_ = true;
}

void Cursor::list(const Reader& item, Words other_words) {
  for (item(); at(","); item()) {
    // In a block whose statements commas may part, `name:` starts the next one.
    if (brackets_ == 0 && lexer_.scan(lexer_.scan(current_.end).end).is(":") && is_among(":", other_words)) return;
    take();
    const bool port_follows = line_ended_ && current_.is("in") && lexer_.scan(current_.end).is_name();
    if (!port_follows) go_on();
    if (at_statement_end() || at({")", "]", "{"})) return;
    if (at(other_words) && !after_id().is(",") && !ends_statement(after_id())) return;
  }
}

void Cursor::note_skipped(const Token& token) {
  if (token.kind == Kind::Quoted) skipped_names_.emplace(token.text.substr(1, token.text.size() - 2));
  if (token.kind != Kind::Word) return;
  skipped_names_.emplace(token.text);
  if (!token.glued()) skipped_names_.emplace(lexer_.as_id(token).text);
}

/// Moves to the end of a broken statement, or to the `{` of its block.
void Cursor::skip_statement(bool stop_at_block) {
  note_skipped(statement_.first); // It may be a name that lacks its keyword.
  int braces = 0;
  for (; current_.kind != Kind::End; move_past(current_)) {
    const bool started = current_.start.offset > statement_.first.start.offset;
    if (braces == 0 && (current_.is(";") || current_.is("}") || (stop_at_block && current_.is("{")))) return;
    if (started && current_.starts_line && !current_.is("}") && !goes_on(previous_, current_)) {
      if (braces == 0) return;
      if (current_.start.column <= statement_.indent && unclosed_braces() > 0) {
        unclosed_braces_ = unclosed_braces() - braces;
        return;
      }
    }
    braces += braces_opened(current_);
    note_skipped(current_);
  }
}

void Cursor::run_statement(const Reader& statement, Separator separator) {
  statement_ = {current_, line_start_.start.column};
  line_ended_ = false;
  guessing_ = false;
  statement();
  const bool parted = separator == Separator::AlsoComma && !failed_ && (accept(",") || previous_.is(","));
  if (!failed_ && (!(parted || at_statement_end()) || current_.start.offset == statement_.first.start.offset))
    expected("the end of the statement", "start a new line before it, or put a `;` there");
  if (failed_) skip_statement(false);
  failed_ = false;
  guessing_ = false;
}

void Cursor::statements(const Reader& statement) {
  while (current_.kind != Kind::End) {
    if (current_.is("}")) error(place(current_), "this `}` closes nothing", "remove it, or add the `{` that it lacks");
    if (current_.is(";") || current_.is("}"))
      move_past(current_);
    else
      run_statement(statement, Separator::Statement);
  }
}

/// How many more `{` than `}` the text has, less those reported. Counted only once the indentation looks odd.
int Cursor::unclosed_braces() {
  if (!unclosed_braces_) {
    int count = 0;
    for (Token token = lexer_.scan({}); token.kind != Kind::End; token = lexer_.scan(token.end)) {
      count += braces_opened(token);
      if (token.kind == Kind::UnclosedComment) count = 0;
    }
    unclosed_braces_ = count;
  }
  return *unclosed_braces_;
}

/// Whether a word stands in the midst of a line that has a `}` too many, as in `init x = 1 }`.
bool Cursor::brace_is_missing_here() {
  if (!current_.is_name() || current_.starts_line || current_.start.offset == statement_.first.start.offset)
    return false;
  if (current_.start.line == balanced_line_ || unclosed_braces() >= 0) return false;
  int open = 0;
  for (Token token = line_start_; token.kind != Kind::End && token.start.line == current_.start.line;
       token = lexer_.scan(token.end))
    open += braces_opened(token);
  if (open >= 0) balanced_line_ = current_.start.line;
  return open < 0;
}

/// Takes a block's `{`, or reports that it was forgotten. False if there is no block.
bool Cursor::open_block() {
  if (failed_ && (guessing_ || nesting_ >= max_nesting)) return false;
  if (brace_is_missing_here()) {
    expected("`{`");
    failed_ = false;
    balanced_line_ = current_.start.line;
    unclosed_braces_ = unclosed_braces() + 1;
    return true;
  }
  if (failed_) {
    skip_statement(true);
    failed_ = !current_.is("{");
  }
  if (accept("{")) return true;
  if (failed_ || !line_ended_ || current_.start.column <= statement_.indent || unclosed_braces() >= 0) return false;
  error(here(), "expected `{`, found the end of the line", "add `{`: the lines below end with a `}`");
  unclosed_braces_ = unclosed_braces() + 1;
  return true;
}

/// Whether the text has gone on to what comes after a block, though the block's `}` has not come.
bool Cursor::block_was_left(const Statement& owner, bool indented) {
  if (current_.kind == Kind::End) return true;
  if (!current_.starts_line) return false;
  const std::uint32_t column = current_.start.column;
  const bool outside = column < owner.indent || (column == owner.indent && indented && !current_.is("}"));
  return outside && unclosed_braces() > 0;
}

bool Cursor::skip_stray_brace(const Statement& owner) {
  if (current_.start.line == owner.first.start.line || (current_.starts_line && current_.start.column <= owner.indent))
    return false;
  const Token next = lexer_.scan(current_.end);
  const bool inside = next.start.column > owner.indent || (next.start.column == owner.indent && next.is("}"));
  if (!next.starts_line || next.kind == Kind::End || !inside || unclosed_braces() >= 0) return false;
  error(place(current_), "this `}` closes nothing", "remove it, or add the `{` that it lacks");
  unclosed_braces_ = unclosed_braces() + 1;
  move_past(current_);
  return true;
}

void Cursor::block(const Reader& statement, Separator separator) {
  if (nesting_ >= max_nesting && !at_statement_end()) {
    const Nested too_deep(*this);
    return;
  }
  if (!open_block()) return;
  const Nested nested(*this);
  const Location opening = place(previous_);
  const Statement owner = statement_;
  guessing_ = false;
  for (bool indented = false;;) {
    if (block_was_left(owner, indented)) {
      if (previous_.kind != Kind::UnclosedComment) report_unclosed(opening, "{");
      unclosed_braces_ = unclosed_braces() - 1;
      line_ended_ = current_.kind != Kind::End;
      break;
    }
    if (current_.is("}") && skip_stray_brace(owner)) continue;
    if (current_.is("}") || current_.is(";")) {
      move_past(current_);
      if (previous_.is("}")) break;
      continue;
    }
    indented = indented || current_.start.column > owner.indent;
    run_statement(statement, separator);
  }
  statement_ = owner;
}

void Cursor::governed_block(const Reader& statement, Separator separator) {
  const std::uint32_t offset = current_.start.offset;
  block(statement, separator);
  if (current_.start.offset != offset) return;
  const Token next = current_.is(";") ? lexer_.scan(current_.end) : current_;
  const bool stands_apart = next.starts_line && next.start.column <= statement_.indent;
  if (next.kind != Kind::End && !stands_apart && !is_among(next.text, {"}", "else", "or", "and"}))
    expected("`{`", "put what belongs to it in `{ }`");
}

} // namespace archec::syntax
