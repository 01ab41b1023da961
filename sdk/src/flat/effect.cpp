#include "flat/effect.hpp"

namespace archec::flat {
namespace {

using Kind = Statement::Kind;
using Values = std::map<Place, Term>;
using Stores = std::map<Place, std::vector<Store>>;

constexpr std::int64_t most_tried = 4096;
constexpr std::size_t longest_written = 4000;

/// What one branch has assigned, over what was assigned before it.
struct Layer {
  const Values& values;
  const Layer* below = nullptr;

  Term at(const Net& net, Place place) const {
    for (const Layer* layer = this; layer != nullptr; layer = layer->below)
      if (const auto known = layer->values.find(place); known != layer->values.end()) return known->second;
    const Cell& cell = net.cells[place.cell];
    return cell.is_kept() ? net.read(place) : cell.at_first(place.position);
  }

  Term value_of(const Net& net, const Term& term) const {
    return Substitution([&](const Term& node, const std::vector<Term>& position) {
      if (node->kind != Node::Kind::Cell) return Term();
      if (position.empty()) return at(net, {node->index});
      Term value = at(net, {node->index, net.cells[node->index].length - 1});
      for (std::uint32_t i = net.cells[node->index].length - 1; i-- > 0;)
        if (const Term is_there = equals(position[0], i); !is_there.is(false))
          value = choice(is_there, at(net, {node->index, i}), value);
      return value;
    })(term);
  }
};

/// One block, as far as it has been run.
struct Frame {
  Frame(std::uint32_t on, Term reached, const Layer* below) : way(on), here(std::move(reached)), layer{values, below} {}
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;

  /// Whether one statement of its own gives the place its value.
  bool has_stored(Place place) const {
    const auto own = stores.find(place);
    return own != stores.end() && !own->second.empty() && own->second[0].way == way &&
           own->second[0].condition.is(true);
  }

  std::uint32_t way;
  Term here; ///< The condition under which the code comes to it.
  Values values;
  Stores stores;
  Layer layer;
};

class Execution {
public:
  Execution(const Net& net, Effect& effect) : net_(net), effect_(effect) {}

  void run(const Block& block, Frame& frame) {
    for (const Statement& statement : block) {
      const Term first = statement.operands.empty() ? Term() : frame.layer.value_of(net_, statement.operands[0]);
      switch (statement.kind) {
      case Kind::Assign: assign(statement, first, frame); break;
      case Kind::If: branch(statement, first, frame); break;
      case Kind::Choose: store({statement.index}, truth(true), pick(statement, frame.here), frame); break;
      case Kind::Require: effect_.is_allowed = effect_.is_allowed & ((!frame.here) | first); break;
      case Kind::Start:
      case Kind::Push: effect_.sets_off = effect_.sets_off | frame.here; break;
      case Kind::While: lose(statement, first, frame); break;
      case Kind::Note: effect_.ways[frame.way].notes.push_back(statement); break;
      default: break;
      }
    }
  }

private:
  void store(Place place, const Term& condition, const Term& value, Frame& frame) {
    if (condition.is(false)) return;
    frame.values[place] = choice(condition, value, frame.layer.at(net_, place));
    std::vector<Store>& stores = frame.stores[place];
    if (condition.is(true)) stores.clear();
    stores.insert(stores.begin(), {frame.way, condition, value});
    if (net_.cells[place.cell].length == 0) effect_.interims.emplace_back(place.cell, value);
  }

  void assign(const Statement& statement, const Term& value, Frame& frame) {
    const Term position = statement.operands.size() > 1 ? frame.layer.value_of(net_, statement.operands[1]) : number(0);
    for (std::uint32_t i = 0; i < net_.cells[statement.index].initial.size(); ++i)
      store({statement.index, i}, equals(position, i), value, frame);
  }

  std::uint32_t add_way(const Frame& from, const Term& condition) {
    effect_.ways.push_back({from.way, condition});
    return static_cast<std::uint32_t>(effect_.ways.size() - 1);
  }

  void branch(const Statement& test, const Term& condition, Frame& frame) {
    Frame then(add_way(frame, condition), frame.here & condition, &frame.layer);
    Frame otherwise(add_way(frame, !condition), frame.here & !condition, &frame.layer);
    if (!condition.is(false)) run(test.blocks[0], then);
    if (!condition.is(true)) run(test.blocks[1], otherwise);
    std::set<Place> assigned;
    for (const Frame* side : {&then, &otherwise})
      for (const auto& [place, value] : side->values) assigned.insert(place);
    for (const Place place : assigned) join(place, condition, then, otherwise, frame);
  }

  void join(Place place, const Term& condition, Frame& then, Frame& otherwise, Frame& frame) {
    const Term first = then.layer.at(net_, place);
    const Term second = otherwise.layer.at(net_, place);
    const Term value = choice(condition, first, second);
    if (first == second && then.has_stored(place) && otherwise.has_stored(place))
      return store(place, truth(true), value, frame);
    frame.values[place] = value;
    for (Frame* side : {&otherwise, &then})
      frame.stores[place].insert(frame.stores[place].begin(), side->stores[place].begin(), side->stores[place].end());
    // A flag that one branch raises comes to that branch's condition, which has a meaning of its own.
    if (const Cell& cell = net_.cells[place.cell]; cell.length == 0 && (cell.is_kept() || cell.sort != Sort::Bool))
      effect_.interims.emplace_back(place.cell, value);
  }

  Term pick(const Statement& statement, const Term& here) {
    const Term value = leaf(Node::Kind::Picked, static_cast<std::uint32_t>(effect_.picks.size()),
                            net_.cells[statement.index].sort, hull(statement.among));
    effect_.picks.push_back({statement.number, statement.index, statement.among, value, here});
    return value;
  }

  Term unknown(Sort sort, const Range& range) { return leaf(Node::Kind::Unknown, unknowns_++, sort, range); }

  void lose(const Statement& loop, const Term& is_entered, Frame& frame) {
    for (const CellId id : cells_assigned_in(net_, loop.blocks[0]))
      for (std::uint32_t i = 0; i < net_.cells[id].initial.size(); ++i)
        store({id, i}, is_entered, unknown(net_.cells[id].sort, net_.cells[id].range), frame);
    if (has(loop.blocks[0], Kind::Start) || has(loop.blocks[0], Kind::Push))
      effect_.sets_off = effect_.sets_off | (frame.here & is_entered & unknown(Sort::Bool, between(0, 1)));
  }

  const Net& net_;
  Effect& effect_;
  std::uint32_t unknowns_ = 0;
};

/// Nothing if there are too many.
std::optional<Term> for_some_value(const Pick& pick, const Term& condition) {
  if (pick.value->sort == Sort::Real || values_in(pick.among) > most_tried) return std::nullopt;
  std::vector<Term> distinct;
  Term any = truth(false);
  for (const Range& range : pick.among) {
    for (std::int64_t i = 0; i < values_in({&range, 1}) && !any.is(true); ++i) {
      const Term value = constant(Value::integer(range.low.as_integer() + i), pick.value->sort);
      const Term one =
          Substitution([&](const Term& node, const auto&) { return node == pick.value ? value : Term(); })(condition);
      if (std::ranges::find(distinct, one) == distinct.end()) any = any | distinct.emplace_back(one);
      if (any->size > longest_written) return std::nullopt;
    }
  }
  return any;
}

} // namespace

Term Effect::after(const Net& net, const Term& term) const { return Layer{values}.value_of(net, term); }

Effect effect_of(const Net& net, const Block& code) {
  Effect effect{.ways = {Way()}};
  Frame whole(0, truth(true), nullptr);
  Execution(net, effect).run(code, whole);
  effect.values = std::move(whole.values);
  effect.stores = std::move(whole.stores);
  return effect;
}

std::optional<Term> for_some_picks(const Effect& effect, Term condition) {
  for (std::uint32_t i = 0; i < effect.picks.size(); ++i) {
    if (!contains(condition, [&](const Node& node) { return node.kind == Node::Kind::Picked && node.index == i; }))
      continue;
    const std::optional<Term> without = for_some_value(effect.picks[i], condition);
    if (!without) return std::nullopt;
    condition = *without;
  }
  const bool is_lost = contains(condition, [](const Node& node) { return node.kind == Node::Kind::Unknown; });
  return is_lost || condition->size > longest_written ? std::nullopt : std::optional(condition);
}

} // namespace archec::flat
