// Ports. One inside another is a port of its own, and so is a directed feature of the part itself.
#include "native/blueprints.hpp"

namespace archec::sysml {
namespace {

void list(std::vector<Name>& messages, const Signal& signal, Location where) {
  if (std::ranges::count(messages, signal.name.text, &Name::text) == 0) messages.push_back({signal.name.text, where});
}

void face(model::Port& port) {
  port.direction = port.sends.empty()      ? model::Direction::In
                   : port.receives.empty() ? model::Direction::Out
                                           : model::Direction::InOut;
}

class Ports {
public:
  Ports(Translation& t, Data& data, Blueprint& blueprint) : t_(t), data_(data), blueprint_(blueprint) {}

  void add(const Frame& frame, const std::string& prefix) {
    const Element& usage = *frame.element;
    for (const Frame* around = frame.outer; around != nullptr; around = around->outer)
      if (around->element == &usage) return t_.ledger.skip(usage, "it would contain itself");
    const Deeper deeper(depth_, usage.name.where);
    const Name name = blueprint_.member_names.claim({prefix + Namer::name_for(usage).text, usage.name.where});
    const std::size_t index = blueprint_.ports[&frame] = blueprint_.component.ports.size();
    blueprint_.component.ports.push_back({.name = name, .doc = text_of(usage).text, .direction = own_direction(usage)});
    carry(usage);
    if (usage.kind != "port") return add_item(frame, index);
    note_binding(frame);
    for (const Frame* member : t_.frames.members(frame)) {
      if (member->element->is_usage({"port"}))
        add(*member, name.text + "_");
      else
        add_item(*member, index);
    }
  }

private:
  static model::Direction own_direction(const Element& usage) {
    return usage.has("in") ? model::Direction::In : usage.has("out") ? model::Direction::Out : model::Direction::InOut;
  }

  void carry(const Element& usage) {
    t_.carry(usage);
    const Element* counted = data_.multiplicity_of(usage);
    if (counted != nullptr && usage.kind == "port" && counted->multiplicity->least.span.text != "[1]")
      t_.ledger.skip("multiplicity", Namer::name_for(*counted), "archec has no arrays of ports, and takes one");
  }

  /// `port :>> p = s.p` and `port p ::> s.p` make two ports one.
  void note_binding(const Frame& port) {
    for (const Element* layer : t_.names.lineage(*port.element)) {
      if (!layer->value && layer->referenced.empty()) continue;
      t_.ledger.skip("binding of a port", Namer::name_for(*layer), "it makes no link; join the ports with `connect`");
      blueprint_.leave_out("the binding", layer->span.where, "was skipped");
    }
  }

  void add_item(const Frame& feature, std::size_t index) {
    const Passage passage = passage_of(t_.names, feature);
    if (!passage.in && !passage.out) return;
    model::Port& port = blueprint_.component.ports[index];
    const Item& item = blueprint_.items[&feature] = {index, data_.signals_of(*feature.element)};
    for (const Signal* signal : item.signals) {
      if (passage.in) list(port.receives, *signal, port.name.where);
      if (passage.out) list(port.sends, *signal, port.name.where);
    }
    face(port);
    t_.carry(*feature.element);
    if (const Given given = t_.frames.value_of(feature); given && (passage.out || given.is_fixed)) {
      t_.ledger.skip("value of a port's feature", {feature.element->name.text, given.value->span.where},
                     "a port passes only what is sent");
      blueprint_.leave_out("the value", given.value->span.where, "was skipped");
    }
  }

  Translation& t_;
  Data& data_;
  Blueprint& blueprint_;
  int depth_ = 0;
};

} // namespace

void add_ports(Translation& t, Data& data, Blueprint& blueprint) {
  Ports ports(t, data, blueprint);
  const bool is_part = blueprint.root->element->kind != "state";
  for (const Frame* member : t.frames.members(*blueprint.root)) {
    const Element& usage = *member->element;
    if (usage.is_usage({"port"}) || (is_part && usage.is_directed() && usage.is({"item", "attribute", "part", ""})))
      ports.add(*member, "");
  }
}

bool passes(const model::Port& port, const Signal& signal, bool out) {
  if (port.receives.empty() && port.sends.empty())
    return port.direction != (out ? model::Direction::In : model::Direction::Out);
  return std::ranges::count(out ? port.sends : port.receives, signal.name.text, &Name::text) > 0;
}

void let_pass(model::Port& port, const Signal& signal, bool out) {
  if (passes(port, signal, out)) return;
  if (port.receives.empty() && port.sends.empty()) {
    port.direction = model::Direction::InOut;
    return;
  }
  list(out ? port.sends : port.receives, signal, port.name.where);
  face(port);
}

} // namespace archec::sysml
