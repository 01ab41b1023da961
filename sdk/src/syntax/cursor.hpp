// The parser's view of the tokens: where statements end, what is expected next, and how to go on after a mistake.
#pragma once

#include "base/diagnostics.hpp"
#include "base/source.hpp"
#include "model/expr.hpp"
#include "syntax/lexer.hpp"

#include <functional>
#include <initializer_list>
#include <set>

namespace archec::syntax {

using Words = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Words words);

/// The keyword that was read or, after a misspelling, meant. Empty if there was none.
struct Keyword {
  std::string_view word;
  Location where;

  explicit operator bool() const { return !word.empty(); }
  bool operator==(std::string_view other) const { return word == other; }
};

/// After a mistake the cursor has *failed*: it shows no tokens and reports nothing, so that the functions reading the
/// statement run to their ends and keep what they have. It resumes at the statement's block, or at the next statement.
class Cursor {
public:
  static constexpr int max_nesting = 200;

  Cursor(const SourceFile& file, Diagnostics& diagnostics);
  /// Over lines of Arche that stand in a `file` of another format, from `line` on and in their own columns.
  Cursor(const SourceFile& file, std::string_view lines, std::uint32_t line, Diagnostics& diagnostics);
  /// Over a string's content or the like, whose first character is at `start`.
  Cursor(std::string_view fragment, Location start, Diagnostics& diagnostics);

  // Looking.
  const Token& peek() const { return failed_ || line_ended_ ? stop_ : current_; }
  /// The token after `token`, or a LineEnd.
  Token after(const Token& token) const;
  Token next() const { return after(peek()); }
  /// The next token, even if it is on another line.
  const Token& peek_over_line() const { return failed_ ? stop_ : current_; }
  /// The token after the id that starts here.
  Token after_id() const;
  bool matches(const Token& token, std::string_view word) const;
  bool matches(const Token& token, Words words) const;
  bool at(std::string_view word) const { return matches(peek(), word); }
  bool at(Words words) const { return matches(peek(), words); }
  bool at_string() const;
  static bool ends_statement(const Token& token);
  bool at_statement_end() const { return ends_statement(peek()); }
  /// Whether `word`, in any letter case, is still to come in this statement.
  bool statement_has(std::string_view word) const;

  // Places.
  Location place(const Token& token) const { return place(token.start, token.end); }
  Location here() const { return place(peek()); }
  /// From `start` to the last token taken, as far as the first line goes.
  Location since(Position start) const;

  // Taking.
  Token take();
  bool accept(std::string_view word);
  bool expect(std::string_view word);
  /// Lets the statement go on over a line end here, as it does after a binary operator.
  void go_on();
  /// `accept` or `expect`, then `go_on`.
  bool accept_joint(std::string_view word);
  bool expect_joint(std::string_view word);
  /// One of `words`. A near miss is reported, and then read as what was meant. `what` stands for a long list.
  Keyword keyword(Words words, std::string_view what = {});
  /// The same, but nothing is wrong if no word stands here.
  Keyword optional_keyword(Words words);
  /// Each of these gives an empty text if it fails. `what` is for the message: "a port's name".
  model::Name name(std::string_view what);
  model::Name new_name(std::string_view what);
  model::Name dotted_name(std::string_view what);
  model::Name id(std::string_view what);
  /// A string's content, placed at its first character.
  model::Name string(std::string_view what);

  // Structure.
  using Reader = std::function<void()>;
  enum class Separator : std::uint8_t { Statement, AlsoComma };
  /// Takes `(` or `[`. Until `close`, line ends do not count.
  Token open();
  void close(const Token& opening);
  /// Items parted by commas. It ends at a last comma, which one of the statement's `other_words` may follow.
  void list(const Reader& item, Words other_words = {});
  /// `{ statements }`, which may be left out.
  void block(const Reader& statement, Separator separator = Separator::Statement);
  /// The same, but not left out before a statement that would seem to be its body, as after `if ready`.
  void governed_block(const Reader& statement, Separator separator = Separator::Statement);
  /// Statements up to the end of the text.
  void statements(const Reader& statement);
  /// The `///` comments before this statement.
  std::string doc() const;

  /// One level of recursion; the cursor fails if there are too many.
  class Nested {
  public:
    explicit Nested(Cursor& cursor);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --cursor_.nesting_; }

  private:
    Cursor& cursor_;
  };

  /// Reads again from `token`, which was taken earlier in this statement, outside any brackets.
  void rewind(const Token& token);

  // Mistakes.
  bool failed() const { return failed_; }
  /// The token at which the cursor failed; empty at the end.
  std::string_view failed_at() const { return line_ended_ ? std::string_view() : current_.text; }
  /// Fails with "expected `what`, found ...".
  void expected(std::string_view what, std::string mend = {});
  void fail(Location where, std::string message, std::string mend);
  /// Reports a mistake that leaves no doubt about how to read on.
  void error(Location where, std::string message, std::string mend);
  void repeated(const Keyword& keyword);
  template <class Thing>
  void set_once(const Keyword& keyword, std::optional<Thing>& slot, Thing value) {
    if (slot)
      repeated(keyword);
    else
      slot = std::move(value);
  }
  /// The names and ids in the text that was passed over after mistakes.
  const std::set<std::string>& skipped_names() const { return skipped_names_; }
  Diagnostics& diagnostics() const { return diagnostics_; }

  /// In an EARS sentence, keywords take any letter case.
  bool in_sentence() const { return in_sentence_; }
  void set_in_sentence(bool in_sentence) { in_sentence_ = in_sentence; }

private:
  struct Statement {
    Token first;
    std::uint32_t indent = 1; ///< The column at which its first line starts.
  };

  Location place(Position start, Position end) const;
  Keyword guess_keyword(Words words, const std::string& wanted, std::string mend);
  Keyword accept_keyword(Words words);
  void move_past(const Token& token);
  void show(const Token& token);
  bool ends_line(const Token& token) const;
  bool starts_declaration(const Token& token) const;
  bool goes_on(const Token& previous, const Token& token) const;
  void run_statement(const Reader& statement, Separator separator);
  void note_skipped(const Token& token);
  void skip_statement(bool stop_at_block);
  bool open_block();
  bool brace_is_missing_here();
  bool closes_later() const;
  bool block_was_left(const Statement& owner, bool indented);
  bool skip_stray_brace(const Statement& owner);
  int unclosed_braces();
  void report_unclosed(Location opening, std::string_view bracket);

  Lexer lexer_;
  Diagnostics& diagnostics_;
  const SourceFile* file_ = nullptr;
  Location start_;                       ///< Of a fragment.
  std::vector<std::uint32_t> escapes_;   ///< The columns of a fragment that take two characters in its file.
  std::vector<std::uint32_t> line_ends_; ///< By line: the column after its last token.
  std::set<std::string> skipped_names_;

  Token previous_;
  Token current_;
  Token stop_;
  Statement statement_;
  Token line_start_; ///< The first token of the current line.
  std::uint32_t balanced_line_ = 0;
  int brackets_ = 0;
  int nesting_ = 0;
  std::optional<int> unclosed_braces_;
  bool line_ended_ = false;
  bool failed_ = false;
  bool guessing_ = false; ///< The statement is read on a guess, so a further mistake may be the guess's own.
  bool in_sentence_ = false;
};

} // namespace archec::syntax
