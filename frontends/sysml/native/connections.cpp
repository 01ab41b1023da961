// Connections, interfaces, flows, bindings of ports, and what is sent `to` a part: all become links.
#include "native/blueprints.hpp"

#include "syntax/print.hpp"

#include <fmt/core.h>

namespace archec::sysml {

Expr path_along(const Route& route, Location where) {
  Expr path;
  for (const auto& [name, index] : route) {
    path = path.op == Op::Invalid ? named({name.text, where}) : member(std::move(path), {name.text, where});
    if (index) path = operation(Op::Index, where, {std::move(path), whole_number(*index, where)});
  }
  return path;
}

std::vector<Route> Slot::routes(const std::vector<Route>& outer, Frames& frames) const {
  std::vector<Route> all;
  for (const Route& route : outer) {
    for (std::int64_t i = 0; i < count; ++i) {
      frames.spend(name.where);
      all.emplace_back(route).emplace_back(name, count > 1 ? std::optional(i) : std::nullopt);
    }
  }
  return all;
}

namespace {

/// A feature of a part, or of the whole itself.
struct End {
  std::vector<Route> parts;
  const Blueprint* owner = nullptr;
  const Frame* feature = nullptr; ///< Among the owner's own frames.

  bool is_own() const { return parts[0].empty(); }
};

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
  Connections(Translation& t, Blueprint& whole) : t_(t), whole_(whole) {}

  void add(const Element& joint) {
    const std::vector<const Term*> paths = ends_of(joint);
    if (paths.size() != 2) throw Unfit{"a link has two ends"};
    const End first = end_of(*paths[0], joint);
    const End second = end_of(*paths[1], joint);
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

  void deliver_parcels() {
    std::vector<Parcel> waiting = std::exchange(whole_.parcels, {});
    for (const auto& [frame, slot] : slots_in_order())
      for (const Parcel& parcel : slot->blueprint->parcels)
        for (const Route& part : slot->routes({{}}, t_.frames)) waiting.push_back(lifted(parcel, part));
    for (Parcel& parcel : waiting) {
      if (parcel.to.empty() && !address(parcel)) continue;
      const auto is_own = [](const Route& route) { return route.size() == 1; };
      if (parcel.to.empty() || is_own(parcel.from) || is_own(parcel.to[0]))
        whole_.parcels.push_back(std::move(parcel));
      else
        for (const Route& to : parcel.to) link(parcel.from, to, parcel.where, false);
    }
  }

private:
  using Ends = std::pair<std::string, std::string>;

  std::vector<std::pair<const Frame*, const Slot*>> slots_in_order() {
    std::vector<std::pair<const Frame*, const Slot*>> all;
    for (const Frame* member : t_.frames.members(*whole_.root))
      if (whole_.slots.contains(member)) all.emplace_back(member, &whole_.slots.at(member));
    return all;
  }

  static Parcel lifted(Parcel parcel, const Route& part) {
    parcel.from.insert(parcel.from.begin(), part.begin(), part.end());
    for (Route& to : parcel.to) to.insert(to.begin(), part.begin(), part.end());
    return parcel;
  }

  /// False if it is for a part of this whole that does not take it.
  bool address(Parcel& parcel) {
    const Frame* addressee = t_.frames.within(parcel.addressee, *whole_.root);
    if (addressee == nullptr) return true;
    const End end = descend(*addressee, {});
    const auto port = end.owner->ports.find(end.feature);
    const auto inbox = end.owner->inboxes.find(parcel.signal);
    const bool is_part = end.feature == end.owner->root;
    if (!is_part && port == end.owner->ports.end())
      whole_.have_doubt(fmt::format("the `send` at {} does not say which part it is for", parcel.where.text()));
    if (is_part ? inbox == end.owner->inboxes.end() : port == end.owner->ports.end()) return false;
    const model::Port& taker = end.owner->component.ports[is_part ? inbox->second : port->second];
    parcel.to = end.parts;
    for (Route& route : parcel.to) route.emplace_back(taker.name, std::nullopt);
    return passes(taker, *parcel.signal, false);
  }

  End descend(const Frame& frame, const std::map<const Element*, std::int64_t>& positions) {
    if (&frame == whole_.root) return {{{}}, &whole_, &frame};
    End end = descend(*frame.outer, positions);
    end.feature = &t_.frames.moved(frame, *frame.outer, *end.feature);
    const auto slot = end.owner->slots.find(end.feature);
    if (slot == end.owner->slots.end()) return end;
    end = {slot->second.routes(end.parts, t_.frames), slot->second.blueprint, slot->second.blueprint->root};
    if (const auto position = positions.find(frame.element); position != positions.end())
      std::erase_if(end.parts, [&](const Route& it) { return it.back().second.value_or(0) != position->second - 1; });
    if (end.parts.empty()) throw Unfit{"there is no part of that number"};
    return end;
  }

  End end_of(const Term& path, const Element& joint) {
    const Site site{joint.owner, whole_.root};
    std::map<const Element*, std::int64_t> positions;
    const Frame* frame = t_.frames.find(path, site);
    if (frame == nullptr) throw Unfit{"one of its ends is not declared"};
    for (const Term* step = &path; !step->operands.empty(); step = step->operands.data()) {
      if (step->kind != Term::Kind::Index) continue;
      if (step->operands[1].kind != Term::Kind::Number) throw Unfit{"a position in an end must be a number"};
      positions[t_.frames.find(step->operands[0], site)->element] = number(step->operands[1]).value.as_integer();
    }
    frame = t_.frames.within(frame, *whole_.root);
    if (frame == nullptr) throw Unfit{"one of its ends lies outside the part that has it"};
    return descend(*frame, positions);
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
    for (Ends ends : back && !forth ? join(joint, b, a, false) : join(joint, a, b, back)) {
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
        made.push_back(link(source, target, joint.span.where, both_ways));
      }
    }
    return made;
  }

  /// An interface and a flow over it are one link, or each message would arrive twice.
  Ends link(const Route& from, const Route& to, Location where, bool both_ways) {
    model::Link made{.where = where, .from = path_along(from, where), .to = path_along(to, where)};
    Ends ends{syntax::print(made.from), syntax::print(made.to)};
    const bool forth = linked_.insert(ends).second;
    const bool back = both_ways && linked_.emplace(ends.second, ends.first).second;
    made.both_ways = forth && back;
    if (back && !forth) std::swap(made.from, made.to);
    if (forth || back) whole_.component.links.push_back({.item = std::move(made)});
    return ends;
  }

  void carry_details(const Element& joint) {
    for (const Element* layer : t_.names.lineage(joint)) {
      t_.ledger.carry(*layer);
      for (const Element* detail : layer->children) {
        if (detail->has("end") || detail->is({"flow", "payload"}))
          t_.ledger.carry_all(*detail);
        else if (detail->is({"connection", "interface", "binding", "state", "action"}))
          whole_.have_doubt(fmt::format("the {} at {} was skipped", kind_of(*detail), detail->span.where.text()));
      }
    }
  }

  Translation& t_;
  Blueprint& whole_;
  std::set<Ends> linked_;
  std::set<Ends> connected_;
  std::map<Ends, std::set<std::string>> not_flowing_;
};

} // namespace

void add_connections(Translation& t, Blueprint& whole) {
  Connections connections(t, whole);
  for (const Element* joint : t.names.members(*whole.root->element)) {
    if (!joint->is_usage({"connection", "interface", "flow", "binding"}) ||
        !derivation_in(t.names, *joint).derived.empty())
      continue;
    if (!t.attempt(*joint, [&] { connections.add(*joint); }))
      whole.have_doubt(fmt::format("the {} at {} was skipped", kind_of(*joint), joint->span.where.text()));
  }
  connections.check_flows();
  connections.deliver_parcels();
}

} // namespace archec::sysml
