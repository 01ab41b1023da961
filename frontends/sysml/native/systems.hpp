// The systems of a file, and the parts in them.
#pragma once

#include "native/blueprints.hpp"

namespace archec::sysml {

/// A part of a system, or the system itself.
struct Instance {
  const Frame* frame = nullptr;
  Blueprint* blueprint = nullptr;
  std::vector<Route> routes;        ///< From the system's name. Several if it is, or lies in, an array.
  const Instance* system = nullptr; ///< Itself, for a system.
  Blueprint* whole = nullptr;       ///< That which has its slot.
  Slot* slot = nullptr;
};

class Systems {
public:
  /// Chooses them: from the first document, or from the others if that has none.
  Systems(Translation& t, Blueprints& blueprints);

  const std::deque<Instance>& instances() const { return instances_; }
  /// Null if it is no part of any.
  const Instance* find(const Frame* frame) const;
  /// Adds them to the file, once nothing changes their parts any more.
  void deliver();

private:
  void add_document(const Document& document);
  void add_package(const Element& package);
  void add_definitions(const Document& document);
  void add(Blueprint& blueprint, const Element& element);
  void add_parts(const Instance& whole);

  Translation& t_;
  Blueprints& blueprints_;
  std::set<const Element*> used_; ///< What other parts are typed by, or specialise.
  std::deque<Instance> instances_;
  std::map<const Frame*, const Instance*> by_frame_;
};

} // namespace archec::sysml
