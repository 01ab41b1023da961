// The frontend has no type checker of its own. It translates what it can, elaborates that as a trial, and translates
// again without what the trial refused.
#pragma once

#include "model/model.hpp"
#include "syntax/tree.hpp"

#include <archec/diagnostic.hpp>

namespace archec::sysml {

class Trials {
public:
  /// Says that an error in this stretch of text should only cost what was made of it. Throws Unfit if there was one.
  void attempt(const Span& span);
  /// Says that errors in this stretch are the user's, and must be reported.
  void insist(const Span& span) { insisted_.insert({key_of(span), span}); }
  /// Whether a transition can be enabled together with a later one from its source.
  bool has_rival(const Element& transition) const { return rivalled_.contains(transition.span.where.text()); }

  /// False if the file is as good as it will get.
  bool learn_from(const model::File& file);

private:
  using Key = std::pair<const char*, std::size_t>;
  static Key key_of(const Span& span) { return {span.text.data(), span.text.size()}; }
  std::optional<Key> innermost(Location where) const;

  std::map<Key, Span> attempted_;
  std::map<Key, Span> insisted_;
  std::map<Key, std::string> refused_;
  std::set<std::string> rivalled_; ///< By place.
};

} // namespace archec::sysml
