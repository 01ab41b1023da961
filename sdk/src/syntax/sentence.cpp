#include "syntax/sentence.hpp"

#include "syntax/ears.hpp"
#include "syntax/expression.hpp"

#include <fmt/core.h>

namespace archec::syntax {
namespace {

using model::Sentence;

constexpr const char* form = "a sentence reads `[while C] [when T] PART shall RESPONSE [within D]`";

void read_precondition(Cursor& in, std::optional<model::Expr>& slot) {
  if (slot) in.expected("the sentence's subject", "join conditions of one kind with `and`");
  const bool triggers = in.at({"when", "if"});
  in.take();
  slot = parse_phrase(in, {"where", "while", "when", "if", "then", "the", "shall"});
  in.accept_joint(",");
  if (triggers && in.accept_joint("then")) in.accept_joint(",");
}

void read_subject(Cursor& in, Sentence& sentence) {
  if (in.at("the") && !in.matches(in.next(), "shall")) in.take();
  if (in.at("shall")) in.expected("a part or `the system`", form);
  if (in.at("system") && !in.next().is("."))
    in.take();
  else
    sentence.subject = parse_path(in, "a part or `the system`");
}

void read_response(Cursor& in, Sentence& sentence) {
  sentence.negated = in.accept("not") || in.accept("never");
  if (in.accept("be")) {
    in.expect("in");
    sentence.response = Sentence::Response::BeIn;
    sentence.object = parse_path(in, "a state");
    in.accept("state");
  } else if (in.accept("send")) {
    sentence.response = Sentence::Response::Send;
    sentence.object = parse_path(in, "a message");
  } else if (in.accept("satisfy")) {
    sentence.object = parse_phrase(in, {"within"});
  } else {
    in.expected("`be in`, `send` or `satisfy`", "a response is `be in STATE`, `send MESSAGE` or `satisfy CONDITION`");
  }
}

} // namespace

std::optional<Sentence> parse_sentence(Cursor& in) {
  in.set_in_sentence(true);
  const Position start = in.peek().start;
  Sentence sentence;
  while (in.at({"where", "while", "when", "if"}))
    read_precondition(in, in.at("where") ? sentence.feature : in.at("while") ? sentence.condition : sentence.trigger);
  read_subject(in, sentence);
  if (!in.accept("shall")) in.expected("`shall`", form);
  read_response(in, sentence);
  in.accept_joint(",");
  if (in.accept("within")) sentence.within = parse_duration(in);
  in.accept(".");
  if (!in.at_statement_end()) in.expected("the end of the sentence", form);
  sentence.where = in.since(start);
  in.set_in_sentence(false);
  if (in.failed()) return std::nullopt;
  return sentence;
}

Reading read_sentence(std::string_view text, Location start) {
  Diagnostics unreported;
  Cursor in(text, start, unreported);
  std::optional<Sentence> sentence = parse_sentence(in);
  if (sentence && in.peek().kind == Token::Kind::End) return {std::move(sentence), {}};
  const std::string_view rest = in.failed_at();
  return {std::nullopt, std::string(rest.substr(0, rest.find(' ')))};
}

} // namespace archec::syntax
