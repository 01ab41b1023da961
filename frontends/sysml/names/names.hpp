// Name resolution: what a reference means, and what an element inherits.
#pragma once

#include "syntax/tree.hpp"

#include <map>
#include <set>
#include <unordered_map>

namespace archec::sysml {

using Elements = std::vector<const Element*>;

/// The standard library is not read, so its names resolve to nothing, as do those of a library that is missing.
/// Any function may throw Mistake, if specialisations go too deep.
class Names {
public:
  explicit Names(const std::deque<Document>& documents);

  /// What `name` means inside `scope`, leaving out `except`.
  const Element* look_up(const std::string& name, const Element& scope, const Element* except = nullptr);
  /// What a path means inside `scope`. Null for any other term.
  const Element* resolve(const Term& path, const Element& scope, const Element* except = nullptr);
  /// What `name` means after `owner.` or `owner::`.
  const Element* member(const Element& owner, const std::string& name);
  /// What an `import` or an `alias` names.
  const Element* imported(const Element& import) const;

  /// Its types, and what it specialises, subsets, redefines or refers to.
  const Elements& generals(const Element& element);
  /// Itself, its generals and theirs; the nearest first.
  const Elements& lineage(const Element& element);
  bool is_a(const Element& element, const Element& general);
  /// Whether it is `other`, or takes its place by redefinition.
  bool stands_for(const Element& element, const Element& other);
  /// Its own children, and then the inherited ones that nothing redefines.
  const Elements& members(const Element& element);
  /// The member of `owner` that is `feature`, or redefines it. Null if it has none.
  const Element* counterpart(const Element& owner, const Element& feature);
  /// The names in its lineage that lead out of the files that were read.
  std::vector<const Term*> outside_generals(const Element& element);

private:
  struct Heritage {
    Elements generals;
    Elements redefined;
    std::vector<const Term*> outside;
  };
  struct Index {
    std::unordered_multimap<std::string_view, const Element*> named;
    Elements imports;
  };
  struct Search {
    const std::string& name;
    const Element* except = nullptr;
    std::set<const Element*> visited;
  };

  void resolve_imports(const std::deque<Document>& documents);
  const Index& index_of(const Element& scope);
  const Element* find_own(const Element& scope, const Search& search);
  const Element* find_in(const Element& scope, Search& search, bool from_inside);
  const Element* find_imported(const Element& import, Search& search);
  const Element* find_inherited(const Element& feature, const std::string& name);
  const Heritage& heritage(const Element& element);
  void add_implied(const Element& element, Heritage& found);
  void add_replaced(const Element& element, std::set<const Element*>& replaced);

  Elements roots_;
  std::unordered_map<const Element*, const Element*> imported_;
  std::unordered_map<const Element*, Index> indices_;
  std::unordered_map<const Element*, Heritage> heritages_;
  std::unordered_map<const Element*, Elements> lineages_;
  std::unordered_map<const Element*, Elements> members_;
  std::map<std::pair<const Element*, const Element*>, const Element*> counterparts_;
  int depth_ = 0;
};

inline constexpr int longest_chain = 400;
[[noreturn]] void refuse_chain(Location where);

/// One level of a recursion that follows references. Throws Mistake if there are too many.
class Deeper {
public:
  Deeper(int& depth, Location where);
  Deeper(const Deeper&) = delete;
  Deeper& operator=(const Deeper&) = delete;
  ~Deeper() { --depth_; }

private:
  int& depth_;
};

} // namespace archec::sysml
