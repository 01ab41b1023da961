// The order in which the requirements are met.
#include "demands.hpp"

namespace archec::compose {
namespace {

using sys::RequirementId;

class Order {
public:
  Order(std::span<const Demand> demands, const sys::System& library)
      : demands_(demands), requirements_(library.requirements) {
    for (const RequirementId id : requirements_.ids())
      if (demand(id).is_atomic() && demand(id).is_formal()) pending_.push_back(id);
  }

  /// Null at the end.
  const Demand* next() {
    const auto best = std::ranges::min_element(pending_, {}, [&](RequirementId id) {
      return std::tuple(has_too_many_roles(id), waits_for_its_source(id), !shares_a_message(id),
                        waits_for_its_trigger(id));
    });
    if (best == pending_.end() || has_too_many_roles(*best)) return nullptr;
    const Demand& taken = demand(*best);
    pending_.erase(best);
    messages_.insert(taken.messages.begin(), taken.messages.end());
    roles_.insert(taken.roles.begin(), taken.roles.end());
    return &taken;
  }

private:
  const Demand& demand(RequirementId id) const { return demands_[id.index()]; }

  /// A round adds one part.
  bool has_too_many_roles(RequirementId id) const {
    return std::ranges::count_if(demand(id).roles, [&](const std::string& role) { return !roles_.contains(role); }) > 1;
  }

  bool lies_in(RequirementId inner, RequirementId outer) const {
    while (inner && inner != outer) inner = requirements_[inner].parent;
    return inner == outer;
  }

  /// What a requirement is derived from, those inside it are too.
  bool waits_for_its_source(RequirementId id) const {
    for (RequirementId around = id; around; around = requirements_[around].parent)
      for (const RequirementId source : requirements_[around].derived_from)
        if (!lies_in(id, source) &&
            std::ranges::any_of(pending_, [&](RequirementId other) { return lies_in(other, source); }))
          return true;
    return false;
  }

  bool shares_a_message(RequirementId id) const {
    return std::ranges::any_of(demand(id).messages,
                               [&](sys::MessageId message) { return messages_.contains(message); });
  }

  /// A requirement mostly names its trigger first, and then its response.
  bool waits_for_its_trigger(RequirementId id) const {
    const std::vector<sys::MessageId>& own = demand(id).messages;
    return !own.empty() && std::ranges::any_of(pending_, [&](RequirementId other) {
      const std::vector<sys::MessageId>& theirs = demand(other).messages;
      return std::ranges::count(theirs, own[0]) > 0 && theirs[0] != own[0];
    });
  }

  std::span<const Demand> demands_;
  const sys::Table<sys::Requirement>& requirements_;
  std::vector<RequirementId> pending_;
  std::set<sys::MessageId> messages_;
  std::set<std::string> roles_;
};

} // namespace

std::vector<const Demand*> in_order(std::span<const Demand> demands, const sys::System& library) {
  Order order(demands, library);
  std::vector<const Demand*> ordered;
  while (const Demand* next = order.next()) ordered.push_back(next);
  return ordered;
}

} // namespace archec::compose
