#include "names.hpp"

#include <fmt/core.h>

namespace archec::nusmv {

using codegen::identifier_for;
using Kind = Variable::Kind;

/// With those of nuXmv, which reads the same files, and the two that every file uses.
bool is_reserved(std::string_view name) {
  static const codegen::Words words = codegen::words_in(
      "A ABF ABG AF AG ASSIGN AX BU COMPASSION COMPID COMPUTE COMPWFF CONSTANTS CONSTARRAY CONSTRAINT CTLSPEC CTLWFF "
      "DEFINE E EBF EBG EF EG EX F FAIRNESS FALSE FROZENVAR FUN G H IN INIT INVAR INVARSPEC ISA ITYPE IVAR JUSTICE "
      "LTLSPEC LTLWFF MAX MDEFINE MIN MIRROR MODULE NAME NEXTWFF O PRED PREDICATES PSLSPEC READ S SIMPWFF SPEC T TRANS "
      "TRUE U V VAR WRITE X Y Z Word Integer Real abs array bool boolean case count esac extend floor in init integer "
      "max min mod next of process real resize running self signed sizeof swconst toint typeof union unsigned uwconst "
      "word word1 xnor xor acos asin atan cos exp ln pi pow sin sqrt tan "
      "main move");
  return words.contains(name);
}

Names::Names(const Machine& machine) : machine_(machine), everywhere_(is_reserved), own_(machine.variables.size()) {
  for (const Variable& variable : machine.variables)
    if (form_of(variable).is_symbol() && !variable.is_fixed()) name_symbols(*variable.cell);
  for (std::size_t id = 0; const Move& move : machine.net.moves)
    own_[id++] = everywhere_.add(identifier_for(move.name));
  name_instances();
  // The model's own variables choose first.
  for (const bool is_declared : {true, false})
    for (auto id = static_cast<VariableId>(machine.net.moves.size()); id < own_.size(); ++id)
      if (machine.variables[id].cell->is_declared() == is_declared) name_variable(id);
  for (const Definition& each : machine.glossary.definitions())
    defined_[&each] = scope(each.home).add(identifier_for(each.words));
}

void Names::name_symbols(const flat::Cell& cell) {
  std::map<std::string, int> uses;
  for (std::int64_t value = cell.range.low.as_integer(); value <= cell.range.high.as_integer(); ++value) {
    const auto label = std::ranges::find(cell.labels, Value::integer(value), &sys::Label::value);
    const std::string words =
        label != cell.labels.end() ? label->name : fmt::format("is {}{}", value < 0 ? "minus " : "", value);
    std::string& name = labels_[{words, uses[words]++}];
    if (name.empty()) name = everywhere_.add(identifier_for(words));
    symbols_[{&cell, value}] = name;
  }
}

void Names::name_instances() {
  const Net& net = machine_.net;
  for (const auto& [kind, count] :
       {std::pair(Owner::Kind::Part, net.stage.system.parts.size()), std::pair(Owner::Kind::Queue, net.queues.size()),
        std::pair(Owner::Kind::Watch, net.watches.size())})
    for (Owner owner{kind}; owner.index < count; ++owner.index)
      instances_[owner] = scope({}).add(identifier_for(net.name_of(owner)));
}

void Names::name_variable(VariableId id) {
  const Variable& variable = machine_.variables[id];
  if (variable.kind == Kind::Next) return;
  const flat::Cell& cell = *variable.cell;
  const Owner home = home_of(variable);
  std::string words = cell.owner == home ? cell.name : machine_.net.name_of(cell.owner) + " " + cell.name;
  if (variable.kind == Kind::Signal && cell.length > 0) words += fmt::format(" {}", variable.index);
  if (variable.kind == Kind::Pick) words = "any " + words;
  const bool is_in_row = variable.kind == Kind::Kept && variable.index > 0;
  // Each that is kept is followed by its next value.
  own_[id] = is_in_row ? own_[id - 2] : scope(home).add(identifier_for(words));
}

std::set<std::string> Names::loose_symbols() const {
  std::set<std::string> loose;
  for (const auto& [value, name] : symbols_) loose.insert(name);
  for (const auto& [value, name] : symbols_)
    if (value.first->is_kept()) loose.erase(name);
  return loose;
}

Owner Names::home_of(const Variable& variable) { return variable.kind == Kind::Kept ? variable.cell->owner : Owner(); }

codegen::Identifiers& Names::scope(Owner owner) {
  return scopes_.try_emplace(owner, is_reserved, &everywhere_).first->second;
}

std::string Names::local(VariableId id) const {
  const Variable& variable = machine_.variables[id];
  return variable.kind == Kind::Kept && variable.cell->length > 0 ? fmt::format("{}[{}]", own_[id], variable.index)
                                                                  : own_[id];
}

std::string Names::from_main(Owner home, const std::string& name) const {
  return home == Owner() ? name : instances_.at(home) + "." + name;
}

std::string Names::path(VariableId id) const { return from_main(home_of(machine_.variables[id]), local(id)); }
std::string Names::path(const Definition& definition) const { return from_main(definition.home, local(definition)); }

} // namespace archec::nusmv
