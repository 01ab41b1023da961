// C, Java and OCL as people type them into a diagram, respelt word by word.
#include "code/code.hpp"

#include "syntax/cursor.hpp"

#include <fmt/core.h>
#include <utility>

namespace archec::xmi {
namespace {

using syntax::is_among;
using Tokens = std::vector<std::string>;

bool is_in_word(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c > 127; }
bool is_name(const std::string& token) { return !token.empty() && (is_in_word(token[0]) || token[0] == '`'); }

std::size_t length_of_token(std::string_view text) {
  const auto through = [&](std::string_view end, std::size_t from) {
    return std::min(text.find(end, from), text.size()) + end.size();
  };
  if (text.starts_with("//")) return through("\n", 2) - 1;
  if (text.starts_with("/*")) return through("*/", 2);
  if (text[0] == '"' || text[0] == '`') return through(text.substr(0, 1), 1);
  for (const std::string_view symbol : {"===", "!==", "&&", "||", "==", "!=", "<=", ">=", "<>", ":=", "::",
                                        "++",  "--",  "+=", "-=", "*=", "/=", "->", "<<", ">>", ".."})
    if (text.starts_with(symbol)) return symbol.size();
  if (!is_in_word(text[0])) return 1;
  const bool is_number = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
  const auto goes_on = [&](std::size_t at) {
    const bool is_sign = (text[at] == '-' || text[at] == '+') && (text[at - 1] | ' ') == 'e' && !text.starts_with("0x");
    return is_in_word(text[at]) || (is_number && (is_sign || (text[at] == '.' && !text.substr(at).starts_with(".."))));
  };
  std::size_t length = 1;
  while (length < text.size() && goes_on(length)) ++length;
  return length;
}

/// Arche has no such token, so code that has it stays in words.
constexpr const char* unreadable = "$";

Tokens tokens_of(const Code& code) {
  std::string_view text = code.text;
  Tokens tokens;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, length_of_token(text));
    if (token.starts_with("//") && (code.language.ends_with("ython") || code.language == "lua")) return {unreadable};
    if (!is_among(token, {" ", "\t", "\r"}) && !token.starts_with("//") && !token.starts_with("/*"))
      tokens.emplace_back(token);
    text.remove_prefix(token.size());
  }
  return tokens;
}

/// An octal number; or a `--` that is no statement, and so has an effect or starts a comment.
bool would_be_misread(const std::string& token) {
  const bool is_octal =
      token.size() > 1 && token[0] == '0' && token[1] >= '0' && token[1] <= '9' && token.find('.') == std::string::npos;
  return is_octal || is_among(token, {"++", "--"});
}

/// As in `x & 2 == 2`. C compares first, and Arche and Python last.
bool mixes_bits_and_comparison(const Tokens& tokens) {
  struct Seen {
    bool bits = false;
    bool comparison = false;
  };
  std::vector<Seen> levels(1);
  for (const std::string& token : tokens) {
    if (is_among(token, {"(", "["})) levels.emplace_back();
    if (is_among(token, {")", "]"}) && levels.size() > 1) levels.pop_back();
    Seen& seen = levels.back();
    if (is_among(token, {"&&", "||", "and", "or", "?", ":", ",", ";", "{", "}"})) seen = {};
    seen.bits = seen.bits || is_among(token, {"&", "|", "^"});
    seen.comparison = seen.comparison || is_among(token, {"==", "!=", "===", "!==", "<", "<=", ">", ">="});
    if (seen.bits && seen.comparison) return true;
  }
  return false;
}

class Respelling {
public:
  Respelling(const Code& code, Form form)
      : tokens_(tokens_of(code)), form_(form),
        is_like_c_(is_among(code.language, {"c", "c++", "c#", "java", "javascript", "groovy", "beanshell"})) {}

  std::string text() {
    for (std::size_t at = 0; at < tokens_.size(); ++at) respell(at);
    if (std::ranges::any_of(tokens_, would_be_misread)) return unreadable;
    std::string whole;
    for (std::size_t at = 0; at < tokens_.size(); ++at)
      if (!dropped_.contains(at)) whole += tokens_[at] + closers_[at] + " ";
    return whole;
  }

private:
  const std::string& token(std::size_t at) const {
    static const std::string end = "\n";
    return at < tokens_.size() ? tokens_[at] : end;
  }

  /// The index of the bracket that closes the one at `at`.
  std::size_t closing(std::size_t at) const {
    for (int open = 0; at < tokens_.size(); ++at) {
      open += is_among(tokens_[at], {"(", "["}) ? 1 : is_among(tokens_[at], {")", "]"}) ? -1 : 0;
      if (open == 0) break;
    }
    return at;
  }

  /// The index of the last token of `a.b[i](x)` or `(…)`.
  std::size_t end_of_operand(std::size_t at) const {
    while (token(at) == "!") ++at;
    for (at = closing(at); is_among(token(at + 1), {".", "::", "->", "(", "["});)
      at = is_among(token(at + 1), {"(", "["}) ? closing(at + 1) : at + 2;
    return at;
  }

  std::size_t end_of_statement(std::size_t at) const {
    while (!is_among(token(at + 1), {";", "\n", "}"})) at = closing(at + 1);
    return at;
  }

  void close_after(std::size_t at, const std::string& closer) { closers_[at].insert(0, closer); }

  /// Makes one name of the `this . x` at `at`.
  void mark_as_own(std::size_t at) {
    if (!is_name(token(at + 2))) return;
    tokens_[at] = tokens_[at + 1] = "";
    std::erase(tokens_[at + 2], '`');
    tokens_[at + 2] = fmt::format("`{}{}`", own_prefix, tokens_[at + 2]);
  }

  void respell(std::size_t at) {
    static const std::map<std::string_view, const char*> plainly{
        {"&&", "and"},    {"AND", "and"},     {"||", "or"}, {"OR", "or"},  {"NOT", "not"},
        {"TRUE", "true"}, {"FALSE", "false"}, {"<>", "!="}, {"===", "=="}, {"!==", "!="},
        {":=", "="},      {"::", "."},        {"%", "mod"}};
    std::string& word = tokens_[at];
    const bool starts_statement =
        std::exchange(next_starts_statement_, is_among(word, {";", "\n", "{", "}", "else"})) || bodies_.contains(at);
    if (is_among(word, {"self", "this"}) && is_among(token(at + 1), {".", "->"})) {
      mark_as_own(at);
    } else if (word == "!") { // It binds more tightly than `not`.
      close_after(end_of_operand(at + 1), ")");
      word = "(not";
    } else if (form_ == Form::Expression && is_among(word, {"=", "\n"})) {
      word = word == "\n" ? "" : is_like_c_ ? "=" : "==";
    } else if (word == "^" && !is_like_c_) { // A power, or OCL's send; and neither is Arche's exclusive or.
      word = unreadable;
    } else if (const auto plain = plainly.find(word); plain != plainly.end()) {
      word = plain->second;
    } else if (form_ == Form::Statements && word == "else") {
      brace_body(at);
    }
    if (form_ == Form::Statements && starts_statement) respell_statement(at);
  }

  void respell_statement(std::size_t at) {
    static const std::map<std::string_view, const char*> locals{
        {"int", ": i64"}, {"long", ": i64"}, {"double", ": f64"}, {"float", ": f32"}, {"bool", ""}, {"boolean", ""}};
    std::string& word = tokens_[at];
    const std::size_t operand = end_of_operand(word.empty() ? at + 2 : at);
    const std::size_t last = end_of_statement(at);
    if (word == "if" && token(at + 1) == "(") {
      brace_body(closing(at + 1));
    } else if (is_among(word, {"++", "--"}) && end_of_operand(at + 1) == last) {
      close_after(last, fmt::format(" {}= 1", word[0]));
      word.clear();
    } else if (is_among(token(operand + 1), {"++", "--"}) && operand + 1 == last) {
      tokens_[last] = fmt::format("{}= 1", tokens_[last][0]);
    } else if (is_among(token(operand + 1), {"*=", "/="}) && operand == (word.empty() ? at + 2 : at)) {
      tokens_[operand + 1] = fmt::format("= {} {} (", token(operand), token(operand + 1)[0]);
      close_after(last, ")");
    } else if (locals.contains(word) && is_name(token(at + 1)) && token(at + 2) == "=") {
      tokens_[at + 1] += locals.at(word);
      word = "let";
    } else if (word == "send" && last > at + 2 && last < tokens_.size() && is_among(token(last - 1), {"to", "via"})) {
      word = fmt::format("send({},", std::exchange(tokens_[last], ")"));
      tokens_[last - 1].clear();
    }
  }

  /// Puts braces around a lone statement after the `)` or the `else` at `at`.
  void brace_body(std::size_t at) {
    std::size_t first = at + 1;
    while (first < tokens_.size() && tokens_[first] == "\n") ++first;
    const bool is_statement = is_name(token(first)) || is_among(token(first), {"++", "--"});
    if (!is_statement || is_among(token(first), {"if", "and", "or", "mod", "in", "not"})) return;
    const std::size_t last = end_of_statement(first);
    closers_[at] += " {";
    closers_[last] += " }";
    bodies_.insert(first);
    const std::size_t next = last + (token(last + 2) == "\n" ? 3 : 2);
    if (token(last + 1) == ";" && token(next) == "else") dropped_.insert(last + 1);
  }

  Tokens tokens_;
  Form form_;
  bool is_like_c_;
  std::map<std::size_t, std::string> closers_; ///< What is written after each token.
  std::set<std::size_t> bodies_;               ///< Where the statements start that were given braces.
  std::set<std::size_t> dropped_;
  bool next_starts_statement_ = true;
};

} // namespace

std::string in_arche(const Code& code, Form form) {
  if (code.language == "arche") return code.text;
  if (!code.language.ends_with("ython") && mixes_bits_and_comparison(tokens_of(code))) return unreadable;
  return Respelling(code, form).text();
}

} // namespace archec::xmi
