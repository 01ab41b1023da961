// The only code that sees inside a handle.
#pragma once

#include "analysis/analysis.hpp"

#include <archec/system.hpp>

namespace archec::sys {

/// A handle is an index, and for an element that lies in another, such as a state in a component, that one's index.
struct Access {
  template <class Kind>
  static Kind make(const Analysis& analysis, std::size_t index, std::size_t owner = 0) {
    Kind handle;
    handle.analysis_ = &analysis;
    handle.owner_ = static_cast<std::uint32_t>(owner);
    handle.index_ = static_cast<std::uint32_t>(index);
    return handle;
  }

  static const Analysis& analysis(const Handle& handle) { return *handle.analysis_; }
  static const System& system(const Handle& handle) { return handle.analysis_->system(); }
  static std::uint32_t owner(const Handle& handle) { return handle.owner_; }
  static std::uint32_t index(const Handle& handle) { return handle.index_; }

  template <class Element>
  static const Element& in(const Table<Element>& table, const Handle& handle) {
    return table[Id<Element>(handle.index_)];
  }
  static const Component& owning_component(const Handle& handle) {
    return system(handle).components[ComponentId(handle.owner_)];
  }

  /// A handle for each of `ids`, in the system of `beside`.
  template <class Kind, class Ids>
  static std::vector<Kind> each(const Handle& beside, const Ids& ids, std::size_t owner = 0) {
    std::vector<Kind> handles;
    if constexpr (requires { ids.size(); }) handles.reserve(ids.size());
    for (const auto id : ids) handles.push_back(make<Kind>(*beside.analysis_, id.index(), owner));
    return handles;
  }
  /// A handle for each index below `count`.
  template <class Kind>
  static std::vector<Kind> first(const Handle& beside, std::size_t count, std::size_t owner = 0) {
    return each<Kind>(beside, IdRange<Kind>{Id<Kind>(0), Id<Kind>(count)}, owner);
  }
};

} // namespace archec::sys
