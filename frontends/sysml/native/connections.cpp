// Connections, interfaces, flows and bindings of ports: all become links.
#include "native/routes.hpp"

#include <fmt/core.h>

namespace archec::sysml {

namespace {

/// A port, and the messages that a link may take from it.
struct Outlet {
  const End* end = nullptr;
  const model::Port* port = nullptr;

  bool gives() const { return port->direction != (end->is_own() ? model::Direction::Out : model::Direction::In); }
  bool takes() const { return port->direction != (end->is_own() ? model::Direction::In : model::Direction::Out); }
  const std::vector<Name>& given() const { return end->is_own() ? port->receives : port->sends; }
  const std::vector<Name>& taken() const { return end->is_own() ? port->sends : port->receives; }
};

class Connections {
public:
  Connections(Translation& t, Blueprint& whole, Linker& linker) : t_(t), whole_(whole), linker_(linker) {}

  void add(const Element& joint) {
    const std::vector<const Term*> paths = ends_of(joint);
    if (paths.size() != 2) throw Unfit{"a link has two ends"};
    const End first = end_of(*paths[0], joint);
    const End second = end_of(*paths[1], joint);
    if (joint.kind == "connection" && first.feature == first.owner->root && second.feature == second.owner->root)
      throw Unfit{"it joins two parts, and a link joins their ports"};
    if (first.parts.size() > 1 && second.parts.size() > 1) throw Unfit{"it does not say which of many parts it joins"};
    const auto item = first.owner->items.find(first.feature);
    if (item != first.owner->items.end() && second.owner->items.contains(second.feature))
      add_flow(joint, first, item->second, second);
    else
      add_ports(joint, first, *first.feature, second, *second.feature);
    carry_details(joint);
  }

  /// A link passes all that its ports have in common, and a flow only its own item.
  void check_flows() {
    for (const auto& [ends, spare] : not_flowing_)
      if (!spare.empty() && !connected_.contains(ends))
        whole_.have_doubt(
            fmt::format("the link to `{}` also passes `{}`, which has no flow", ends.second, *spare.begin()));
  }

private:
  using Ends = Linker::Ends;

  End end_of(const Term& path, const Element& joint) {
    const Site site{joint.owner, whole_.root};
    Positions positions;
    const Frame* frame = t_.frames.find(path, site);
    if (frame == nullptr) throw Unfit{"one of its ends is not declared"};
    for (const Term* step = &path; !step->operands.empty(); step = step->operands.data()) {
      if (step->kind != Term::Kind::Index) continue;
      if (step->operands[1].kind != Term::Kind::Number) throw Unfit{"a position in an end must be a number"};
      positions[t_.frames.find(step->operands[0], site)->element] = number(step->operands[1]).value.as_integer();
    }
    frame = t_.frames.within(frame, *whole_.root);
    if (frame == nullptr) throw Unfit{"one of its ends lies outside the part that has it"};
    return descend(t_.frames, whole_, *frame, positions);
  }

  void add_flow(const Element& joint, const End& from, const Item& item, const End& to) {
    const Item& other = to.owner->items.at(to.feature);
    const Outlet source{&from, &from.owner->component.ports[item.port]};
    const Outlet target{&to, &to.owner->component.ports[other.port]};
    if (std::ranges::count(other.signals, item.signals[0]) == 0) throw Unfit{"its ends are of different types"};
    const bool is_reversed = joint.kind != "flow" && !(source.gives() && target.takes());
    for (const Ends& ends : is_reversed ? join(joint, target, source, false) : join(joint, source, target, false)) {
      const auto [spare, is_new] = not_flowing_.try_emplace(ends);
      for (const Name& message : source.given())
        if (is_new && std::ranges::count(target.taken(), message.text, &Name::text) > 0)
          spare->second.insert(message.text);
      for (const Signal* signal : item.signals) spare->second.erase(signal->name.text);
    }
  }

  void add_ports(const Element& joint, const End& first, const Frame& one, const End& second, const Frame& other) {
    if (!first.owner->ports.contains(&one) || !second.owner->ports.contains(&other))
      throw Unfit{"a link joins two ports, and it does not"};
    const Outlet a{&first, &first.owner->component.ports[first.owner->ports.at(&one)]};
    const Outlet b{&second, &second.owner->component.ports[second.owner->ports.at(&other)]};
    const bool forth = a.gives() && b.takes();
    const bool back = b.gives() && a.takes() && joint.kind != "flow";
    for (const Ends& ends : back && !forth ? join(joint, b, a, false) : join(joint, a, b, back)) {
      connected_.insert(ends);
      if (forth && back) connected_.emplace(ends.second, ends.first);
    }
    for (const Frame* inner : t_.frames.members(one))
      if (const Element* peer =
              first.owner->ports.contains(inner) ? t_.names.member(*other.element, inner->element->name.text) : nullptr)
        add_ports(joint, first, *inner, second, t_.frames.make(*peer, &other));
  }

  std::vector<Ends> join(const Element& joint, const Outlet& from, const Outlet& to, bool both_ways) {
    if (!from.gives() || !to.takes()) throw Unfit{"the directions of its ports do not fit"};
    if (from.end->owner->is_black_box() && !to.end->owner->is_black_box())
      whole_.have_doubt(fmt::format("nothing says what `{}` sends", from.end->owner->component.name.text));
    if (both_ways && to.end->owner->is_black_box() && !from.end->owner->is_black_box())
      whole_.have_doubt(fmt::format("nothing says what `{}` sends", to.end->owner->component.name.text));
    std::vector<Ends> made;
    for (Route source : from.end->parts) {
      source.emplace_back(from.port->name, std::nullopt);
      for (Route target : to.end->parts) {
        target.emplace_back(to.port->name, std::nullopt);
        made.push_back(linker_.link(source, target, joint.span.where, both_ways));
      }
    }
    return made;
  }

  void carry_details(const Element& joint) {
    for (const Element* layer : t_.names.lineage(joint)) {
      t_.ledger.carry(*layer);
      for (const Element* detail : layer->children) {
        if (detail->has("end") || detail->is({"flow", "payload"}))
          t_.ledger.carry_all(*detail);
        else if (detail->is({"connection", "interface", "binding", "state", "action"}))
          whole_.leave_out(*detail);
      }
    }
  }

  Translation& t_;
  Blueprint& whole_;
  Linker& linker_;
  std::set<Ends> connected_;
  std::map<Ends, std::set<std::string>> not_flowing_;
};

} // namespace

void add_connections(Translation& t, Blueprint& whole) {
  Linker linker(whole);
  Connections connections(t, whole, linker);
  for (const Element* joint : t.names.members(*whole.root->element)) {
    if (!joint->is_usage({"connection", "interface", "flow", "binding"}) ||
        !derivation_in(t.names, *joint).derived.empty())
      continue;
    if (!t.attempt(*joint, [&] { connections.add(*joint); })) whole.leave_out(*joint);
  }
  connections.check_flows();
  deliver_parcels(t.frames, whole, linker);
}

} // namespace archec::sysml
