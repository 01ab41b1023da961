// What each side can do in one tick. A choice gets its bits when a requirement first reads it.
#pragma once

#include "bdd.hpp"
#include "board.hpp"

#include <functional>

namespace archec::verify::conflicts {

class Moves {
public:
  /// Where each option of a choice is taken. Exactly one always is.
  using Options = std::vector<Bdd>;
  /// One of the implementation's.
  struct Choice {
    Options options;
    /// Says that one of these options is taken.
    std::function<std::string(std::span<const std::size_t>)> text;
  };
  /// All that the environment does in one tick.
  struct Input {
    Bdd move;
    std::string text;
  };

  Moves(const Board& board, Diagrams& diagrams) : board_(board), diagrams_(diagrams) {}

  Bdd happens(SourceId id);
  /// The band of a field, if the message passes. All that the implementation sends of it in one tick are alike.
  const Options& carried(SourceId id, const Place& field);
  const Options& variable(const Place& place);
  Bdd in_state(sys::PartId part, sys::StateId state);

  /// The start: no message passes, and states and variables are the initial ones.
  Bdd start() const { return start_; }
  /// Those that have been read so far.
  SourceIds inputs() const;
  const std::vector<Choice>& choices() const { return choices_; }
  /// One of `among`, with no message that it can do without.
  Input quietest(Bdd among) const;

private:
  Options new_options(Owner owner, std::size_t count) { return Digit(diagrams_, owner, count).is; }
  Bdd new_input(SourceId id);
  Bdd new_send(SourceId id);
  const Options& new_value(const Place& place);
  const Options& children_of(sys::PartId part, sys::StateId parent);
  /// Narrows `among` to one value for each field, and names those.
  std::string settle_fields(SourceId id, Bdd& among) const;

  const Board& board_;
  Diagrams& diagrams_;
  Bdd start_{true};
  std::vector<Choice> choices_;
  std::map<SourceId, Bdd> happens_;
  std::map<sys::PartId, Options> inboxes_; ///< No message, or one of the part's inputs.
  std::map<SourceId, std::map<Place, Options>> given_;
  std::map<Place, Options> values_;
  std::map<std::pair<sys::PartId, sys::StateId>, Options> children_;
};

} // namespace archec::verify::conflicts
