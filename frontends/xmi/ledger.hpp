// What became of each element. One that nothing has taken is reported as skipped, whatever its kind.
#pragma once

#include "reading/element.hpp"

#include "model/losses.hpp"

#include <set>

namespace archec::xmi {

/// Each `why` follows "since".
class Ledger {
public:
  void take(const Element& element) { taken_.insert(&element); }
  /// With all that it holds.
  void take_whole(const Element& element);
  /// The application of that stereotype to `element`, now taken; or null.
  const Element* take_stereotype(const Element& element, std::string_view name);

  /// It is reported, even if it is taken in another place; and it casts doubt on its owner.
  void skip(const Element& element, std::string why);
  /// The same with no doubt, for an element that would change no run.
  void skip_idle(const Element& element, std::string why) { skipped_.emplace(&element, std::move(why)); }
  /// The reason to give if nothing takes it.
  void excuse(const Element& element, std::string why) { excuses_.emplace(&element, std::move(why)); }
  /// The element is carried over without this side of it, which casts doubt on its owner.
  void lose(const std::string& aspect, const Element& element, const std::string& why);
  /// The same with no doubt, where the model keeps every run that the file has.
  void loosen(const std::string& aspect, const Element& element, const std::string& why);
  /// What was lost of it, if that casts doubt; else null.
  const std::string* doubt_about(const Element& element) const;

  /// An element's comments, and its stereotypes, as documentation.
  std::string doc_of(const Element& element);

  bool is_lost(const Element& element) const { return !taken_.contains(&element) || skipped_.contains(&element); }
  model::Losses& losses() { return losses_; }
  void report(const Document& document, Diagnostics& diagnostics);

private:
  void report_lost(const Element& element);

  std::set<const Element*> taken_;
  std::map<const Element*, std::string> skipped_;
  std::map<const Element*, std::string> excuses_;
  std::map<const Element*, std::string> doubts_;
  std::set<std::pair<std::string, const Element*>> lost_aspects_;
  model::Losses losses_;
};

} // namespace archec::xmi
