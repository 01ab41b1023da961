#include "module.hpp"

#include "flat/export/export.hpp"

#include <fmt/core.h>

namespace archec::nusmv {
namespace {

using Bond = Expressions::Bond;
using Kind = Variable::Kind;

constexpr std::size_t page_width = 120;

std::string remark_on(Location where) {
  return where.line() > 0 ? "  -- " + flat::as_comment(flat::source_of(where)) : "";
}

} // namespace

void add_comment(Lines& lines, std::string_view indentation, std::string_view text, Location where) {
  const std::string whole = flat::with_source(text, where);
  for (const std::string& line : codegen::wrapped(flat::as_comment(whole), page_width - indentation.size() - 3))
    lines.push_back({fmt::format("{}-- {}", indentation, line), where});
}

void add_code(Lines& lines, const std::string& indentation, std::string_view text, Location where) {
  for (const char* hanging = ""; const std::string& line : codegen::wrapped(text, page_width - indentation.size() - 4))
    lines.push_back({fmt::format("{}{}{}", indentation, std::exchange(hanging, "    "), line), where});
}

void add_section(Lines& lines, const char* keyword, const Lines& body) {
  if (body.empty()) return;
  lines.push_back({keyword});
  lines.insert(lines.end(), body.begin(), body.end());
}

Module::Module(const Machine& machine, Names& names, Owner owner)
    : scope(machine, names, owner), expressions(scope), machine_(machine) {
  announce_terms();
  for (const Definition& definition : machine.glossary.definitions())
    if (definition.home == owner) add_definition(definition);
  for (VariableId id = 0; id < machine.variables.size(); ++id)
    if (is_own(machine.variables[id])) add_variable(id);
  for (std::uint32_t number = 0; number < machine.net.moves.size(); ++number)
    if (is_own(machine.net.moves[number])) add_guard(number);
}

bool Module::is_own(const Variable& variable) const {
  return variable.kind == Kind::Kept && variable.cell->owner == scope.owner && !variable.is_fixed();
}

void Module::announce_terms() {
  for (const Definition& definition : machine_.glossary.definitions())
    if (definition.home == scope.owner)
      for (const Term& operand : definition.meaning->operands) expressions.announce(operand);
  for (const Variable& variable : machine_.variables)
    if (is_own(variable) || (variable.kind == Kind::Signal && scope.owner == Owner()))
      for (const auto& [cause, when, value] : variable.cases)
        for (const Term& term : {when, value}) expressions.announce(term);
  for (std::size_t number = 0; number < machine_.net.moves.size(); ++number)
    if (is_own(machine_.net.moves[number])) expressions.announce(machine_.is_allowed[number]);
}

void Module::add_definition(const Definition& definition) {
  expressions.where = definition.notes.empty() ? Location() : definition.notes[0].where;
  for (const flat::Statement& note : definition.notes) add_comment(definitions_, "  ", note.text, note.where);
  add_code(definitions_, "  ",
           fmt::format("{} := {};", scope.names.local(definition), expressions.meaning_of(definition)),
           expressions.where);
}

std::string Module::type_of(const Variable& variable) const {
  const Form form = form_of(variable);
  if (form.kind == Form::Kind::Boolean) return "boolean";
  if (form.is_word()) return fmt::format("signed word[{}]", form.width);
  if (!form.is_symbol() && variable.among.size() < 2)
    return fmt::format("{}..{}", to_text(variable.range.low), to_text(variable.range.high));
  std::string values;
  for (std::int64_t value = variable.range.low.as_integer(); value <= variable.range.high.as_integer(); ++value)
    if (form.is_symbol() || is_inside(flat::number(value), variable.among).is(true))
      values += ", " + (form.is_symbol() ? scope.names.symbol(*form.cell, value) : std::to_string(value));
  return "{" + values.substr(2) + "}";
}

void Module::add_variable(VariableId id) {
  const Variable& variable = machine_.variables[id];
  const flat::Cell& cell = *variable.cell;
  const bool is_frozen = id == machine_.variable_for(machine_.schedule.runs.cell);
  if (variable.index == 0) {
    Lines& lines = is_frozen ? frozen_ : variables_;
    const std::string row = cell.length > 0 ? fmt::format("array 0..{} of ", cell.length - 1) : "";
    add_code(lines, "  ", fmt::format("{} : {}{};", scope.names.declared(id), row, type_of(variable)), cell.where);
    lines.back().text += remark_on(cell.where);
    if (form_of(variable).is_word())
      lines.back().text += fmt::format("{} in {}..{}", cell.where.line() > 0 ? "," : "  --", to_text(cell.range.low),
                                       to_text(cell.range.high));
  }
  if (is_frozen) return;
  const std::string name = scope.names.local(id);
  expressions.where = cell.where;
  add_code(assignments_, "  ",
           fmt::format("init({}) := {};", name, expressions.stored(constant(variable.initial(), cell.sort), variable)),
           cell.where);
  add_cases(assignments_, "next(" + name + ")", variable, name);
}

/// Moves and transitions that give it the same value share a line, unless one would then come before another of its
/// cause.
void Module::add_cases(Lines& lines, const std::string& target, const Variable& variable,
                       const std::string& otherwise) {
  struct Branch {
    const flat::Node* node; ///< Of its value, if others may share it.
    std::string when;
    std::string value;
    Location where;
  };
  std::vector<Branch> branches;
  std::map<VariableId, std::ptrdiff_t> last_lines;
  for (const auto& [cause, when, value] : variable.cases) {
    expressions.where = machine_.variables[cause].kind == Kind::Move ? machine_.net.moves[cause].where : Location();
    if (expressions.where.line() == 0) expressions.where = variable.cell->where;
    const bool is_named = when->operands.empty() || machine_.glossary.find(when) != nullptr;
    std::ptrdiff_t& line = last_lines[cause];
    const auto from = is_named ? branches.begin() + line : branches.end();
    line = std::ranges::find(from, branches.end(), &*value, &Branch::node) - branches.begin();
    const std::string test = expressions.condition(when, Bond::Or);
    if (line < std::ssize(branches))
      branches.begin()[line].when += " | " + test;
    else
      branches.push_back({is_named ? &*value : nullptr, test, expressions.stored(value, variable), expressions.where});
  }
  if (branches.empty()) return add_code(lines, "  ", fmt::format("{} := {};", target, otherwise));
  lines.push_back({fmt::format("  {} := case", target)});
  for (const Branch& branch : branches)
    add_code(lines, "    ", fmt::format("{} : {};", branch.when, branch.value), branch.where);
  lines.insert(lines.end(), {{fmt::format("    TRUE : {};", otherwise)}, {"  esac;"}});
}

void Module::add_guard(std::uint32_t number) {
  const Location where = expressions.where = machine_.net.moves[number].where;
  const std::string is_made = expressions.condition(machine_.is_move(number));
  add_code(guards_, "",
           fmt::format("TRANS {} -> {}", is_made, expressions.condition(machine_.is_allowed[number], Bond::Or)), where);
  guards_.back().text += remark_on(where);
  if (number != machine_.schedule.exit) return;
  const std::string has_left = expressions.condition(machine_.in_variables(machine_.schedule.was(Last::Exit)));
  add_code(guards_, "", fmt::format("TRANS {} -> {}", has_left, is_made));
}

void Module::add_inputs() {
  inputs_.push_back({"  move : {"});
  for (std::uint32_t number = 0; const Move& move : machine_.net.moves) {
    const std::string& name = scope.names.of_move(number++);
    inputs_.push_back(
        {"    " + name + (number < machine_.net.moves.size() ? "," : "") + remark_on(move.where), move.where});
  }
  inputs_.push_back({"  };"});
  for (VariableId id = 0; id < machine_.variables.size(); ++id) {
    const Variable& pick = machine_.variables[id];
    if (pick.kind != Kind::Pick || pick.is_fixed()) continue;
    add_code(inputs_, "  ", fmt::format("{} : {};", scope.names.local(id), type_of(pick)), pick.cell->where);
    const Form form = form_of(pick);
    if (!form.is_word() && !(form.is_symbol() && pick.among.size() > 1)) continue;
    // Its type has more values than it may take.
    std::string allowed;
    for (const Range& range : pick.among) {
      const auto text = [&](const Value& value) { return expressions.stored(constant(value, pick.cell->sort), pick); };
      if (form.is_word() && range.low != range.high)
        allowed +=
            fmt::format(" | ({0} >= {1} & {0} <= {2})", scope.names.local(id), text(range.low), text(range.high));
      else
        for (std::int64_t value = range.low.as_integer(); value <= range.high.as_integer(); ++value)
          allowed += fmt::format(" | {} = {}", scope.names.local(id), text(Value::integer(value)));
    }
    add_code(guards_, "", "TRANS " + allowed.substr(3), pick.cell->where);
  }
}

void Module::add_signals(std::set<VariableId> read) {
  std::string symbols;
  for (const std::string& symbol : scope.names.loose_symbols()) symbols += ", " + symbol;
  if (!symbols.empty()) add_code(constants_, "  ", symbols.substr(2) + ";");
  read.insert(scope.signals.begin(), scope.signals.end());
  for (const VariableId id : read) {
    const Variable& signal = machine_.variables[id];
    add_cases(signals_, scope.names.local(id), signal,
              expressions.stored(constant(signal.initial(), signal.cell->sort), signal));
  }
}

Lines Module::body(const Lines& instances) const {
  Lines variables = variables_;
  variables.insert(variables.end(), instances.begin(), instances.end());
  Lines defines;
  for (const auto& [name, meaning] : scope.defines) add_code(defines, "  ", fmt::format("{} := {};", name, meaning));
  for (const Lines* more : {&definitions_, &signals_}) defines.insert(defines.end(), more->begin(), more->end());
  Lines frozen = frozen_;
  Lines assignments = assignments_;
  for (const auto& [is_word, name] : scope.noughts) {
    frozen.push_back(
        {fmt::format("  {} : {};  -- Always 0. It keeps NuSMV from dividing by a 0 that a guard rules out.", name,
                     is_word ? "signed word[1]" : "0..1")});
    assignments.push_back({fmt::format("  init({}) := {};", name, is_word ? "0sb1_0" : "0")});
  }
  Lines lines;
  add_section(lines, "CONSTANTS", constants_);
  add_section(lines, "IVAR", inputs_);
  add_section(lines, "FROZENVAR", frozen);
  add_section(lines, "VAR", variables);
  add_section(lines, "DEFINE", defines);
  add_section(lines, "ASSIGN", assignments);
  lines.insert(lines.end(), guards_.begin(), guards_.end());
  return lines;
}

} // namespace archec::nusmv
