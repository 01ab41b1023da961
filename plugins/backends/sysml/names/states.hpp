// A machine's states, with those that it inherits.
#pragma once

#include "model/component.hpp"

#include <map>

namespace archec::sysml {

class StateTree {
public:
  using Id = std::size_t;
  static constexpr Id root = 0;

  struct Node {
    const model::State* first = nullptr; ///< Where it was first declared.
    Id parent = root;
    bool is_parallel = false;
    std::map<std::string, Id> children;
  };

  /// Merges one component's `states` into those of its base.
  void add(const model::State& machine);

  bool empty() const { return nodes_.empty(); }
  const Node& operator[](Id id) const { return nodes_[id]; }
  Id id_of(const model::State& written) const { return ids_.at(&written); }
  /// Whether a name means the same state wherever it stands.
  bool has_unique_names() const;

  /// The state that a path means in `block`; nothing if it has an index, or that is not certain.
  std::optional<Id> find(const model::Expr& path, Id block) const;
  /// The same, if no other state has its name.
  std::optional<Id> find_unique(const model::Expr& path) const;
  /// The way down from `block`; nothing if the state is not inside it, or an array of regions is in the way.
  std::optional<std::vector<Id>> way(Id block, Id state) const;

private:
  void fill(const model::State& written, Id id);

  std::vector<Node> nodes_;
  std::multimap<std::string, Id> by_name_;
  std::map<const model::State*, Id> ids_;
};

} // namespace archec::sysml
