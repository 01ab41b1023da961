// The diagrams of a model, by the file that makes them.
#pragma once

#include "diagrams/design.hpp"
#include "figures/chart.hpp"
#include "figures/graph.hpp"

namespace archec::diagrams {

using figures::Chart;
using figures::Graph;

// structure.cpp
/// Systems and components, with what they are made of and what they extend. With `parts_only`, it leaves out the
/// components that no system has a part of.
Graph block_diagram(const Design& design, bool parts_only = false);
/// The parts and links directly inside a composite part, or with none those of the system.
Graph internal_block_diagram(const sys::System& system, sys::PartId whole = {});

// machines.cpp
/// How often test cases reached each state and each transition; nothing for one that was not measured.
struct Reach {
  std::vector<std::optional<std::uint64_t>> states;
  std::vector<std::optional<std::uint64_t>> transitions;
};
/// The component must have a machine.
Graph machine_diagram(const sys::System& system, const sys::Component& component, const Reach& reach = {});

// requirements.cpp
/// Several, if there are too many requirements for one page; none, if there is none.
std::vector<Graph> requirement_diagrams(const Design& design);
/// Of the section of the specification that describes it; empty if none does.
std::string anchor_of(const sys::System& system, const sys::Element& element);

// protocols.cpp
/// The component must have one.
Chart protocol_diagram(const sys::System& system, const sys::Component& component);

// wording.cpp
/// "in cmd: can-fd"
std::string heading_of(const sys::Port& port);
/// What can cross it, in either direction.
std::vector<sys::MessageId> messages_on(const sys::System& system, const sys::Link& link);
/// "1ms..2ms, queue 4, lossy"; empty if all is as usual.
std::string manner_of(const sys::Link& link);
/// "on GO", "[force > 0]"
std::vector<std::string> cause_of(const sys::Transition& transition);
/// In brief: "applied = True; send STATUS". Empty if it does nothing.
std::string deeds_of(const sys::System& system, const sys::Component& component, const sys::Body& body);

} // namespace archec::diagrams
