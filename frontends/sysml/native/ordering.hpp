// From a partial order of events to a protocol that allows just the orders that it does.
#pragma once

#include "model/component.hpp"

namespace archec::sysml {

class Ordering {
public:
  /// Gives its number. Throws Unfit if there are too many.
  std::size_t add(model::Interaction event);
  void put_before(std::size_t first, std::size_t second) { next_[first].push_back(second); }
  /// Works out all that follows from those. Throws Unfit if an event would come before itself.
  void close();

  /// For some of the events. Throws Unfit if it would be too long.
  std::vector<model::Interaction> protocol(std::vector<std::size_t> events);

private:
  using Events = std::vector<std::size_t>;

  std::vector<Events> in_series(const Events& events) const;
  std::vector<Events> side_by_side(const Events& events) const;
  void add_steps(const Events& events, std::vector<model::Interaction>& steps);

  std::vector<model::Interaction> events_;
  std::vector<Events> next_;
  std::vector<std::vector<bool>> before_;
  std::size_t lines_ = 0;
};

} // namespace archec::sysml
