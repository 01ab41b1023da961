#include <archec/rule.hpp>

#include <fmt/core.h>
#include <stdexcept>

namespace archec {
namespace {

template <class Handles, class Describe>
std::string joined(const Handles& handles, const Describe& describe) {
  std::string text;
  for (const auto& handle : handles) text += fmt::format(" {}", std::invoke(describe, handle));
  return text;
}

void survey(const Component& component, Lint& lint) {
  for (const Port& port : component.ports())
    lint.hint(port.where(), fmt::format("port {}{}:{} ->{}", port.name(), port.takes_any() ? " any" : "",
                                        joined(port.receives(), &Message::name), joined(port.sends(), &Message::name)));
  for (const Clause& clause : component.contract()) lint.hint(clause.where(), clause.text());
  for (const State& state : component.states())
    lint.hint(state.where(),
              fmt::format("state {} in {}:{}", state.path(), state.parent() ? state.parent()->name() : "-",
                          joined(state.children(), &State::name)));
  const auto line = [](const Transition& transition) { return transition.where().line(); };
  for (const Transition& transition : component.transitions())
    lint.hint(transition.where(),
              transition.is_spontaneous() ? "spontaneous" : "after" + joined(transition.tried_before(), line));
}

void survey(const Message& message, Lint& lint) {
  const auto text = [](std::optional<double> end) { return end ? fmt::format("{}", *end) : "-"; };
  for (const Field& field : message.fields())
    if (field.minimum() || !field.unit().empty())
      lint.hint(message.where(), fmt::format("field {}: {}..{} {}", field.name(), text(field.minimum()),
                                             text(field.maximum()), field.unit()));
}

class Survey final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Component& component : system.components()) survey(component, lint);
    for (const Message& message : system.messages()) survey(message, lint);
    for (const Part& part : system.parts())
      lint.hint(part.where(), fmt::format("part {}.{}: {}", system.name(), part.name(), part.component().name()));
    for (const Requirement& requirement : system.requirements())
      lint.hint(requirement.where(),
                fmt::format("{}|{}|{}", requirement.id(), requirement.title(), requirement.text()));
  }
};

class Throwing final : public Rule {
  void check(const System& /*system*/, Lint& /*lint*/) const override { throw std::runtime_error("out of order"); }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Survey, archec::Throwing)
