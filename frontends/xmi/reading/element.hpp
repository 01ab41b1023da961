// A UML element, the same whichever tool wrote it.
#pragma once

#include <archec/location.hpp>

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace archec::xmi {

struct Element;
using Elements = std::vector<const Element*>;

struct Element {
  std::string kind; ///< "State"; for a stereotype's application, the stereotype's name.
  std::string role; ///< What it is to its parent: "subvertex".
  std::string name;
  Location where;
  const Element* parent = nullptr;
  Elements children;
  Elements stereotypes;
  Elements comments;     ///< Those that are about it, wherever they stand.
  bool external = false; ///< It is referred to, and is not in the file. At most its kind and name are known.
  std::map<std::string, std::string, std::less<>> values;
  std::vector<std::string> bodies; ///< Code may have several, each in the language at the same index.
  std::vector<std::string> languages;
  std::map<std::string, Elements, std::less<>> related;

  bool is(std::string_view other) const { return kind == other; }
  bool is(std::initializer_list<std::string_view> kinds) const;
  /// Empty if it is left out, as tools do with defaults.
  const std::string& value(std::string_view feature) const;
  /// Those that it holds in that role, and those that it refers to.
  const Elements& all(std::string_view feature) const;
  const Element* one(std::string_view feature) const;
  /// Its application of that stereotype, in any letter case; or null.
  const Element* stereotype(std::string_view wanted) const;
};

struct Document {
  std::deque<Element> elements; ///< In the order written, so each after its parent.
  std::deque<Element> applications;
  std::deque<Element> externals;

  Elements of_kind(std::initializer_list<std::string_view> kinds) const;
};

/// `classifier` and all that it specialises, each once, and the more general first.
Elements lineage_of(const Element& classifier);

struct Multiplicity {
  std::int64_t least = 1;
  std::int64_t most = 1;
  bool bounded = true; ///< If not, `most` is the least number above zero that is allowed.

  bool is_fixed() const { return bounded && least == most; }
};

/// From the bounds that `element` holds in those roles.
Multiplicity multiplicity_of(const Element& element, std::string_view lower = "lowerValue",
                             std::string_view upper = "upperValue");

} // namespace archec::xmi
