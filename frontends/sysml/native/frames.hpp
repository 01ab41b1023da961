// A feature means different things in different wholes: `mass` in `car.engine`, or in `truck.engine`.
#pragma once

#include "names/names.hpp"

namespace archec::sysml {

/// An element, as a member of the frames around it. Equal frames have one address.
struct Frame {
  const Element* element = nullptr;
  const Frame* outer = nullptr;
  const Frame* subject = nullptr; ///< Of a requirement: what it is applied to.

  auto operator<=>(const Frame&) const = default;
  bool lies_in(const Frame& other) const { return this == &other || (outer != nullptr && outer->lies_in(other)); }
};

/// Where a term stands: in the text, and among the frames.
struct Site {
  const Element* scope = nullptr;
  const Frame* frame = nullptr;
  const Element* self = nullptr; ///< The feature whose value it is. `in x = x` means another `x`.
};

/// Inside the body of a frame's element.
inline Site site_in(const Frame& frame) { return {frame.element, &frame}; }
/// Where a frame's element stands.
inline Site site_of(const Frame& frame) { return {frame.element->owner, frame.outer, frame.element}; }

struct Given {
  const Term* value = nullptr;
  Site site;
  bool is_fixed = false; ///< It is bound with `=`, and nothing assigns to it.

  explicit operator bool() const { return value != nullptr; }
};

class Frames {
public:
  Frames(Names& names, const std::deque<Document>& documents);

  const Frame& make(const Element& element, const Frame* outer, const Frame* subject = nullptr);
  /// Those of its members, inherited ones included.
  std::vector<const Frame*> members(const Frame& frame);
  /// What a path means, after references and bindings. Null if it means nothing.
  const Frame* find(const Term& path, const Site& site);
  /// What a reference is bound to, or else the frame itself.
  const Frame& followed(const Frame& frame);
  /// The value that a feature has or inherits, or a constraint's condition.
  Given value_of(const Frame& frame);
  /// Whether any action may change it.
  bool is_assigned(const Element& feature) const { return has_arche_ || assigned_.contains(feature.name.text); }
  /// Whether anything is sent `to` a part.
  bool has_parcels() const { return has_parcels_; }

  /// The same feature as seen from inside `root`. Null if it lies in no such element.
  const Frame* within(const Frame* frame, const Frame& root);
  /// `frame`, which lies in `from`, as the same member of `to`.
  const Frame& moved(const Frame& frame, const Frame& from, const Frame& to);
  /// The nearest part around it, which may be itself. Null if there is none.
  const Frame* part_of(const Frame* frame);

  /// Counts work that references can multiply. Throws Mistake if there is too much.
  void spend(Location where);

private:
  const Frame* locate(const Element& feature, const Site& site);
  const Frame& inside(const Frame& frame, const Element& feature);

  Names& names_;
  std::set<Frame> frames_;
  std::set<std::string> assigned_;
  std::set<const Frame*> following_;
  bool has_arche_ = false;
  bool has_parcels_ = false;
  std::size_t spent_ = 0;
  int depth_ = 0;
};

} // namespace archec::sysml
