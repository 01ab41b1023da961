// A system while it is being assembled.
#pragma once

#include "adapter.hpp"
#include "demands.hpp"

namespace archec::compose {

/// The messages that pass a port in one direction: those that it lists, or else those that its component uses there.
std::vector<sys::MessageId> messages_at(const sys::Component& component, sys::PortId id, bool sending);

bool has_port_for(const sys::Component& component, sys::MessageId message, bool sending);

class Draft {
public:
  struct Part {
    sys::ComponentId component;
    std::string role; ///< The name that a requirement gives it; may be empty.
    std::vector<const Demand*> satisfies;
  };

  /// No part gets one of the `roles` for a name unless it is given it.
  Draft(const sys::System& library, std::string name, std::set<std::string> roles)
      : library_(&library), name_(std::move(name)), roles_(std::move(roles)) {}

  const std::string& name() const { return name_; }
  const std::vector<Part>& parts() const { return parts_; }
  Part& part(std::size_t index) { return parts_[index]; }
  const std::vector<Adapter>& adapters() const { return adapters_; }
  const sys::Component& component_of(std::size_t part) const { return library_->components[parts_[part].component]; }
  bool has_role(const std::string& role) const { return std::ranges::count(parts_, role, &Part::role) > 0; }
  std::string name_of(std::size_t part) const { return part_names()[part]; }
  /// The name of its part.
  std::string name_of(const Adapter& adapter) const;

  /// It is linked to every part that takes what it sends, or sends what it takes.
  void add(Part part);
  /// It takes the place of the links between its two parts.
  void add(Adapter adapter) { adapters_.push_back(std::move(adapter)); }
  std::vector<Link> links_between(std::size_t a, std::size_t b) const;
  /// The names of those that no part has a port to send.
  std::vector<std::string> unsent(std::span<const sys::MessageId> messages) const;
  /// As it was when it had so many parts.
  Draft with_first(std::size_t parts) const;
  /// With only these parts, in this order.
  Draft reduced_to(std::span<const std::size_t> parts) const;

  /// "sensors.values -> acu.values", for each link between the part and an earlier one, or an adapter in its place.
  std::vector<std::string> links_of(std::size_t part) const;
  /// Its adapters and its system, as Arche.
  std::string text() const;

private:
  std::vector<std::string> part_names() const;
  std::string component_name_of(const Adapter& adapter) const;
  void add_links(std::size_t from, std::size_t to);

  const sys::System* library_;
  std::string name_;
  std::set<std::string> roles_;
  std::vector<Part> parts_;
  std::vector<Link> links_;
  std::vector<Adapter> adapters_;
};

} // namespace archec::compose
