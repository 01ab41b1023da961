#include "slice/menus.hpp"

#include <cmath>
#include <unordered_set>

namespace archec::verify {
namespace {

/// For one field. Up to the first, all its values are tried at once; up to the second, once a sample has found nothing.
constexpr double narrow = 256;
constexpr double widest = 65'536;
/// For all the fields of one message, or all that is left open in one step.
constexpr double most_at_first = 4'096;
constexpr double most_combinations = 1U << 24U;

/// How a chosen value is looked at, wherever it is copied to.
struct Uses {
  std::vector<Test> tests;
  bool is_computed_with = false;
  bool must_change = false;
};

Uses uses_of(const Slice& slice, Node chosen) {
  const Flows& flows = slice.flows();
  Uses uses;
  std::unordered_set<Node> copies{chosen};
  for (Nodes open{chosen}; !open.empty();) {
    const Node next = open.back();
    open.pop_back();
    for (const Flow& flow : flows.out_of(next)) {
      if (!slice.keeps(flow.to)) continue;
      if (flow.kind == Flow::Kind::Test)
        uses.tests.push_back(flows.test(flow));
      else if (flow.kind != Flow::Kind::Copy)
        uses.is_computed_with = true;
      else if (copies.insert(flow.to).second)
        open.push_back(flow.to);
    }
  }
  for (const Node node : slice.demands().whole) uses.is_computed_with = uses.is_computed_with || copies.contains(node);
  for (const Node node : slice.demands().changing) uses.must_change = uses.must_change || copies.contains(node);
  for (const auto& [node, test] : slice.demands().tested)
    if (copies.contains(node)) uses.tests.push_back(test);
  return uses;
}

/// The values that one `Choose` statement may give.
class Choices {
public:
  Choices(const prog::Types& types, const prog::Statement& choose)
      : types_(types), among_(choose.among), type_(choose.operands[0].type), is_real_(types.is_real(type_)),
        grid_(choose.choice == prog::Choice::Input ? types.grid_of(type_) : nullptr) {
    if (grid_ != nullptr && grid_->encoding == wire::Signal::Encoding::Float) grid_ = nullptr;
  }

  double count() const {
    double all = 0;
    for (const Range& range : among_) {
      const double width = range.high.as_real() - range.low.as_real();
      all += 1 + (grid_ != nullptr ? std::ceil(width / std::abs(grid_->scaling->scale())) : width);
      if (is_real_ && grid_ == nullptr && width > 0) return HUGE_VAL;
    }
    return all;
  }

  std::vector<Value> all() const {
    std::vector<Value> values;
    for (const Range& range : among_) {
      for (Value value = range.low; value < range.high; value = beside(value, 1)) values.push_back(value);
      values.push_back(range.high);
    }
    return values;
  }

  /// The ends, and each constant with its neighbours: at least one from each stretch that no test tells apart.
  std::vector<Value> around(std::span<const Test> tests) const {
    std::vector<Value> values;
    for (const Range& range : among_) values.insert(values.end(), {range.low, range.high});
    for (const Test& test : tests) add_near(test.constant, values);
    return in_order(std::move(values));
  }

  std::vector<Value> sample(std::span<const Test> tests) const {
    std::vector<Value> values = around(tests);
    add_near(Value::integer(0), values);
    for (const double share : {0.25, 0.5, 0.75}) {
      const double at = std::lerp(among_.front().low.as_real(), among_.back().high.as_real(), share);
      if (const Value value = nearest(Value::real(at)); is_allowed(value)) values.push_back(value);
    }
    return in_order(std::move(values));
  }

  /// One value for each way in which the tests can come out; or two, so that one can replace the other.
  std::vector<Value> classes(const Uses& uses) const {
    const std::span<const Test> tests = uses.tests;
    std::vector<Value> values = around(tests);
    std::map<std::vector<bool>, std::set<Word>> outcomes;
    std::erase_if(values, [&](const Value& value) {
      std::vector<bool> outcome;
      outcome.reserve(tests.size());
      for (const Test& test : tests) outcome.push_back(test.holds_for(stored(value)));
      std::set<Word>& alike = outcomes[std::move(outcome)];
      return alike.size() == (uses.must_change ? 2 : 1) || !alike.insert(engine::word_of(stored(value))).second;
    });
    return values;
  }

private:
  bool is_allowed(const Value& value) const {
    return std::ranges::any_of(among_, [&](const Range& range) { return range.contains(value); });
  }

  Value stored(const Value& value) const {
    eval::RunError ignored{};
    return is_real_ ? types_.stored(type_, value, ignored) : value;
  }

  Value nearest(const Value& value) const {
    if (is_real_) return stored(Value::real(value.as_real()));
    eval::RunError ignored{};
    return eval::cast(types_[type_], value, ignored);
  }

  /// The next value that its type can hold, up or down.
  Value beside(const Value& value, int way) const {
    if (grid_ != nullptr) {
      const int raw_way = grid_->scaling->scale() > 0 ? way : -way;
      return to_value(*grid_, Value::integer(to_raw(*grid_, value).as_integer() + raw_way));
    }
    if (is_real_ && types_[type_].bits == 32 && types_.grid_of(type_) == nullptr)
      return Value::real(std::nextafter(static_cast<float>(value.as_real()), static_cast<float>(way) * HUGE_VALF));
    if (is_real_) return real_beside(value.as_real(), way);
    const std::uint64_t bits = value.as_bits() + static_cast<std::uint64_t>(way);
    return among_.back().high.kind() == Value::Kind::Large ? Value::unsigned_integer(bits)
                                                           : Value::integer(static_cast<Word>(bits));
  }

  /// A scaled float has no even grid. So the step is doubled until it shows, which it first does at the next value.
  Value real_beside(double value, int way) const {
    double step = std::nextafter(value, way * HUGE_VAL) - value;
    while (std::isfinite(value + step) && stored(Value::real(value + step)) == stored(Value::real(value))) step *= 2;
    return stored(Value::real(value + step));
  }

  void add_near(const Value& constant, std::vector<Value>& values) const {
    if (std::isnan(constant.as_real())) return;
    const Value middle = nearest(constant);
    for (const Value& value : {beside(middle, -1), middle, beside(middle, 1)})
      if (is_allowed(value)) values.push_back(value);
  }

  static std::vector<Value> in_order(std::vector<Value> values) {
    std::ranges::sort(values, [](const Value& a, const Value& b) { return a < b; });
    values.erase(std::ranges::unique(values).begin(), values.end());
    return values;
  }

  const prog::Types& types_;
  std::span<const Range> among_;
  prog::TypeId type_;
  bool is_real_;
  const wire::Signal* grid_;
};

struct Site {
  std::vector<Value> values() const;

  std::uint32_t number;
  Choices choices;
  Uses uses;
  bool is_sampled = false;
};

std::vector<Value> Site::values() const {
  if (is_sampled) return choices.sample(uses.tests);
  return uses.is_computed_with ? choices.all() : choices.classes(uses);
}

/// Samples the widest of a move's sites until the rest have few enough combinations.
void narrow_down(std::vector<Site*> sites, double most) {
  std::ranges::stable_sort(sites, std::greater<>(), [](const Site* site) { return site->choices.count(); });
  const auto combinations = [&] {
    double product = 1;
    for (const Site* site : sites) product *= static_cast<double>(site->values().size());
    return product;
  };
  for (Site* site : sites)
    if (site->uses.is_computed_with && site->choices.count() > 16 && combinations() > most) site->is_sampled = true;
}

} // namespace

Menus::Menus(const Slice& slice, Breadth breadth) : menus_(slice.stage().image.sites.size()) {
  const Stage& stage = slice.stage();
  std::map<Node, Site> sites;
  for (std::uint32_t number = 0; number < menus_.size(); ++number) {
    const Node node = slice.flows().choice(stage.image.sites[number]);
    if (!slice.keeps(node)) continue;
    Site site{number, {stage.program.types, *stage.image.sites[number].statement}, uses_of(slice, node)};
    site.is_sampled = site.uses.is_computed_with && site.choices.count() > (breadth == Breadth::Full ? widest : narrow);
    sites.emplace(node, std::move(site));
  }
  for (const MoveId move : sites.empty() ? std::span<const MoveId>() : slice.moves()) {
    std::vector<Site*> reached;
    for (const Node node : footprint_of(slice.flows(), move).others)
      if (const auto site = sites.find(node); site != sites.end()) reached.push_back(&site->second);
    narrow_down(reached, breadth == Breadth::Full ? most_combinations : most_at_first);
  }
  for (const auto& [node, site] : sites) {
    if (site.is_sampled) sampled_.insert(stage.name_of_choice(site.number));
    for (const Value& value : site.values()) menus_[site.number].push_back(engine::word_of(value));
  }
}

} // namespace archec::verify
