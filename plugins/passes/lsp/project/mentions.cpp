#include "project/mentions.hpp"

#include <boost/pending/disjoint_sets.hpp>
#include <tuple>

namespace archec::lsp {
namespace {

using Kind = Declaration::Kind;

/// Files are in the order of their paths, so that two readings of a model list their names alike.
std::strong_ordering compare(const Location& a, const Location& b) {
  if (a.file().data() != b.file().data() && a.file() != b.file()) return a.file() <=> b.file();
  return std::pair(a.line(), a.column()) <=> std::pair(b.line(), b.column());
}

bool is_in_machine(const Declaration& declaration) {
  return declaration.kind == Kind::State || declaration.kind == Kind::Region;
}

/// What elaboration takes as one name with this one: `Active.On`, `PLAN/CASE`, `Car.brakes`. Null if there is none.
const Declaration* step_before(const Declaration& step) {
  const Declaration* owner = step.owner;
  const bool is_step =
      owner != nullptr && (is_in_machine(*owner) || owner->kind == Kind::Plan || owner->kind == Kind::System);
  return is_step ? owner : nullptr;
}

std::optional<Spelt> take_name(PathReader& path, const Declaration& declaration) {
  const std::string_view name = declaration.name;
  if (std::optional<Spelt> spelt = path.take_last(name)) return spelt;
  // A ROS constant may stand without its type.
  return declaration.kind == Kind::Constant ? path.take_last(name.substr(name.rfind('.') + 1)) : std::nullopt;
}

} // namespace

Mentions::Mentions(const elaborate::Index& index) {
  PathReader path;
  for (const Declaration& declaration : index.declarations()) {
    if (declaration.kind == Kind::Extension) continue;
    path.start(declaration.where);
    if (const std::optional<Spelt> spelt = path.take_last(declaration.name))
      all_.push_back({*spelt, &declaration, true});
  }
  std::vector<elaborate::Use> uses(index.uses().begin(), index.uses().end());
  std::ranges::sort(uses, {}, [](const auto& use) { return std::pair(use.written.line(), use.written.file().data()); });
  for (const elaborate::Use& use : uses) add(index, use, path);

  std::ranges::sort(all_, [](const Mention& a, const Mention& b) {
    if (const auto order = compare(a.where, b.where); order != 0) return order < 0;
    return std::pair(a.declaration->number, !a.declares) < std::pair(b.declaration->number, !b.declares);
  });
  const auto same = [](const Mention& a, const Mention& b) {
    return a.where == b.where && a.declaration == b.declaration;
  };
  all_.erase(std::ranges::unique(all_, same).begin(), all_.end());
  find_families(index);
}

void Mentions::add(const elaborate::Index& index, const elaborate::Use& use, PathReader& path) {
  for (const Declaration* declaration : index.declared_at(use.declared)) {
    path.start(use.written);
    const std::optional<Spelt> spelt = use.starts_path ? path.first(declaration->name) : take_name(path, *declaration);
    if (!spelt) continue;
    all_.push_back({*spelt, declaration});
    if (!use.starts_path) add_steps_before(index, *declaration, use.prefix, path);
  }
}

/// Any of them may have been left out.
void Mentions::add_steps_before(const elaborate::Index& index, const Declaration& last, std::string_view prefix,
                                PathReader& path) {
  const auto try_step = [&](const Declaration& step) {
    if (const std::optional<Spelt> spelt = path.take_last(step.name)) all_.push_back({*spelt, &step});
  };
  for (const Declaration* step = step_before(last); step != nullptr; step = step_before(*step)) try_step(*step);
  for (; !prefix.empty(); prefix = prefix.substr(0, prefix.rfind('.', prefix.size() - 2) + 1))
    if (const auto import = index.prefixes().find(prefix); import != index.prefixes().end())
      for (const Declaration* step : index.declared_at(import->second)) try_step(*step);
}

void Mentions::find_families(const elaborate::Index& index) {
  boost::disjoint_sets_with_storage<> sets(index.declarations().size());
  for (const auto& [one, other] : index.joins())
    for (const Declaration* a : index.declared_at(one))
      for (const Declaration* b : index.declared_at(other))
        if (a->name == b->name) sets.union_set(a->number, b->number);
  for (std::size_t i = 1; i < all_.size(); ++i)
    if (all_[i].where == all_[i - 1].where)
      sets.union_set(all_[i].declaration->number, all_[i - 1].declaration->number);
  // A family goes by its first member, whatever the order in which it grew.
  std::vector<std::optional<std::size_t>> first(index.declarations().size());
  for (std::size_t number = 0; number < first.size(); ++number) {
    std::optional<std::size_t>& family = first[sets.find_set(number)];
    if (!family) family = number;
    families_.push_back(*family);
  }
}

std::span<const Mention> Mentions::at(Location place) const {
  const auto is_before = [](const Location& a, const Location& b) { return compare(a, b) < 0; };
  const auto end = std::ranges::upper_bound(all_, place, is_before, &Mention::where);
  if (end == all_.begin()) return {};
  const Location name = std::prev(end)->where;
  if (name.file() != place.file() || name.line() != place.line() || name.column() + name.length() < place.column())
    return {};
  return {std::ranges::lower_bound(all_, name, is_before, &Mention::where), end};
}

} // namespace archec::lsp
