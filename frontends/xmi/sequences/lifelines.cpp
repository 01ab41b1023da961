// A sequence diagram is a system. Each lifeline is a part, with a component of its own: a diagram shows one scenario,
// and so is not all that the lifeline's block may do.
#include "sequences/diagram.hpp"

#include <fmt/core.h>

namespace archec::xmi {
namespace {

void add_lifeline(Translation& t, const Scene& scene, Lifeline& lifeline, const std::vector<Lifeline>& all,
                  model::Component& system) {
  const Element& element = *lifeline.element;
  model::Component made{.name = {t.component_names.unique(system.name.text + "_" + lifeline.part.text), element.where},
                        .doc = fmt::format("The lifeline {} of {}.", lifeline.part.text, system.name.text),
                        .protocol = protocol_of(t, scene, lifeline, all)};
  for (const Channel& channel : lifeline.channels) made.ports.push_back(channel.port);
  system.parts.push_back({.name = lifeline.part,
                          .doc = t.ledger.doc_of(element),
                          .component = made.name,
                          .satisfies = satisfied_by(t, element)});
  t.file.components.push_back(std::move(made));
  t.ledger.take(element);
  if (const Element* property = element.one("represents"); property != nullptr && property->parent == element.parent)
    t.ledger.take_whole(*property);
}

void add_links(const std::vector<Lifeline>& all, model::Component& system) {
  for (const Lifeline& sender : all) {
    for (const Channel& out : sender.channels) {
      const auto receiver = std::ranges::find(all, out.peer, &Lifeline::element);
      if (!out.sends || receiver == all.end()) continue;
      const Location where = out.port.name.where;
      for (const Channel& in : receiver->channels)
        if (!in.sends && in.peer == sender.element)
          system.links.push_back({model::Link{.where = where,
                                              .from = member(named({sender.part.text, where}), out.port.name.text),
                                              .to = member(named({receiver->part.text, where}), in.port.name.text)}});
    }
  }
}

void add_interaction(Translation& t, const Element& interaction) {
  if (interaction.all("lifeline").empty()) return t.ledger.excuse(interaction, "it has no lifelines");
  model::Component system{.name = t.component_names.unique(interaction, "Interaction"),
                          .doc = t.ledger.doc_of(interaction)};
  t.ledger.take(interaction);
  std::vector<Lifeline> all;
  Names parts;
  for (const Element* lifeline : interaction.all("lifeline"))
    all.push_back({lifeline, {parts.unique(name_of_lifeline(*lifeline)), lifeline->where}});
  for (const Element* message : interaction.all("message"))
    t.ledger.excuse(*message, "it is in a skipped fragment, or at no lifeline");
  const Scene scene(interaction);
  for (Lifeline& lifeline : all) add_lifeline(t, scene, lifeline, all, system);
  add_links(all, system);
  withhold_proofs_if_lossy(t, t.file.components.back(), {&interaction}); // One part speaks for the system.
  for (const Name& id : satisfied_by(t, interaction)) t.file.satisfactions.push_back({named(system.name), id});
  t.file.systems.push_back(std::move(system));
}

} // namespace

void add_interactions(Translation& t) {
  for (const Element* interaction : t.document.of_kind({"Interaction"})) add_interaction(t, *interaction);
}

} // namespace archec::xmi
