#include "testing/coverage.hpp"

#include <fmt/core.h>

namespace archec::test {
namespace {

using Role = prog::Procedure::Role;

template <class Key>
std::uint64_t count_of(const std::map<Key, std::uint64_t>& counts, const std::type_identity_t<Key>& key) {
  const auto found = counts.find(key);
  return found != counts.end() ? found->second : 0;
}

/// Joins the items of one name, as the variants of a component have.
class Tally {
public:
  explicit Tally(std::string of) : measure_{std::move(of)} {}

  void add(const std::string& name, Location where, std::uint64_t hits) { add(name, name, where, hits); }
  void add(const std::string& name, const std::string& element, Location where, std::uint64_t hits) {
    const auto [known, is_new] = positions_.try_emplace(name, measure_.items.size());
    if (is_new) measure_.items.push_back({name, where, 0, element});
    measure_.items[known->second].hits += hits;
  }
  Measure take() { return std::move(measure_); }

private:
  Measure measure_;
  std::map<std::string, std::size_t> positions_;
};

class Survey {
public:
  Survey(const prog::Program& program, const Hits& hits) : program_(program), system_(program.system), hits_(hits) {}

  std::vector<Measure> measure() {
    for (const std::optional<prog::Component>& component : program_.components)
      if (component) add(*component);
    for (const prog::Procedure& function : program_.shared.procedures)
      functions_.add(system_.functions[sys::FunctionId(function.element)].name, function.where,
                     count_of(hits_.calls, &function));
    for (const sys::Function& function : system_.functions)
      if (function.use != sys::Function::Use::Elsewhere) functions_.add(function.name, function.where, 0);
    Tally requirements("requirements");
    for (const sys::Check& check : system_.checks)
      if (check.kind == sys::Check::Kind::Requirement && check.skipped.empty())
        requirements.add(check.id, check.where, count_of(hits_.cases, check.id));
    return {states_.take(), transitions_.take(), messages(), functions_.take(), requirements.take()};
  }

private:
  void add(const prog::Component& component) {
    std::map<std::pair<Role, std::uint32_t>, std::uint64_t> calls;
    for (const prog::Procedure& procedure : component.procedures) {
      calls[{procedure.role == Role::Extern ? Role::Function : procedure.role, procedure.element}] +=
          count_of(hits_.calls, &procedure);
      for_each_statement(procedure.body, [&](const prog::Statement& statement) { sent_.insert(statement.message); });
    }
    const sys::Component& written = system_.components[component.element];
    const std::string owner = owner_of(system_, component.name);
    for (const sys::StateId id : written.machine.states.ids())
      if (const sys::State& state = written.machine.states[id]; state.kind == sys::State::Kind::State)
        states_.add(item_name(owner, state), item_name(component.name, state), state.where,
                    calls[{Role::Enter, id.index()}]);
    for (std::uint32_t i = 0; i < component.transitions.size(); ++i)
      transitions_.add(item_name(owner, component.transitions[i]), item_name(component.name, component.transitions[i]),
                       component.transitions[i].where, calls[{Role::Fire, i}]);
    for (const sys::FunctionId id : written.functions.ids())
      functions_.add(owner + "." + written.functions[id].name, component.name + "." + written.functions[id].name,
                     written.functions[id].where, calls[{Role::Function, id.index()}]);
  }

  Measure messages() const {
    Tally tally("messages");
    for (std::uint32_t i = 0; i < program_.channels.size(); ++i) {
      const prog::Channel& channel = program_.channels[i];
      // Where neither end lists any, only those count that are ever sent.
      const bool takes_any = system_.port_at(channel.from).takes_any() && system_.port_at(channel.to).takes_any();
      const Location where = system_.links[channel.link].where;
      for (const sys::MessageId message : channel.messages)
        if (const std::uint64_t hits = count_of(hits_.messages, {i, message});
            !takes_any || hits > 0 || sent_.contains(message))
          tally.add(
              fmt::format("{} on {}", system_.messages[message].name, channel.name),
              fmt::format("{} on the link at {}:{}", system_.messages[message].name, where.line(), where.column()),
              where, hits);
    }
    return tally.take();
  }

  const prog::Program& program_;
  const sys::System& system_;
  const Hits& hits_;
  std::set<sys::MessageId> sent_;
  Tally states_{"states"};
  Tally transitions_{"transitions"};
  Tally functions_{"functions"};
};

void add_calls(const engine::Engine& engine, const engine::Instance& instance, Hits& hits) {
  for (const prog::ProcedureId id : instance.unit->procedures.ids())
    if (const engine::Word runs = *engine.at(instance[id].runs); runs > 0)
      hits.calls[&instance.unit->procedures[id]] += static_cast<std::uint64_t>(runs);
}

} // namespace

void Hits::add(const Hits& more) {
  for (const auto& [procedure, count] : more.calls) calls[procedure] += count;
  for (const auto& [message, count] : more.messages) messages[message] += count;
}

Hits hits_of(const engine::Engine& engine) {
  const engine::Image& image = engine.image();
  Hits hits;
  add_calls(engine, image.shared, hits);
  for (const engine::Part& part : image.parts) add_calls(engine, part, hits);
  for (const engine::Crossing& crossing : image.crossings)
    for (const engine::Crossing::Hop& hop : crossing.hops)
      if (const engine::Word carried = *engine.at(hop.carried) - engine.waiting_on(hop); carried > 0)
        hits.messages[{hop.channel, crossing.message}] += static_cast<std::uint64_t>(carried);
  return hits;
}

std::string owner_of(const sys::System& system, const std::string& component) {
  const auto is_one = [&](const sys::Part& part) { return system.components[part.component].name == component; };
  return std::ranges::count_if(system.parts, is_one) == 1 ? std::ranges::find_if(system.parts, is_one)->name
                                                          : component;
}

Coverage Measure::summary() const {
  std::vector<Note> missed;
  for (const Item& item : items)
    if (item.hits == 0) missed.emplace_back(item.where, item.name);
  return {of, items.size(), std::move(missed)};
}

std::vector<Measure> measure(const prog::Program& program, const Hits& hits) { return Survey(program, hits).measure(); }

} // namespace archec::test
