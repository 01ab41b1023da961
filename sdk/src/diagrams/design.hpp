// A whole model, whichever systems it has, with each element once. Diagrams and the specification are made from this.
#pragma once

#include "extension/workspace.hpp"
#include "model/model.hpp"
#include "system/system.hpp"

#include <span>

namespace archec::diagrams {

/// An element, with the system whose ids it uses.
template <class Element>
struct In {
  const sys::System& system;
  const Element& element;
};

struct Design {
  /// Its model must have no errors.
  explicit Design(Workspace& workspace);

  /// Empty if it extends none.
  std::string base_of(const std::string& component) const;
  /// What a requirement or a chain asks for in formulas and sentences, as Arche writes it; without its `text`.
  std::vector<std::string> statements_of(const std::string& id) const;

  const model::Model& model;
  std::vector<const sys::System*> systems;
  std::vector<In<sys::Component>> components; ///< Of several variants, the first.
  std::vector<In<sys::Part>> composites;      ///< One part of each component that has parts.
  // Each of these is from a system that it applies to, if there is one.
  std::vector<In<sys::Check>> checks;
  std::vector<In<sys::Case>> cases;
  std::vector<In<sys::FailureMode>> failure_modes;

private:
  void add_statements(const std::string& prefix, const std::vector<model::Requirement>& requirements);

  std::map<std::string, std::string> bases_;
  std::map<std::string, std::vector<std::string>> statements_;
};

inline bool has_states(const sys::Component& component) { return component.machine.states.size() > 1; }

/// The parts directly inside that one, or with none at the top of the system.
std::vector<sys::PartId> parts_in(const sys::System& system, sys::PartId whole);
/// The same for links.
std::vector<const sys::Link*> links_in(const sys::System& system, sys::PartId whole);
/// The last piece of its path.
std::string own_name(const sys::System& system, sys::PartId part);

/// A name that can be a file's, or an id in a page, whatever `name` holds. No two names give the same.
std::string slug_of(std::string_view kind, std::string_view name);

} // namespace archec::diagrams
