#include "syntax/operators.hpp"

#include "syntax/cursor.hpp"

#include <algorithm>

namespace archec::syntax {
namespace {

using model::Op;

constexpr Operator infix[] = {
    {"before", Op::Before, Level::Scope},
    {"after", Op::After, Level::Scope},
    {"between", Op::Between, Level::Scope},
    {"?", Op::Choice, Level::Choice},
    {"leads", Op::LeadsTo, Level::Response},
    {"precedes", Op::Precedes, Level::Response},
    {"implies", Op::Implies, Level::Implies},
    {"until", Op::Until, Level::Until},
    {"since", Op::Since, Level::Until},
    {"or", Op::Or, Level::Or},
    {"and", Op::And, Level::And},
    {"for", Op::For, Level::For},
    {"==", Op::Equal, Level::Comparison},
    {"!=", Op::NotEqual, Level::Comparison},
    {"<", Op::Less, Level::Comparison},
    {"<=", Op::LessEqual, Level::Comparison},
    {">", Op::Greater, Level::Comparison},
    {">=", Op::GreaterEqual, Level::Comparison},
    {"in", Op::In, Level::Comparison},
    {"receives", Op::Receives, Level::Comparison},
    {"sends", Op::Sends, Level::Comparison},
    {"|", Op::BitOr, Level::BitOr},
    {"^", Op::BitXor, Level::BitXor},
    {"&", Op::BitAnd, Level::BitAnd},
    {"<<", Op::ShiftLeft, Level::Shift},
    {">>", Op::ShiftRight, Level::Shift},
    {"+", Op::Add, Level::Sum},
    {"-", Op::Subtract, Level::Sum},
    {"*", Op::Multiply, Level::Product},
    {"/", Op::Divide, Level::Product},
    {"mod", Op::Modulo, Level::Product},
};

constexpr Operator prefix[] = {
    {"-", Op::Negate, Level::Sign},
    {"~", Op::Complement, Level::Sign},
    {"not", Op::Not, Level::Not},
    {"next", Op::Next, Level::Not},
    {"previous", Op::Previous, Level::Not},
    {"once", Op::Once, Level::Not},
    {"always", Op::Always, Level::Choice},
    {"never", Op::Never, Level::Choice},
    {"eventually", Op::Eventually, Level::Choice},
    {"all", Op::All, Level::Choice},
    {"any", Op::Any, Level::Choice},
    {"ctl", Op::Ctl, Level::Choice},
    {"AX", Op::AX, Level::Not},
    {"EX", Op::EX, Level::Not},
    {"AF", Op::AF, Level::Not},
    {"EF", Op::EF, Level::Not},
    {"AG", Op::AG, Level::Not},
    {"EG", Op::EG, Level::Not},
};

bool is_infix(std::string_view spelling) {
  return std::ranges::find(infix, spelling, &Operator::spelling) != std::end(infix);
}

} // namespace

std::span<const Operator> infix_operators() { return infix; }
std::span<const Operator> prefix_operators() { return prefix; }

bool is_operator_word(std::string_view word) { return is_infix(word) || word == "within" || word == "is"; }

bool is_reserved(std::string_view word) {
  return is_among(word, {"and", "or", "not", "implies", "within", "if", "then", "else", "do", "shall"});
}

bool is_joint(const Token& token) {
  return is_infix(token.text) || is_among(token.text, {",", "=", "+=", "-=", ":", "..", "->", "<->", "to", "then"});
}

} // namespace archec::syntax
