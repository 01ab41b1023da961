// A block, a class or the like, on its way to being a component.
#pragma once

#include "translation.hpp"

namespace archec::xmi {

struct Block;

struct KnownPort {
  std::string name;
  model::Direction direction = model::Direction::InOut;
  Traffic traffic;

  bool can_receive(const std::string& message) const;
};

struct KnownPart {
  std::string name;
  const Block* type = nullptr;
  std::size_t count = 1;
};

/// All that a block has, its own or inherited.
struct Members {
  Names names;
  std::vector<KnownPort> ports;
  std::vector<KnownPart> parts;
  /// Indices into those. A feature that is redefined leads to the one in its place.
  std::map<const Element*, std::size_t> port_for;
  std::map<const Element*, std::size_t> part_for;
  std::optional<std::size_t> direct_port; ///< For connectors that end at the block itself.
};

struct Block {
  const Element* element = nullptr;
  Elements lineage;
  const Block* base = nullptr;      ///< The one that it `extends`. With none, it has copies of what it inherits.
  Elements features;                ///< Those that its component declares.
  const Element* machine = nullptr; ///< Its own, or the one that it inherits.
  Members members;
  std::vector<model::Variable> unset; ///< Its own variables that have no default.
  model::Component made;
};

struct Blocks {
  std::deque<Block> all;
  std::map<const Element*, Block*> by_element;
  std::map<const Element*, Elements> association_ends; ///< The parts that a block has only through an association.
  std::set<const Element*> submachines;
  std::set<const Element*> connected;          ///< The properties that connectors end at or lead through.
  std::set<const Element*> connected_directly; ///< The types of those that connectors end at, or in.

  const Block* find(const Element* element) const;
  /// The block of a property's type, or the one that stands in for it; or null.
  const Block* type_of(const Element& property) const;
  /// Its own ports, properties, operations and connectors.
  Elements features_of(const Element& classifier) const;
};

// inheritance.cpp
/// Its own, or else the nearest that it inherits; or null.
const Element* machine_of(const Blocks& blocks, const Block& block);
/// Sets its base and its features. Those that it inherits from must be filled by now.
void choose_features(const Blocks& blocks, Block& block);
/// Leads each feature that one of the block's own redefines or hides to that one.
void redirect_replaced(const Blocks& blocks, Block& block);

// features.cpp
void add_ports(Translation& t, const Blocks& blocks, Block& block);
void add_properties(Translation& t, const Blocks& blocks, Block& block);

// unset.cpp
/// Lets a proof start each attribute with no default at any value. The block must have its machine by now.
void leave_open(Block& block);

// further_machines.cpp
/// A block's further machines have only copies of its attributes and ports, which is a loss if either side acts.
void doubt_further_machines(Translation& t, Blocks& blocks);

// operations.cpp
void add_operations(Translation& t, Block& block);

// connectors.cpp
void add_connectors(Translation& t, Block& block);

// machines/machine.cpp
void add_machine(Translation& t, Block& block);

} // namespace archec::xmi
