#include "code_text.hpp"

#include <fmt/core.h>

namespace archec::program_text {
namespace {

using prog::Expr;
using prog::Statement;
using sys::Op;

std::string_view spelling_of(Op op) {
  // In the order of the enum.
  constexpr std::array spellings{"real", "round", "-",  "not ", "~",   "abs", "sqrt", "isfinite", "len", "+",
                                 "-",    "*",     "/",  "mod",  "min", "max", "&",    "|",        "^",   "<<",
                                 ">>",   "==",    "!=", "<",    "<=",  ">",   ">=",   "and",      "or"};
  return spellings.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::ToReal));
}

bool is_prefix(Op op) { return op >= Op::Negate && op <= Op::Complement; }
bool is_infix(Op op) { return op >= Op::Add && op != Op::Min && op != Op::Max; }

template <class Items, class Text>
std::string joined(const Items& items, const Text& text) {
  std::string all;
  for (const auto& item : items) all += (all.empty() ? "" : ", ") + text(item);
  return all;
}

class Writer {
public:
  Writer(const prog::Program& program, const prog::Unit& unit, const sys::Component* component,
         const prog::Procedure& procedure)
      : program_(program), types_(program.types), unit_(unit), component_(component), procedure_(procedure) {
    std::map<std::string, int> uses;
    for (const sys::Local& local : procedure.locals)
      locals_.push_back(
          name_text(++uses[local.name] == 1 ? local.name : fmt::format("{}_{}", local.name, uses[local.name])));
  }

  std::string write() {
    std::string parameters;
    for (std::size_t i = 0; i < procedure_.parameters; ++i) parameters += (i > 0 ? ", " : "") + declaration(i);
    const std::string result =
        procedure_.result == sys::types::nothing ? "" : " -> " + type_text(types_, procedure_.result);
    line(fmt::format("{} {}({}){} {{  // line {}",
                     procedure_.role == prog::Procedure::Role::Step ? "step" : "procedure", name_text(procedure_.name),
                     parameters, result, procedure_.where.line()));
    for (std::size_t i = procedure_.parameters; i < locals_.size(); ++i) line("  local " + declaration(i));
    block(procedure_.body);
    line("}");
    return std::move(text_);
  }

private:
  std::string declaration(std::size_t local) const {
    return locals_[local] + ": " + type_text(types_, procedure_.locals[local].type);
  }
  void line(const std::string& text) { text_ += std::string(2 * depth_, ' ') + text + "\n"; }

  void block(const prog::Block& block) {
    ++depth_;
    for (const Statement& each : block) statement(each);
    --depth_;
  }

  void statement(const Statement& statement) {
    const std::vector<Expr>& operands = statement.operands;
    if (statement.blocks.empty() && statement.kind != Statement::Kind::Switch) return line(simple(statement));
    if (statement.kind == Statement::Kind::Switch) {
      line(fmt::format("switch {} {{", expr(operands[0])));
      for (std::size_t i = 0; i < statement.blocks.size(); ++i) {
        line(fmt::format("case {}:", value_text(types_, operands[0].type, statement.among[i].low)));
        block(statement.blocks[i]);
      }
    } else {
      line(statement.kind == Statement::Kind::If
               ? fmt::format("if {} {{", expr(operands[0]))
               : fmt::format("for {} in {}..{} {{", expr(operands[0]), expr(operands[1]), expr(operands[2])));
      block(statement.blocks[0]);
      if (statement.blocks.size() > 1 && !statement.blocks[1].empty()) {
        line("} else {");
        block(statement.blocks[1]);
      }
    }
    line("}");
  }

  std::string simple(const Statement& statement) const {
    using Kind = Statement::Kind;
    constexpr std::array failures{"a failed assert", "unsettled", "too many events"};
    const std::vector<Expr>& operands = statement.operands;
    switch (statement.kind) {
    case Kind::Assign: return fmt::format("{} = {}{}", expr(operands[0]), expr(operands[1]), range_note(operands[1]));
    case Kind::Call: return call(statement);
    case Kind::Return: return operands.empty() ? "return" : "return " + expr(operands[0]) + range_note(operands[0]);
    case Kind::Send:
      return fmt::format("send({}, {})", name_text(component_->ports[statement.port].name), expr(operands[0]));
    case Kind::Start:
      return fmt::format("start {} for {}", name_text(unit_.timers[statement.timer].name), expr(operands[0]));
    case Kind::Stop: return "stop " + name_text(unit_.timers[statement.timer].name);
    case Kind::Choose:
      return fmt::format("choose {} in {}", expr(operands[0]),
                         joined(statement.among, [&](const Range& r) { return range(operands[0].type, r); }));
    case Kind::Fail: return fmt::format("error: {}", failures.at(static_cast<std::size_t>(statement.failure)));
    default: return fmt::format("print({})", list(operands));
    }
  }

  std::string call(const Statement& statement) const {
    const prog::Unit& owner = statement.callee.owner == prog::Callee::Owner::Shared ? program_.shared : unit_;
    const std::span<const Expr> arguments =
        std::span(statement.operands).first(statement.operands.size() - (statement.has_result ? 1 : 0));
    return fmt::format("{}{}({})", statement.has_result ? expr(statement.operands.back()) + " = " : "",
                       name_text(owner.procedures[statement.callee.procedure].name), list(arguments));
  }

  std::string range(prog::TypeId type, const Range& range) const {
    return value_text(types_, type, range.low) + ".." + value_text(types_, type, range.high);
  }
  std::string range_note(const Expr& value) const {
    const bool is_worked_out = value.kind >= Expr::Kind::Operation && types_[value.type].is_number();
    return is_worked_out ? "  // in " + range(sys::types::nothing, value.range) : "";
  }

  std::string list(std::span<const Expr> items) const {
    return joined(items, [&](const Expr& item) { return expr(item); });
  }

  std::string expr(const Expr& node) const {
    const std::string_view check = node.may_fail ? "!" : "";
    const std::vector<Expr>& operands = node.operands;
    switch (node.kind) {
    case Expr::Kind::Constant: return value_text(types_, node.type, node.value);
    case Expr::Kind::Variable: return name_text(unit_.variables[node.index].name);
    case Expr::Kind::Local: return locals_[node.index];
    case Expr::Kind::Member:
      return expr(operands[0]) + "." + name_text(types_[operands[0].type].members[node.index].name);
    case Expr::Kind::Element: return fmt::format("{}[{}]{}", expr(operands[0]), expr(operands[1]), check);
    case Expr::Kind::List:
      return types_[node.type].is_list() ? "[" + list(operands) + "]"
                                         : fmt::format("{}({})", name_text(types_[node.type].name), list(operands));
    case Expr::Kind::Cast: return fmt::format("{}{}({})", name_text(types_[node.type].name), check, list(operands));
    case Expr::Kind::Fit: return fmt::format("fit{}<{}>({})", check, type_text(types_, node.type), list(operands));
    case Expr::Kind::HasRoom:
      return fmt::format("has_room({}, {})", name_text(component_->ports[sys::PortId(node.index)].name),
                         name_text(program_.system.messages[sys::MessageId(node.value.as_bits())].name));
    default: return operation(node, check);
    }
  }

  std::string operation(const Expr& node, std::string_view check) const {
    const auto operand = [&](std::size_t i) {
      const Expr& inner = node.operands[i];
      const bool is_clear = node.op >= Op::And && node.op != Op::Choice && (inner.op < Op::And || inner.op == node.op);
      return is_infix(inner.op) && !is_clear ? "(" + expr(inner) + ")" : expr(inner);
    };
    if (node.op == Op::Choice) return fmt::format("{} ? {} : {}", operand(0), operand(1), operand(2));
    if (is_infix(node.op)) return fmt::format("{} {}{} {}", operand(0), spelling_of(node.op), check, operand(1));
    return fmt::format("{}{}{}", spelling_of(node.op), check,
                       is_prefix(node.op) ? operand(0) : "(" + list(node.operands) + ")");
  }

  const prog::Program& program_;
  const prog::Types& types_;
  const prog::Unit& unit_;
  const sys::Component* component_;
  const prog::Procedure& procedure_;
  std::vector<std::string> locals_;
  std::string text_;
  std::size_t depth_ = 1;
};

} // namespace

std::string name_text(const std::string& name) {
  return name.find_first_of(" .") == std::string::npos ? name : "`" + name + "`";
}

std::string type_text(const prog::Types& types, prog::TypeId id) {
  const sys::Type& type = types[id];
  if (type.is_list())
    return fmt::format("{}[{}]",
                       types[type.element].range ? "(" + type_text(types, type.element) + ")"
                                                 : type_text(types, type.element),
                       type.length);
  if (const wire::Signal* grid = types.grid_of(id))
    return fmt::format("{} bits scale {} offset {}", grid->bits, grid->scaling->scale(), grid->scaling->offset());
  if (!type.range || type.kind == sys::Type::Kind::Enum) return name_text(type.name);
  if (id == types.delay()) return "delay";
  return fmt::format("{} in {}..{}", name_text(type.name), value_text(types, id, type.range->low),
                     value_text(types, id, type.range->high));
}

std::string value_text(const prog::Types& types, prog::TypeId id, const Value& value) {
  const std::string text = types.text_of(id, value);
  if (value.kind() == Value::Kind::Text) return "\"" + text + "\"";
  return types[id].kind == sys::Type::Kind::Enum ? name_text(text) : text;
}

std::string procedure_text(const prog::Program& program, const prog::Unit& unit, const sys::Component* component,
                           const prog::Procedure& procedure) {
  return Writer(program, unit, component, procedure).write();
}

} // namespace archec::program_text
