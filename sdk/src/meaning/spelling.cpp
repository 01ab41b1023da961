#include "meaning/spelling.hpp"

#include "system/naming.hpp"
#include "system/operands.hpp"

#include <fmt/core.h>

namespace archec::meaning {
namespace {

using sys::Expr;
using sys::Op;
using Kind = sys::Observable::Kind;

/// From loosest to tightest.
enum class Binding : std::uint8_t { Choice, Or, And, Not, Comparison, Bits, Sum, Product, Sign, Whole };

struct Words {
  std::string text;
  Binding binding = Binding::Whole;
};

std::optional<Words> infix_of(Op op) {
  static const std::map<Op, Words> symbols{
      {Op::Add, {"+", Binding::Sum}},
      {Op::Subtract, {"-", Binding::Sum}},
      {Op::Multiply, {"*", Binding::Product}},
      {Op::Divide, {"/", Binding::Product}},
      {Op::Modulo, {"mod", Binding::Product}},
      {Op::BitAnd, {"&", Binding::Bits}},
      {Op::BitOr, {"|", Binding::Bits}},
      {Op::BitXor, {"^", Binding::Bits}},
      {Op::ShiftLeft, {"<<", Binding::Bits}},
      {Op::ShiftRight, {">>", Binding::Bits}},
      {Op::Equal, {"==", Binding::Comparison}},
      {Op::NotEqual, {"!=", Binding::Comparison}},
      {Op::Less, {"<", Binding::Comparison}},
      {Op::LessEqual, {"<=", Binding::Comparison}},
      {Op::Greater, {">", Binding::Comparison}},
      {Op::GreaterEqual, {">=", Binding::Comparison}},
      {Op::And, {"and", Binding::And}},
      {Op::Or, {"or", Binding::Or}},
  };
  const auto found = symbols.find(op);
  return found != symbols.end() ? std::optional(found->second) : std::nullopt;
}

bool is_duration(const Expr& expr) { return as_written(expr).type == sys::types::duration; }

class Speller {
public:
  Speller(const sys::System& system, std::span<const Expr> captures) : system_(system), captures_(captures) {}

  Words words(const Expr& expr) {
    if (is_range_test(expr)) return range_test(expr);
    if (expr.op == Op::Subtract && reads(expr.operands[1], Kind::SentAt)) return words(expr.operands[1]);
    if (infix_of(expr.op)) return arithmetic(expr, is_duration(expr));
    const auto operand = [&](std::size_t i, Binding least) { return inside(expr.operands[i], least); };
    switch (expr.op) {
    case Op::Constant:
    case Op::Parameter: return {constant(expr)};
    case Op::Observed: return observed(sys::ObservableId(expr.index));
    case Op::Captured: return {fmt::format("trigger({})", words(captures_[expr.index]).text)};
    case Op::Local: return {item_name(expr.index)};
    case Op::Member:
      return {operand(0, Binding::Whole) + "." + system_.types[expr.operands[0].type].members[expr.index].name};
    case Op::Element: return {fmt::format("{}[{}]", operand(0, Binding::Whole), operand(1, Binding::Choice))};
    case Op::List: return {"[" + arguments(expr) + "]"};
    case Op::Round: return arithmetic(expr.operands[0], true);
    case Op::ToReal: return words(expr.operands[0]);
    case Op::Negate: return {"-" + operand(0, Binding::Whole), Binding::Sign};
    case Op::Complement: return {"~" + operand(0, Binding::Whole), Binding::Sign};
    case Op::Not: return {"not " + operand(0, Binding::Not), Binding::Not};
    case Op::Choice:
      return {fmt::format("{} ? {} : {}", operand(0, Binding::Or), operand(1, Binding::Or), operand(2, Binding::Or)),
              Binding::Choice};
    case Op::All:
    case Op::Any: return quantified(expr);
    default: return {fmt::format("{}({})", function_name(expr), arguments(expr))};
    }
  }

private:
  std::string inside(const Expr& expr, Binding least) {
    Words found = words(expr);
    return found.binding < least ? "(" + found.text + ")" : std::move(found.text);
  }

  bool reads(const Expr& expr, Kind kind) const {
    return expr.op == Op::Observed && system_.observables[sys::ObservableId(expr.index)].kind == kind;
  }

  std::string constant(const Expr& expr) const {
    if (expr.value.kind() == Value::Kind::Text) return fmt::format("\"{}\"", expr.value.as_text());
    return sys::value_text(system_, expr.type, expr.value);
  }

  Words range_test(const Expr& expr) {
    const std::vector<Expr>& above = expr.operands[0].operands;
    return {fmt::format("{} in {}..{}", inside(above[0], Binding::Bits), inside(above[1], Binding::Bits),
                        inside(expr.operands[1].operands[1], Binding::Bits)),
            Binding::Comparison};
  }

  Words arithmetic(const Expr& expr, bool gives_duration) {
    const std::optional<Words> symbol = infix_of(expr.op);
    if (!symbol) return words(expr);
    const Expr& left = expr.operands[0];
    const Expr& right = as_written(expr.operands[1]);
    const auto tighter = static_cast<Binding>(static_cast<int>(symbol->binding) + 1);
    const bool chains = symbol->binding != Binding::Comparison && symbol->binding != Binding::Bits;
    // Between a duration and a number that counts a unit of time stands a factor of nanoseconds, which reads as `1ms`.
    const bool converts = symbol->binding == Binding::Product && right.op == Op::Constant && !is_duration(right) &&
                          is_duration(left) != gives_duration;
    const std::string first = inside(left, chains ? symbol->binding : tighter);
    const std::string second =
        converts ? format_duration(static_cast<Nanoseconds>(right.value.as_real())) : inside(right, tighter);
    return {fmt::format("{} {} {}", first, symbol->text, second), symbol->binding};
  }

  Words observed(sys::ObservableId id) const {
    const sys::Observable& what = system_.observables[id];
    const std::string name = sys::name_of(system_, id);
    const std::string port = what.port ? system_.component_of(what.part).ports[what.port].name : "";
    if (what.kind == Kind::InState) return {name, Binding::Comparison};
    if (what.kind == Kind::Carried) return {fmt::format("a message at {} has {}", port, name), Binding::Comparison};
    if (what.is_event() && what.part)
      return {fmt::format("{} {} {}{}", system_.parts[what.part].name, what.kind == Kind::Sent ? "sends" : "receives",
                          name, what.port ? " at " + port : ""),
              Binding::Comparison};
    if (!what.port) return {name};
    const std::string field = port + "." + system_.messages[what.message].fields[what.field].name;
    return {what.kind == Kind::Field ? field : name.substr(0, name.find('(') + 1) + field + ")"};
  }

  Words quantified(const Expr& expr) {
    std::string domain = inside(expr.operands[0], Binding::Bits);
    if (expr.operands.size() == 3) domain += ".." + inside(expr.operands[1], Binding::Bits);
    const std::string item = item_name(expr.index);
    return {fmt::format("{} {} in {}: {}", expr.op == Op::All ? "all" : "any", item, domain,
                        words(expr.operands.back()).text),
            Binding::Choice};
  }

  /// A quantifier's variable has lost its name.
  std::string item_name(std::uint32_t slot) {
    if (std::ranges::count(slots_, slot) == 0) slots_.push_back(slot);
    const auto number = std::ranges::find(slots_, slot) - slots_.begin();
    return number == 0 ? "item" : fmt::format("item{}", number + 1);
  }

  std::string function_name(const Expr& expr) const {
    static const std::map<Op, std::string> built_in{{Op::Abs, "abs"},    {Op::Sqrt, "sqrt"}, {Op::IsFinite, "isfinite"},
                                                    {Op::Length, "len"}, {Op::Min, "min"},   {Op::Max, "max"}};
    if (expr.op == Op::Call) return system_.functions[sys::FunctionId(expr.index)].name;
    const auto found = built_in.find(expr.op);
    return found != built_in.end() ? found->second : system_.types[expr.type].name;
  }

  std::string arguments(const Expr& expr) {
    std::string text;
    for (const Expr& operand : expr.operands) text += (text.empty() ? "" : ", ") + words(operand).text;
    return text;
  }

  const sys::System& system_;
  std::span<const Expr> captures_;
  std::vector<std::uint32_t> slots_;
};

} // namespace

std::string spelled(const sys::System& system, const Expr& expr, std::span<const Expr> captures) {
  return Speller(system, captures).words(expr).text;
}

bool is_range_test(const Expr& expr) {
  return expr.op == Op::And && expr.operands[0].op == Op::GreaterEqual && expr.operands[1].op == Op::LessEqual &&
         same(as_written(expr.operands[0].operands[0]), as_written(expr.operands[1].operands[0]));
}

} // namespace archec::meaning
