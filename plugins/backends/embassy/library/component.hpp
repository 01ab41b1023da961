// One component as a Rust module: `model/src/components/NAME.rs`.
#pragma once

#include "code/functions.hpp"
#include "library/port.hpp"

#include "codegen/components.hpp"

namespace archec::embassy {

class Component final : public Scope {
public:
  /// A method of its trait `Ports`, other than a port's.
  struct Hook {
    Signature signature; ///< Its first parameter is `&mut self`.
    std::string about;
    prog::ProcedureId procedure; ///< None for the choice of a protocol's branch.
  };

  Component(Project& project, const Functions& functions, const prog::Component& component);
  Component(const Component&) = delete;
  Component& operator=(const Component&) = delete;

  GeneratedFile file();

  const prog::Component& lowered() const { return component_; }
  const std::string& module() const { return module_; }
  const std::string& type() const { return type_; }
  /// "brakes::Ports"
  std::string trait() const { return module_ + "::Ports"; }
  const std::deque<Port>& ports() const { return ports_; }
  /// Null if nothing passes there.
  const Port* port(sys::PortId id, bool sending) const;
  /// Of a port that sends, in the trait. The parameters are `now` and `message`, or only `message`.
  static Signature send_signature(const Port& port);
  Signature room_signature(const Port& port) const;
  const std::vector<Hook>& hooks() const { return hooks_; }
  /// Of a spontaneous transition's attempt, it is public and takes `(now, io)`.
  const std::string& name_of(prog::ProcedureId id) const { return names_[id.index()]; }

  /// The method that gives a variable of the model, or a block's active state.
  const std::string& getter_of(std::uint32_t variable) const { return getters_[variable]; }

  // For code in the same crate, and an instance at the place `self`:
  Code variable(const std::string& self, std::uint32_t index) const;
  Code is_in(const std::string& self, sys::StateId state) const;
  /// A call of a function, an `extern` one too, or of the settling. `io` is a `&mut impl Ports`. It takes no step, and
  /// leaves the clock as it is.
  std::string call_of(const std::string& self, prog::ProcedureId id, Texts arguments, const std::string& io) const;

  Code read(const prog::Expr& expr) override;
  Code written(const prog::Expr& variable) override;
  const prog::Procedure& procedure_of(const prog::Callee& callee) const override;
  std::string call(const prog::Callee& callee, Texts arguments, Body& body) override;
  void effect(const prog::Statement& statement, Body& body) override;

private:
  /// What a method needs of its instance, and of its `io`.
  struct Needs {
    enum class Io : std::uint8_t { Nothing, Host, Ports };
    codegen::Access self = codegen::Access::None;
    Io io = Io::Nothing;

    void add(const Needs& more) { *this = {std::max(self, more.self), std::max(io, more.io)}; }
  };

  // In component.cpp
  void name_ports();
  void add_port(sys::PortId id, bool sending, std::vector<sys::MessageId> messages);
  void name_variables();
  void name_procedures();
  void name_procedure(prog::ProcedureId id);
  void find_hooks();
  void find_effects(const prog::Statement& statement);
  /// What the step comes down to, if all it does is call that; none if it does nothing.
  prog::ProcedureId resolved(prog::ProcedureId step);
  bool is_users(prog::ProcedureId id) const;
  std::string doc_of(prog::ProcedureId id) const;

  // In component_items.cpp
  void declare_trait(Source& out) const;
  void declare_struct(Source& out);
  void write_getters(Source& out);

  // In component_entries.cpp
  /// One that takes a step at `now`.
  static Signature stepping(std::string name, Texts parameters = {}, std::string result = "");
  /// With its `;`; nothing if the step does nothing.
  Texts taking(prog::ProcedureId step, const std::string& fields = "", const std::string& self = "self");
  void write_inside(Source& out, prog::ProcedureId step, const std::string& fields = "");
  void write_start(Source& out);
  void write_receiving(Source& out, const Port& port);
  void write_timing(Source& out);
  void write_deadline(Source& out, sys::PortId id, const std::string& name);
  void write_attempt(Source& out, const prog::Transition& transition);
  void write_outer(Source& out, prog::ProcedureId id);
  void catch_up(Source& out);
  static void write_catching_up(Source& out);

  // In component_methods.cpp
  void write_methods(Source& out);
  void write_method(Source& out, prog::ProcedureId id);
  void mark(Source& out, prog::ProcedureId id) const;

  Project& project_;
  Types& types_;
  const Functions& functions_;
  const prog::Component& component_;
  const sys::Component& written_;
  std::string module_;
  std::string type_;
  codegen::Identifiers items_;    ///< Of the module.
  codegen::Identifiers methods_;  ///< Of the struct.
  codegen::Identifiers supplied_; ///< Of the trait.
  codegen::Procedures procedures_;

  std::deque<Port> ports_;
  std::map<sys::PortId, std::string> deadlines_;
  Texts fields_;  ///< For each variable.
  Texts getters_; ///< The same; empty if it has none.
  Texts timers_;
  Texts names_; ///< For each procedure; empty if it is not written, or only inside an entry.
  std::map<prog::ProcedureId, std::string> outer_; ///< Functions that only others call, with their public names.
  std::set<prog::ProcedureId> attempts_;
  std::vector<Hook> hooks_;
  std::string branch_;

  std::vector<Needs> needs_; ///< Of each procedure.
  Needs present_;            ///< Of the one that is being written.
  bool catches_up_ = false;
};

/// Those of all the components that have a part.
class Components {
public:
  Components(Project& project, const Functions& functions);

  Component& of(sys::PartId part) const { return *components_.at(system_.parts[part].component); }
  const std::map<sys::ComponentId, std::unique_ptr<Component>>& all() const { return components_; }

private:
  const sys::System& system_;
  std::map<sys::ComponentId, std::unique_ptr<Component>> components_;
};

} // namespace archec::embassy
