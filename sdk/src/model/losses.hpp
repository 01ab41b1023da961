// What a frontend could not carry over from another tool's file. Nothing is left out in silence.
#pragma once

#include "base/diagnostics.hpp"
#include "model/component.hpp"

#include <map>

namespace archec::model {

class Losses {
public:
  /// `kind` is singular and in the file's own terms: "use case". `name` may be empty.
  void skip(const std::string& kind, const Name& name);
  /// The same for what archec has a concept for, and cannot take as it stands. `why` follows "since".
  void skip(const std::string& kind, const Name& name, const std::string& why);

  /// A guard that is no expression.
  Expr guard_in_words(const Name& words);
  /// An action that is no statement: a call of the `extern fn` of that name, which `owner` gets if it lacks it.
  Action action_in_words(Component& owner, const Name& words);

  /// One warning for each kind, at the first of them.
  void report(Diagnostics& diagnostics) const;

private:
  std::map<std::pair<std::string, std::string>, std::vector<Name>> skipped_; ///< By kind and reason.
  std::vector<Name> guards_;
  std::vector<Name> actions_;
};

/// The first reason is kept.
void mark_incomplete(Component& component, const Name& why);

/// `text` on one line and with no backtick, so that Arche can write it as a name.
std::string as_name(std::string_view text);

} // namespace archec::model
