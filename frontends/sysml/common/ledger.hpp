// Which elements were carried over. One that nobody enters here counts as skipped, whatever its kind.
#pragma once

#include "model/losses.hpp"
#include "names/names.hpp"

namespace archec::sysml {

class Ledger {
public:
  /// Its children must still be entered, each by itself.
  void carry(const Element& element) { carried_.insert(&element); }
  /// With all that is inside it.
  void carry_all(const Element& element);
  /// It is reported even if it is carried over in another place. `why` follows "since".
  void skip(const Element& element, const std::string& why) { reasons_.emplace(&element, why); }
  /// For what is no element of its own. Each kind counts once at each place.
  void skip(const std::string& kind, const Name& name, const std::string& why);
  bool is_carried(const Element& element) const { return carried_.contains(&element); }

  /// The elements that were not carried over, without those inside them.
  Elements left_out(const Element& root) const;
  void report(const Element& root, model::Losses& losses) const;
  void report_others(model::Losses& losses) const;

private:
  struct Other {
    std::string kind;
    Name name;
    std::string why;
  };

  void find_left_out(const Element& owner, bool is_reported, Elements& found) const;

  std::set<const Element*> carried_;
  std::map<const Element*, std::string> reasons_;
  std::vector<Other> others_;
  std::set<std::pair<std::string, std::string>> other_places_;
};

/// In SysML's own words: "use case def", "perform action".
std::string kind_of(const Element& element);

} // namespace archec::sysml
