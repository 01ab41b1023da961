// SysML's tokens, and the parser's place among them.
#pragma once

#include "base/source.hpp"
#include "syntax/tree.hpp"

#include <archec/diagnostic.hpp>

namespace archec::sysml {

/// Thrown at an error that ends the reading of a statement, or of the file.
struct Mistake {
  Diagnostic diagnostic;
};

[[noreturn]] void refuse(Location where, std::string message, std::string mend, std::string code = "syntax");

struct Token {
  enum class Kind : std::uint8_t { End, Keyword, Name, Number, Text, Symbol };

  Kind kind = Kind::End;
  Span span;
  std::optional<Span> comment; ///< The content of the first `/* */` since the token before.

  /// A name or a string, without its quotes and escapes.
  std::string content() const;
};

/// The last one is an End. Throws Mistake.
std::vector<Token> scan(const SourceFile& source);

class Tokens {
public:
  explicit Tokens(std::vector<Token> all) : all_(std::move(all)) {}

  const Token& peek(std::size_t ahead = 0) const { return all_[std::min(next_ + ahead, all_.size() - 1)]; }
  bool at(std::string_view word, std::size_t ahead = 0) const { return peek(ahead).span.text == word; }
  bool at(Words words, std::size_t ahead = 0) const { return is_among(peek(ahead).span.text, words); }
  bool at_name(std::size_t ahead = 0) const { return peek(ahead).kind == Token::Kind::Name; }
  bool at_end() const { return peek().kind == Token::Kind::End; }

  const Token& take();
  bool accept(std::string_view word) { return accept(Words{word}); }
  bool accept(Words words);
  void expect(std::string_view word);
  Name name(std::string_view what);
  [[noreturn]] void expected(std::string_view what, std::string mend) const;

  std::size_t position() const { return next_; }
  void go_to(std::size_t position) { next_ = position; }
  /// From the token at `start` to the last one taken.
  Span since(std::size_t start) const;

  /// One level of recursion. Throws Mistake if there are too many.
  class Nested {
  public:
    explicit Nested(Tokens& tokens);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --tokens_.nesting_; }

  private:
    Tokens& tokens_;
  };

private:
  std::vector<Token> all_;
  std::size_t next_ = 0;
  int nesting_ = 0;
};

} // namespace archec::sysml
