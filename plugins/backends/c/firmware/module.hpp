// One component as a C module: `<part>.h` and `<part>.c`.
#pragma once

#include "code/unit.hpp"
#include "firmware/port.hpp"

#include "codegen/binary_plan.hpp"
#include "codegen/components.hpp"

namespace archec::c {

using codegen::most_commands;

class Module final : public UnitCode {
public:
  /// A function that the user supplies, other than a port's.
  struct Hook {
    Signature signature;
    std::string about;
    prog::ProcedureId procedure; ///< None for the choice of a protocol's branch.
  };

  /// `outlets` are the ports whose messages leave a binary by no bus.
  Module(Project& project, Functions& functions, const prog::Component& component, const std::set<prog::Gate>& outlets);

  std::vector<GeneratedFile> files();

  const prog::Component& component() const { return component_; }
  const std::string& stem() const { return stem_; }
  std::string header() const { return stem_ + ".h"; }
  const std::string& type() const { return type_; }
  /// One of "init", "tick", "timeout" and "next_deadline".
  const std::string& entry(const std::string& name) const { return entries_.at(name); }
  const std::deque<Port>& ports() const { return ports_; }
  /// Null if nothing passes there.
  const Port* port(sys::PortId id, bool sending) const;
  /// Whether whatever connects the module supplies the port's `_send_`, and not only its `_output_`.
  bool asks_to_send(const Port& port) const { return port.sending && (port.driver.empty() || is_deployed_); }
  /// Empty unless a protocol sends there.
  std::string has_room(sys::PortId port) const { return rooms_.contains(port) ? rooms_.at(port) : ""; }
  Signature signature_of(const Port& port, bool of_driver = false) const;
  Signature room_signature(sys::PortId port) const;
  const std::vector<Hook>& hooks() const { return hooks_; }
  std::size_t timers() const { return timers_.size(); }

  // For a module at the place `self`:
  Code variable(const std::string& self, std::uint32_t index) const;
  Code is_in(const std::string& self, sys::StateId state) const;
  /// A call of a function or of the settling, by code that includes the module's source.
  std::string call_of(const std::string& self, prog::ProcedureId id, Texts arguments) const;
  /// Runs what `take` writes for each command that waits at the port, given its place.
  void take_commands(Source& out, const std::string& self, const Port& port,
                     const std::function<void(const std::string&)>& take) const;

  Code read(const prog::Expr& expr, Source& out) override;
  std::string call(const prog::Callee& callee, Texts arguments, Body& body) override;
  void effect(const prog::Statement& statement, Body& body) override;

private:
  using Access = codegen::Access;
  /// What it calls, which decides where it stands in the file.
  enum class Layer : std::uint8_t { Actions, States, Transitions };

  // In module.cpp
  std::string add_name(const std::string& name) { return project_.names.add(stem_ + "_" + name); }
  std::string add_constant(const std::string& name) {
    return project_.names.add(codegen::upper_case(stem_ + "_" + name));
  }
  void name_ports(const std::set<prog::Gate>& outlets);
  void add_port(Port port, bool has_driver);
  bool needs_fields(sys::PortId port, sys::MessageId message) const;
  void name_states();
  void name_variables();
  void name_procedures();
  void name_procedure(prog::ProcedureId id);
  Layer layer_of(prog::ProcedureId id);
  void find_hooks();
  std::string self_parameter(Access access) const;
  bool leaves_inner_states(prog::ProcedureId exit);

  // In module_header.cpp
  GeneratedFile write_header();
  bool is_in_struct(const std::string& enum_type) const;
  void write_enums(Source& out) const;
  void write_struct(Source& out) const;
  void declare_entries(Source& out) const;
  void declare_supplied(Source& out) const;

  // In module_machine.cpp
  void write_layer(Source& out, Layer layer);
  void write_procedure(Source& out, prog::ProcedureId id);
  void write_states(Source& out, prog::Procedure::Role role);
  void write_transitions(Source& out);
  void write_inside(Source& out, const codegen::Tidied& code, const Texts& taken, const std::string& fields = "");
  /// The message whose fields it is given, if any.
  sys::MessageId trigger_of(prog::ProcedureId fire) const;
  std::string firing(prog::ProcedureId id, const Texts& arguments, Body& body);
  void send(const prog::Statement& statement, Body& body);
  Landmark landmark(sys::Element::Kind kind, Location where, prog::ProcedureId runs = {}) const;

  // In module_entries.cpp
  GeneratedFile write_source();
  void write_open_sends(Source& out);
  void write_timers(Source& out);
  void write_receiving(Source& out, const Port& port);
  void write_command(Source& out, const Port& port);
  void write_init(Source& out);
  void write_tick(Source& out);
  void write_deadlines(Source& out);
  void expire_until(Source& out, const std::string& time) const;
  void write_attempts(Source& out);
  void write_outer_calls(Source& out);
  /// One that takes a step at `now`.
  Signature stepping(const std::string& name, std::string result = "void") const;

  const prog::Component& component_;
  const sys::Component& written_;
  Types& types_;
  std::string stem_;
  std::string type_;
  bool is_deployed_ = false;
  std::map<std::string, std::string> entries_; ///< With the static functions that every module has.
  std::deque<Port> ports_;
  std::map<sys::PortId, std::string> receivers_; ///< Static.
  std::map<sys::PortId, std::string> deadlines_;
  std::map<sys::PortId, std::string> rooms_;
  std::map<sys::PortId, std::string> command_members_;

  std::string state_type_;
  Texts states_;                       ///< The root's stands for none.
  std::map<std::string, Texts> enums_; ///< Those of lowering, other than of states.
  Texts members_;                      ///< For each variable.
  Texts timers_;
  std::string timer_type_;
  std::map<prog::ProcedureId, std::string> transitions_; ///< By what fires each.
  std::string transition_type_;
  std::string trigger_type_;
  std::set<sys::MessageId> triggers_; ///< Those that a transition's actions read.

  std::vector<Access> access_;
  std::vector<Layer> layers_;
  std::set<prog::ProcedureId> inlined_;            ///< Steps, which stand inside an entry.
  std::map<prog::ProcedureId, std::string> outer_; ///< Functions that only others call, with their public names.
  std::vector<std::pair<Signature, std::string>> outer_declarations_;
  std::vector<Hook> hooks_;
  std::string branch_;
};

/// Those of all the components that have a part.
class Modules {
public:
  Modules(Project& project, Functions& functions, const std::set<prog::Gate>& outlets);

  Module& of(sys::PartId part) const { return *modules_.at(system_.parts[part].component); }
  const std::map<sys::ComponentId, std::unique_ptr<Module>>& all() const { return modules_; }

private:
  const sys::System& system_;
  std::map<sys::ComponentId, std::unique_ptr<Module>> modules_;
};

} // namespace archec::c
