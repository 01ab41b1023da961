#include "diagrams/diagrams.hpp"

#include <array>

namespace archec::diagrams {
namespace {

using Act = sys::Interaction::Kind;
using Kind = Chart::Row::Kind;

/// A protocol does not say who is at the other end of a port, so each port has a lifeline that stands for them.
struct Transcriber {
  const sys::System& system;
  const sys::Component& component;
  Chart chart{.caption = "The protocol of " + component.name, .lifelines = {component.name}};

  std::size_t lifeline_of(sys::PortId port) {
    const std::string name = "at " + component.ports[port].name;
    if (std::ranges::count(chart.lifelines, name) == 0) chart.lifelines.push_back(name);
    return static_cast<std::size_t>(std::ranges::find(chart.lifelines, name) - chart.lifelines.begin());
  }

  void add(const std::vector<sys::Interaction>& sequence) {
    if (sequence.empty()) chart.rows.push_back({Kind::Gap, "nothing"});
    for (const sys::Interaction& line : sequence) {
      if (line.kind == Act::Send)
        chart.rows.push_back({Kind::Message, system.messages[line.message].name, 0, lifeline_of(line.port)});
      else if (line.kind == Act::Receive)
        chart.rows.push_back({Kind::Message, system.messages[line.message].name, lifeline_of(line.port), 0});
      else if (line.kind == Act::Internal)
        chart.rows.push_back({Kind::Message, line.name});
      else
        add_fragment(line);
    }
  }

  void add_fragment(const sys::Interaction& fragment) {
    constexpr std::array operators{"loop", "alt", "opt", "par"};
    chart.rows.push_back(
        {Kind::Open, operators.at(static_cast<std::size_t>(fragment.kind) - static_cast<std::size_t>(Act::Loop))});
    for (const std::vector<sys::Interaction>& branch : fragment.branches) {
      if (&branch != fragment.branches.data()) chart.rows.push_back({Kind::Branch});
      add(branch);
    }
    chart.rows.push_back({Kind::Close});
  }
};

} // namespace

Chart protocol_diagram(const sys::System& system, const sys::Component& component) {
  Transcriber transcriber{system, component};
  transcriber.add(*component.protocol);
  return std::move(transcriber.chart);
}

} // namespace archec::diagrams
