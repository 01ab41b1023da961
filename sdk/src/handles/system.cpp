#include "handles/access.hpp"

namespace archec {
namespace {

using sys::Access;

const sys::Port& get(const Port& port) { return Access::in(Access::owning_component(port).ports, port); }
const sys::Component& get(const Component& component) {
  return Access::in(Access::system(component).components, component);
}
const sys::Part& get(const Part& part) { return Access::in(Access::system(part).parts, part); }
const sys::Link& get(const Link& link) { return Access::in(Access::system(link).links, link); }
const sys::Requirement& get(const Requirement& requirement) {
  return Access::in(Access::system(requirement).requirements, requirement);
}
const sys::Thread& get(const Thread& thread) {
  return Access::system(thread).binaries[Access::owner(thread)].threads[Access::index(thread)];
}
const sys::Deadline& get(const Deadline& deadline) {
  return Access::analysis(deadline).deadlines(sys::PartId(Access::owner(deadline)))[Access::index(deadline)];
}

const sys::Fault& get(const Fault& fault) { return *Access::analysis(fault).faults()[Access::index(fault)]; }

Port port_at(const Link& link, const sys::LinkEnd& end) {
  return Access::make<Port>(Access::analysis(link), end.port.index(),
                            Access::system(link).parts[end.part].component.index());
}

} // namespace

const std::string& Port::name() const { return get(*this).name; }
Location Port::where() const { return get(*this).where; }
const std::string& Port::medium() const { return get(*this).medium; }
bool Port::takes_any() const { return get(*this).takes_any(); }
std::vector<Message> Port::receives() const { return Access::each<Message>(*this, get(*this).receives); }
std::vector<Message> Port::sends() const { return Access::each<Message>(*this, get(*this).sends); }

Nanoseconds Deadline::length() const { return get(*this).length; }
Location Deadline::where() const { return get(*this).where; }
const std::string& Deadline::text() const { return get(*this).text; }

const std::string& Component::name() const { return get(*this).name; }
Location Component::where() const { return get(*this).where; }
std::vector<Port> Component::ports() const {
  return Access::each<Port>(*this, get(*this).ports.ids(), Access::index(*this));
}
std::vector<Clause> Component::contract() const {
  return Access::first<Clause>(*this, get(*this).contract.size(), Access::index(*this));
}

std::vector<State> Component::states() const {
  const sys::Table<sys::State>& all = get(*this).machine.states;
  std::vector<State> states = Access::each<State>(*this, all.ids(), Access::index(*this));
  std::erase_if(states, [&](const State& state) { return Access::in(all, state).kind != sys::State::Kind::State; });
  return states;
}

std::vector<Transition> Component::transitions() const {
  return Access::each<Transition>(*this, get(*this).machine.transitions.ids(), Access::index(*this));
}

bool Component::calls_goto() const {
  bool found = false;
  sys::for_each_action(get(*this),
                       [&](const sys::Action& action) { found = found || action.kind == sys::Action::Kind::Goto; });
  return found;
}

const std::string& Part::name() const { return get(*this).name; }
Location Part::where() const { return get(*this).where; }
Component Part::component() const {
  return Access::make<Component>(Access::analysis(*this), get(*this).component.index());
}

std::vector<Deadline> Part::deadlines() const {
  const sys::PartId id(Access::index(*this));
  return Access::first<Deadline>(*this, Access::analysis(*this).deadlines(id).size(), id.index());
}

Location Link::where() const { return get(*this).where; }
Part Link::from_part() const { return Access::make<Part>(Access::analysis(*this), get(*this).from.part.index()); }
Port Link::from_port() const { return port_at(*this, get(*this).from); }
Part Link::to_part() const { return Access::make<Part>(Access::analysis(*this), get(*this).to.part.index()); }
Port Link::to_port() const { return port_at(*this, get(*this).to); }
bool Link::carries_a_message() const { return sys::carries_a_message(Access::system(*this), get(*this)); }

const std::string& Thread::name() const { return get(*this).name; }
Location Thread::where() const { return get(*this).where; }
std::optional<Nanoseconds> Thread::period() const { return get(*this).period; }
std::vector<Part> Thread::parts() const {
  return Access::each<Part>(*this, Access::analysis(*this).parts_of(get(*this)));
}

const std::string& Requirement::id() const { return get(*this).name; }
Location Requirement::where() const { return get(*this).where; }
const std::string& Requirement::title() const { return get(*this).title; }
const std::string& Requirement::text() const { return get(*this).text; }

const std::string& Fault::verb() const { return get(*this).verb; }
Location Fault::where() const { return get(*this).where; }
std::optional<Diagnostic> Fault::problem() const { return Access::analysis(*this).review(get(*this)); }

const std::string& System::name() const { return Access::system(*this).name; }
std::vector<Message> System::messages() const {
  return Access::each<Message>(*this, Access::system(*this).messages.ids());
}
std::vector<Part> System::parts() const { return Access::each<Part>(*this, Access::system(*this).parts.ids()); }
std::vector<Link> System::links() const { return Access::each<Link>(*this, Access::system(*this).links.ids()); }
std::vector<Bus> System::buses() const { return Access::each<Bus>(*this, Access::system(*this).buses.ids()); }

std::vector<Component> System::components() const {
  std::vector<Component> components = Access::each<Component>(*this, Access::system(*this).components.ids());
  std::erase_if(components, [](const Component& component) { return get(component).abstract; });
  return components;
}

std::vector<Thread> System::threads() const {
  const std::vector<sys::Binary>& binaries = Access::system(*this).binaries;
  std::vector<Thread> threads;
  for (std::size_t binary = 0; binary < binaries.size(); ++binary)
    std::ranges::copy(Access::first<Thread>(*this, binaries[binary].threads.size(), binary),
                      std::back_inserter(threads));
  return threads;
}

std::vector<Requirement> System::requirements() const {
  return Access::each<Requirement>(*this, Access::system(*this).requirements.ids());
}
std::vector<Obligation> System::obligations() const {
  return Access::first<Obligation>(*this, Access::analysis(*this).obligations().size());
}
std::vector<Fault> System::faults() const {
  return Access::first<Fault>(*this, Access::analysis(*this).faults().size());
}

} // namespace archec
