#include "native/ordering.hpp"

#include "common/making.hpp"

namespace archec::sysml {

using Kind = model::Interaction::Kind;

std::size_t Ordering::add(model::Interaction event) {
  if (events_.size() == 2000) throw Unfit{"a sequence has 2,000 events at most"};
  events_.push_back(std::move(event));
  next_.emplace_back();
  return events_.size() - 1;
}

void Ordering::close() {
  before_.assign(events_.size(), std::vector<bool>(events_.size()));
  for (std::size_t first = 0; first < events_.size(); ++first) {
    for (Events open = next_[first]; !open.empty();) {
      const std::size_t later = open.back();
      open.pop_back();
      if (later == first) throw Unfit{"its order goes in a circle"};
      if (before_[first][later]) continue;
      before_[first][later] = true;
      open.insert(open.end(), next_[later].begin(), next_[later].end());
    }
  }
}

std::vector<model::Interaction> Ordering::protocol(Events events) {
  std::vector<std::ptrdiff_t> followers(events_.size());
  for (const std::size_t event : events) followers[event] = std::ranges::count(before_[event], true);
  std::ranges::stable_sort(events, std::greater(), [&](std::size_t event) { return followers[event]; });
  std::vector<model::Interaction> steps;
  add_steps(events, steps);
  return steps;
}

/// Cuts the events, which are sorted, wherever all so far come before all the rest.
std::vector<Ordering::Events> Ordering::in_series(const Events& events) const {
  std::vector<Events> groups;
  std::size_t reach = 0;
  for (std::size_t i = 0; i < events.size(); ++i) {
    if (i == 0 || i > reach) groups.emplace_back();
    groups.back().push_back(events[i]);
    for (std::size_t later = std::max(reach, i) + 1; later < events.size(); ++later)
      if (!before_[events[i]][events[later]]) reach = later;
  }
  return groups;
}

/// Groups with no order between them.
std::vector<Ordering::Events> Ordering::side_by_side(const Events& events) const {
  std::vector<std::size_t> group_of(events.size(), events.size());
  std::vector<Events> groups;
  for (std::size_t seed = 0; seed < events.size(); ++seed) {
    if (group_of[seed] == events.size()) {
      group_of[seed] = groups.size();
      groups.emplace_back();
      for (Events open{seed}; !open.empty();) {
        const std::size_t event = events[open.back()];
        open.pop_back();
        for (std::size_t i = 0; i < events.size(); ++i) {
          if (group_of[i] != events.size() || (!before_[event][events[i]] && !before_[events[i]][event])) continue;
          group_of[i] = group_of[seed];
          open.push_back(i);
        }
      }
    }
    groups[group_of[seed]].push_back(events[seed]);
  }
  return groups;
}

void Ordering::add_steps(const Events& events, std::vector<model::Interaction>& steps) {
  for (const Events& group : in_series(events)) {
    lines_ += group.size();
    if (lines_ > 20'000) throw Unfit{"its events can come in too many orders"};
    const model::Interaction& first = events_[group[0]];
    if (group.size() == 1) {
      steps.push_back(first);
      continue;
    }
    const std::vector<Events> branches = side_by_side(group);
    model::Interaction made{branches.size() > 1 ? Kind::Par : Kind::Alt, first.where};
    for (const Events& branch : branches)
      if (made.kind == Kind::Par) add_steps(branch, made.branches.emplace_back());
    // Neither in series nor side by side: any event that waits for none may come first.
    for (const std::size_t event : group) {
      if (made.kind == Kind::Par ||
          std::ranges::any_of(group, [&](std::size_t other) { return before_[other][event]; }))
        continue;
      Events rest = group;
      std::erase(rest, event);
      add_steps(rest, made.branches.emplace_back(1, events_[event]));
    }
    steps.push_back(std::move(made));
  }
}

} // namespace archec::sysml
