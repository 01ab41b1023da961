#include "proof/wording.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

std::string some_of(std::vector<std::string> names) {
  if (constexpr std::size_t most_named = 4; names.size() > most_named) {
    const std::size_t others = names.size() - most_named + 1;
    names.resize(most_named);
    names.back() = fmt::format("{} more", others);
  }
  return listed(names);
}

std::string text_of(const sys::System& system, const sys::Bound& bound) {
  std::string values;
  for (const Range& range : bound.values)
    values +=
        (values.empty() ? "" : ", ") + to_text(range.low) + (range.low == range.high ? "" : ".." + to_text(range.high));
  const sys::Message& message = system.messages[bound.message];
  return fmt::format("{}.{} in {{{}}}", message.name, message.fields[bound.field].name, values);
}

bool assumes_of(const sys::Component& component, sys::PortId port) {
  return std::ranges::any_of(component.contract, [&](const sys::Clause& clause) {
    return clause.assumes && std::ranges::any_of(clause.terms, [&](const sys::Term& term) {
             return std::ranges::count(term.fields, port, &sys::PortField::port) > 0;
           });
  });
}

} // namespace

std::string counted_in_groups(std::uint64_t count, std::string_view noun) {
  std::string text = counted(count, noun);
  for (std::size_t digits = text.find(' '); digits > 3; digits -= 3) text.insert(digits - 3, 1, ',');
  return text;
}

std::string how_far(const Report& report, std::size_t most_bytes) {
  const bool is_memory = report.limit == Limit::Memory;
  std::string text = fmt::format("the search reached {} after {}",
                                 is_memory ? fmt::format("its {} MB of memory", most_bytes >> 20U) : "its time limit",
                                 counted_in_groups(report.states, "state"));
  if (report.is_by_bits)
    text = fmt::format("a bitstate search of {} found nothing", counted_in_groups(report.states, "state"));
  if (report.depth > 0) text += fmt::format("; no run of up to {} breaks it", counted_in_groups(report.depth, "step"));
  std::vector<std::string> widest;
  widest.reserve(report.widest.size());
  for (const auto& [name, count] : report.widest)
    widest.push_back(fmt::format("{} ({} or more)", name, counted_in_groups(count, "value")));
  if (!widest.empty()) text += "; the space is large because of " + listed(widest);
  if (report.is_by_bits) return text;
  return fmt::format("{}; narrow ranges or add a `bound`, raise `{}`{}", text, is_memory ? "--max-memory" : "--timeout",
                     report.depth > 0 ? ", or hunt for bugs with `--bitstate`" : "");
}

std::string what_was_sampled(const std::set<std::string>& names) {
  return fmt::format(
      "only some values of {} were tried, since there are too many and they are computed with; narrow the "
      "range, or add a `bound`",
      some_of({names.begin(), names.end()}));
}

std::string premises_of(const Stage& stage, const std::set<Nanoseconds>& ticks, const std::set<MoveId>& inputs) {
  const sys::System& system = stage.system;
  std::vector<std::string> premises{"a tick of " + format_duration(*ticks.rbegin())};
  std::set<std::string> periodic;
  std::set<std::string> ports;
  std::set<std::string> assuming;
  std::set<std::string> bounds;
  for (const MoveId id : inputs) {
    const lower::Environment::Input& input = stage.environment.inputs[stage.moves[id].index];
    const sys::Message& message = system.messages[input.message];
    if (message.period)
      periodic.insert(fmt::format("{} every {}", message.name, format_duration(*message.period)));
    else
      ports.insert(prog::port_name(system, input.at.part, input.at.port));
    if (assumes_of(system.component_of(input.at.part), input.at.port))
      assuming.insert(system.parts[input.at.part].name);
    for (const sys::Bound& bound : system.bounds)
      if (bound.message == input.message) bounds.insert("the bound " + text_of(system, bound));
  }
  if (!periodic.empty()) premises.push_back(some_of({periodic.begin(), periodic.end()}));
  if (!ports.empty()) premises.push_back("at most one input a tick at " + some_of({ports.begin(), ports.end()}));
  if (!assuming.empty())
    premises.push_back("inputs within the contract of " + some_of({assuming.begin(), assuming.end()}));
  premises.insert(premises.end(), bounds.begin(), bounds.end());
  std::string text;
  for (const std::string& premise : premises) text += (text.empty() ? "" : "; ") + premise;
  return text;
}

} // namespace archec::verify
