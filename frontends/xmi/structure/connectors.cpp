// Connectors, as links that run the way that their ports face.
#include "structure/block.hpp"

namespace archec::xmi {
namespace {

struct End {
  std::vector<const KnownPart*> parts; ///< The way down to the port. With none, it is the owner's.
  const KnownPort* port = nullptr;
  bool joins_many = false;

  bool gives() const { return port->direction != (parts.empty() ? model::Direction::Out : model::Direction::In); }
  bool takes() const { return port->direction != (parts.empty() ? model::Direction::In : model::Direction::Out); }

  std::vector<std::size_t> arrays() const {
    std::vector<std::size_t> counts;
    for (const KnownPart* part : parts)
      if (part->count > 1) counts.push_back(part->count);
    return counts;
  }
};

/// Enterprise Architect names only the port. That is enough if one part has it.
const Element* only_part_with(const Block& owner, const Element* port) {
  const Element* found = nullptr;
  std::set<std::size_t> having;
  for (const auto& [property, index] : owner.members.part_for) {
    if (!owner.members.parts[index].type->members.port_for.contains(port)) continue;
    found = property;
    having.insert(index);
  }
  return having.size() == 1 ? found : nullptr;
}

Elements path_of(const Block& owner, const Element& end) {
  const Element* nested = end.stereotype("NestedConnectorEnd");
  Elements path = nested != nullptr ? nested->all("propertyPath") : Elements();
  if (path.empty()) path = end.all("partWithPort");
  if (path.empty() && !owner.members.port_for.contains(end.one("role")))
    if (const Element* part = only_part_with(owner, end.one("role"))) path.push_back(part);
  path.push_back(end.one("role"));
  return path;
}

std::optional<End> end_of(Translation& t, const Block& owner, const Element& written) {
  const Multiplicity count = multiplicity_of(written);
  End end{.joins_many = count.most > 1 || !count.bounded};
  const Members* members = &owner.members;
  for (const Element* step : path_of(owner, written)) {
    if (const auto port = members->port_for.find(step); port != members->port_for.end()) {
      if (step != written.one("role"))
        t.ledger.lose("end at a nested port", written, "ports do not nest in archec: it is at the port around that");
      end.port = &members->ports[port->second];
      return end;
    }
    if (!end.parts.empty() && end.parts.back()->type->element->external) break; // Its ports are not known.
    const auto part = members->part_for.find(step);
    if (part == members->part_for.end()) return std::nullopt;
    end.parts.push_back(&members->parts[part->second]);
    members = &end.parts.back()->type->members;
  }
  if (!members->direct_port) return std::nullopt;
  end.port = &members->ports[*members->direct_port];
  return end;
}

/// Each array on the way is indexed by the variable of the next loop.
Expr spelling_of(const End& end, std::span<const model::Loop> loops, Location where) {
  std::optional<Expr> path;
  for (const KnownPart* part : end.parts) {
    path = path ? member(std::move(*path), part->name) : named({part->name, where});
    if (part->count == 1) continue;
    path = operate(Op::Index, std::move(*path), named(loops.front().variable));
    loops = loops.subspan(1);
  }
  return path ? member(std::move(*path), end.port->name) : named({end.port->name, where});
}

/// Arrays of one size are joined item by item, unless an end says that it joins many. Otherwise each is joined to all.
model::Repeated<model::Link> link_of(const End& from, const End& to, Location where) {
  const bool in_pairs = from.arrays() == to.arrays() && !from.joins_many && !to.joins_many;
  std::vector<std::size_t> counts = from.arrays();
  if (!in_pairs) append(counts, to.arrays());
  std::vector<model::Loop> loops;
  loops.reserve(counts.size());
  Names variables;
  for (const std::size_t count : counts)
    loops.push_back({{variables.unique("i"), where},
                     operate(Op::Range, integer(0, where), integer(static_cast<std::int64_t>(count) - 1, where))});
  model::Repeated<model::Link> link{model::Link{.where = where,
                                                .from = spelling_of(from, loops, where),
                                                .to = spelling_of(to, std::span(loops).last(to.arrays().size()), where),
                                                .both_ways = to.gives() && from.takes()}};
  for (; !loops.empty(); loops.pop_back()) link = {std::nullopt, loops.back(), {std::move(link)}};
  return link;
}

using Way = std::pair<std::vector<const KnownPart*>, const KnownPort*>;

/// `joined` has the pairs of ends that are linked already. A second link would deliver each message twice.
void add_connector(Translation& t, Block& block, const Element& connector, std::set<std::set<Way>>& joined) {
  std::vector<End> ends;
  for (const Element* written : connector.all("end")) {
    std::optional<End> end = end_of(t, block, *written);
    if (!end)
      return t.ledger.skip(connector, connector.stereotype("BindingConnector") != nullptr
                                          ? "it binds values, and archec solves no equations"
                                          : "one of its ends is at no port or part that was loaded");
    ends.push_back(std::move(*end));
  }
  t.spend(connector, ends.size() * ends.size());
  std::set<Way> ways;
  for (const End& end : ends) ways.emplace(end.parts, end.port);
  if (!joined.insert(ways).second) return t.ledger.skip_idle(connector, "another connector joins the same ports");
  const std::size_t before = block.made.links.size();
  for (std::size_t a = 0; a < ends.size(); ++a)
    for (std::size_t b = a + 1; b < ends.size(); ++b)
      if (ends[a].gives() && ends[b].takes())
        block.made.links.push_back(link_of(ends[a], ends[b], connector.where));
      else if (ends[b].gives() && ends[a].takes())
        block.made.links.push_back(link_of(ends[b], ends[a], connector.where));
  if (block.made.links.size() == before) return t.ledger.skip_idle(connector, "none of its ends sends towards another");
  t.ledger.take(connector);
  t.ledger.take_stereotype(connector, "BindingConnector");
  for (const Element* end : connector.all("end")) {
    t.ledger.take_whole(*end);
    t.ledger.take_stereotype(*end, "NestedConnectorEnd");
  }
}

} // namespace

void add_connectors(Translation& t, Block& block) {
  std::set<std::set<Way>> joined;
  for (const Element* feature : block.features)
    if (feature->is("Connector")) add_connector(t, block, *feature, joined);
}

} // namespace archec::xmi
