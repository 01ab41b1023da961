// Components, each with what is needed to find SysML's features in it. Inherited features are written out in each.
#pragma once

#include "native/values.hpp"

namespace archec::sysml {

struct Blueprint;

/// `wheel[0].cmd`, as a name and perhaps an index for each step.
using Route = std::vector<std::pair<Name, std::optional<std::int64_t>>>;
Expr path_along(const Route& route, Location where);

/// A part inside a component.
struct Slot {
  Blueprint* blueprint = nullptr;
  Name name;
  std::int64_t count = 1;

  /// Each of `outer`, with each of this slot's parts after it.
  std::vector<Route> routes(const std::vector<Route>& outer, Frames& frames) const;
};

/// A directed feature: the port that has it, and the messages that it stands for.
struct Item {
  std::size_t port = 0;
  std::vector<const Signal*> signals;
};

/// A `send ... to` that still needs its link, which only a whole around both ends can have.
struct Parcel {
  Route from;
  const Frame* addressee = nullptr;
  const Signal* signal = nullptr;
  Location where;
  std::vector<Route> to; ///< Once the addressee is found.
};

struct Blueprint {
  const Frame* root = nullptr;
  model::Component component;
  std::map<const Frame*, Slot> slots;
  std::map<const Frame*, std::size_t> ports;
  std::map<const Frame*, Item> items;
  std::map<const Frame*, std::string> variables;
  std::set<const Frame*> open_variables; ///< Those that the model gives no value to start with.
  std::map<const Signal*, std::size_t> inboxes;
  std::vector<Parcel> parcels;
  Namer member_names;
  int uses = 0;
  bool is_drawn = false;
  bool has_arche = false;
  /// Why it, or a part of it, may do in SysML what it does not do here. It follows "since".
  std::string doubt;

  /// Nothing says what it does.
  bool is_black_box() const { return !component.machine && component.parts.empty() && !has_arche; }
  /// It has only parts and links, and so can be a system.
  bool is_assembly() const;
  void have_doubt(const std::string& why) { doubt = doubt.empty() ? why : doubt; }
  /// A doubt that the component itself keeps, so that no proof passes in any system that has it.
  void leave_out(const std::string& what, Location where, std::string_view fault);
  void leave_out(const Element& skipped) { leave_out("the " + kind_of(skipped), skipped.span.where, "was skipped"); }
  /// A call of an `extern fn`, which a proof tries with every value. A test takes the lowest.
  Expr any_value(const model::TypeRef& type, Location where);
  /// False in a test, and either way in a proof.
  Expr either(Location where) { return any_value({.name = {"bool", where}}, where); }
};

class Blueprints {
public:
  Blueprints(Translation& t, Data& data) : t_(t), data_(data) {}

  /// Every part def, and every state machine that no part exhibits.
  void draw_definitions();
  /// For a definition, or a usage. One that adds nothing to its type has that type's.
  Blueprint& of(const Element& element);
  /// A whole of these parts of a package, and its connections.
  Blueprint& assemble(const Element& package, const Elements& parts);
  /// A component for this part alone, if others share the one that it has.
  Blueprint& single_out(Blueprint& whole, Slot& slot);
  /// Adds them all to the file.
  void deliver();

  std::deque<Blueprint>& all() { return all_; }

private:
  const Element& shape_of(const Element& element);
  Name name_of(const Element& element);
  void draw(Blueprint& blueprint);
  void add_part(Blueprint& whole, const Frame& part);
  std::int64_t count_of(Blueprint& whole, const Frame& part);
  void note_what_is_missing(Blueprint& blueprint);
  void draw_lone_machines();

  Translation& t_;
  Data& data_;
  std::deque<Blueprint> all_;
  std::map<const Element*, Blueprint*> by_element_;
  std::map<const Element*, Name> names_;
  int depth_ = 0;
};

// doubts.cpp
/// Whether there is anything in an action that sends, receives or assigns, or may do so.
bool acts(Names& names, const Element& action);

// ports.cpp
void add_ports(Translation& t, Data& data, Blueprint& blueprint);
/// Lets the port pass a message that its features do not list.
void let_pass(model::Port& port, const Signal& signal, bool out);
bool passes(const model::Port& port, const Signal& signal, bool out);

// attributes.cpp
/// Those of a part or a state. What cannot be an initial value is set by actions in `start`.
void add_attributes(Translation& t, Data& data, Blueprint& blueprint, const Frame& owner, model::Block& start);
/// Gives the component's own variables.
Values::Reader own_variables(Translation& t, const Blueprint& blueprint);

// connections.cpp
void add_connections(Translation& t, Blueprint& whole);

// states.cpp
void add_machine(Translation& t, Data& data, Blueprint& blueprint);

} // namespace archec::sysml
