// Which members of structs the logs gave a value. A bag's type may lack one that the model's has.
#pragma once

#include "system/system.hpp"

#include <map>

namespace archec::judge {

class MembersShown {
public:
  explicit MembersShown(const sys::System& system) : all_shown_(system.types.size()) {}

  void note(const sys::Type& type, std::span<const Value> members) {
    if (all_shown_[type.origin.index()] != 0) return;
    std::vector<bool>& shown = shown_[type.origin];
    shown.resize(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) shown[i] = shown[i] || members[i].known();
    all_shown_[type.origin.index()] = std::ranges::count(shown, false) == 0 ? 1 : 0;
  }

  /// Whether the logs gave such structs, and never this member of one.
  bool lacks(const sys::Type& type, std::size_t member) const {
    const auto shown = shown_.find(type.origin);
    return shown != shown_.end() && !shown->second[member];
  }

private:
  std::vector<std::uint8_t> all_shown_; ///< By type.
  std::map<sys::TypeId, std::vector<bool>> shown_;
};

} // namespace archec::judge
