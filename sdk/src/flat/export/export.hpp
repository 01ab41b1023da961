// What every backend for another checker starts from.
#pragma once

#include "extension/backend.hpp"
#include "flat/flatten.hpp"

namespace archec::flat {

/// The model with all that `verify` usually checks.
class Export {
public:
  /// Throws lower::Refusal.
  Export(const Generation& request, Abilities of_tool);

  /// A warning, at its line, for each check that the model states and the export lacks.
  void mention_refusals(Findings& findings) const;
  /// For the head of a file: what is taken for granted, and what is left out.
  std::vector<std::string> remarks() const;

private:
  std::unique_ptr<lower::Environment> environment_;
  verify::Stage stage_;

public:
  const Abilities abilities;
  Net net;
};

/// "R1 is not checked here: it speaks of time". Empty if it is checked in full.
std::string omission_of(const Check& check);

/// For a language that gives a whole row one initial value, that of its first item: the stores to those that differ.
Block first_values(const Net& net);

/// All that a pass on the Net takes for granted: "a tick of 1ms; PEDAL every 10ms".
std::string premises_of(const Net& net);

/// "main.arche:12", with no folder, so that a file is the same wherever it is generated. Empty for no place.
std::string source_of(Location where);
/// "the text (main.arche:12)", or only the text for no place.
std::string with_source(std::string_view text, Location where);

/// A user's text on one line, with nothing in it that could end a comment of C's kind.
std::string as_comment(std::string_view text);

} // namespace archec::flat
