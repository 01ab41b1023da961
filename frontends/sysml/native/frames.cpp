#include "native/frames.hpp"

#include "common/embedded.hpp"
#include "syntax/tokens.hpp"

namespace archec::sysml {

Frames::Frames(Names& names, const std::deque<Document>& documents) : names_(names) {
  for (const Document& document : documents) {
    for (const Element& element : document.elements) {
      has_arche_ = has_arche_ || (is_arche(element) && element.owner->is({"part", "state", "action"}));
      has_parcels_ = has_parcels_ || (element.kind == "send" && element.target && !element.via);
      if (element.kind != "assign") continue;
      for (const Term* step = &*element.target; step != nullptr;
           step = step->operands.empty() ? nullptr : step->operands.data())
        assigned_.insert(step->text);
    }
  }
}

void Frames::spend(Location where) {
  constexpr std::size_t most = 5'000'000;
  if (++spent_ > most)
    refuse(where, "with its definitions written out in each place of use, this model is too large",
           "split it, or use fewer levels of parts, states and derived values", "too-large");
}

const Frame& Frames::make(const Element& element, const Frame* outer, const Frame* subject) {
  spend(element.name.where);
  return *frames_.insert({&element, outer, subject}).first;
}

std::vector<const Frame*> Frames::members(const Frame& frame) {
  std::vector<const Frame*> all;
  for (const Element* member : names_.members(*frame.element)) all.push_back(&make(*member, &frame));
  return all;
}

const Frame& Frames::inside(const Frame& frame, const Element& feature) {
  const Element* own = names_.counterpart(*frame.element, feature);
  return make(own != nullptr ? *own : feature, &frame);
}

const Frame* Frames::locate(const Element& feature, const Site& site) {
  if (feature.owner->kind == "package" || feature.is_definition()) {
    for (const Frame* around = site.frame; around != nullptr; around = around->outer)
      if (around->element == &feature) return around;
    return &make(feature, nullptr);
  }
  for (const Frame* around = site.frame; around != nullptr; around = around->outer) {
    if (names_.counterpart(*around->element, feature) != nullptr) return &inside(*around, feature);
    if (names_.stands_for(*around->element, feature)) return around;
  }
  return &make(feature, locate(*feature.owner, {}));
}

const Frame* Frames::find(const Term& path, const Site& site) {
  if (path.kind == Term::Kind::Index) return find(path.operands[0], site);
  if (path.kind == Term::Kind::Member) {
    const Frame* owner = find(path.operands[0], site);
    const Element* feature = owner != nullptr ? names_.member(*owner->element, path.text) : nullptr;
    return feature != nullptr ? &followed(inside(*owner, *feature)) : nullptr;
  }
  const Element* feature = names_.resolve(path, *site.scope);
  if (feature != nullptr && feature == site.self && site.scope->owner != nullptr)
    feature = names_.resolve(path, *site.scope->owner);
  if (feature == nullptr)
    return path.kind == Term::Kind::Name && is_among(path.text, {"this", "self"}) ? part_of(site.frame) : nullptr;
  return &followed(*locate(*feature, site));
}

Given Frames::value_of(const Frame& frame) {
  for (const Element* layer : names_.lineage(*frame.element)) {
    if (!layer->value) continue;
    if (layer->has("result")) return {&*layer->value, {layer, &frame}, true};
    if (!names_.stands_for(*frame.element, *layer)) continue;
    const bool is_bound = layer->has("=") && !layer->has("default");
    return {&*layer->value, {layer->owner, frame.outer, layer}, is_bound && !is_assigned(*frame.element)};
  }
  return {};
}

const Frame& Frames::followed(const Frame& frame) {
  const Element& feature = *frame.element;
  const Given given = value_of(frame);
  const bool is_subject = feature.kind == "subject" && frame.outer != nullptr;
  if (is_subject && frame.outer->subject != nullptr) return *frame.outer->subject;
  const bool is_reference = feature.has("ref") || is_subject;
  const bool is_copy = feature.has(":=") && feature.is({"attribute", ""});
  const bool is_parameter = feature.has("in") && !feature.is({"port"}) && feature.owner->kind != "port" && !is_copy;
  if (is_subject && !given)
    for (const Frame* around = frame.outer->outer; around != nullptr; around = around->outer)
      if (around->subject != nullptr && names_.generals(feature).empty()) return *around->subject;
  const Term* path = nullptr;
  if (given && (is_reference || is_parameter || (given.is_fixed && feature.is({"attribute", "item", ""}))))
    path = given.value;
  else if (!given && is_reference && feature.supersets.size() + feature.referenced.size() == 1)
    path = feature.supersets.empty() ? feature.referenced.data() : feature.supersets.data();
  const Frame* bound = nullptr;
  if (path != nullptr && path->is_path() && following_.insert(&frame).second) {
    const Deeper deeper(depth_, feature.name.where);
    bound = find(*path, given ? given.site : site_of(frame));
    following_.erase(&frame);
  }
  return *(bound != nullptr ? bound : &frame);
}

const Frame& Frames::moved(const Frame& frame, const Frame& from, const Frame& to) {
  return &frame == &from ? to : inside(moved(*frame.outer, from, to), *frame.element);
}

const Frame* Frames::within(const Frame* frame, const Frame& root) {
  if (frame == nullptr || frame->lies_in(root)) return frame;
  for (const Frame* around = frame; around != nullptr; around = around->outer) {
    const Element& element = *around->element;
    if (around->outer == nullptr && element.owner == root.element && root.element->kind == "package")
      return &moved(*frame, *around, make(element, &root));
    const bool is_its_definition =
        around->outer == nullptr && element.is_definition() && names_.is_a(*root.element, element);
    if (is_its_definition || names_.stands_for(*root.element, element)) return &moved(*frame, *around, root);
  }
  return nullptr;
}

const Frame* Frames::part_of(const Frame* frame) {
  const auto is_part = [](const Element* layer) { return layer->is({"part", "actor"}); };
  for (; frame != nullptr; frame = frame->outer) {
    const Element& element = *frame->element;
    if (is_part(&element) || (element.is({"", "subject"}) && std::ranges::any_of(names_.lineage(element), is_part)))
      break;
  }
  return frame;
}

} // namespace archec::sysml
