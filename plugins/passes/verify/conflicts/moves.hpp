// What each side can do in one tick. A choice gets its bits when a requirement first reads it.
#pragma once

#include "board.hpp"
#include "slots.hpp"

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

  Moves(const Board& board, Rivals rivals, Diagrams& diagrams)
      : board_(board), rivals_(std::move(rivals)), diagrams_(diagrams) {}

  /// The machines that have slots then make no choices. Call it before anything is read.
  void follow(Slots& slots, Memory& memory);

  Bdd happens(SourceId id);
  /// The band of a field, if the message passes.
  const Options& carried(SourceId id, const Place& field);
  const Options& variable(const Place& place) { return value(Subject::of(place.part, place.variable), place); }
  Bdd in_state(sys::PartId part, sys::StateId state);

  /// The start: no message passes, and states and variables are the initial ones.
  Bdd start() const { return start_; }
  /// Those that have been read so far.
  SourceIds inputs() const;
  const std::vector<Choice>& choices() const { return choices_; }
  /// One of `among`, with no message that it can do without.
  Input quietest(Bdd among) const;

private:
  Options new_options(Subject subject, std::size_t count);
  Bdd new_input(SourceId id);
  Bdd new_send(SourceId id);
  const Options& value(Subject subject, const Place& place);
  const Options& children_of(sys::PartId part, sys::StateId parent);
  /// Narrows `among` to one value for each field, and names those.
  std::string settle_fields(SourceId id, Bdd& among) const;

  const Board& board_;
  Rivals rivals_;
  Diagrams& diagrams_;
  Slots* slots_ = nullptr;
  std::vector<Bdd> clock_;
  Bdd start_{true};
  std::vector<Choice> choices_;
  std::map<SourceId, Bdd> happens_;
  std::map<sys::PartId, Options> inboxes_; ///< No message, or one of the part's inputs.
  std::map<SourceId, std::map<Place, Options>> given_;
  std::map<std::pair<Subject, Place>, Options> values_;
  std::map<std::pair<sys::PartId, sys::StateId>, Options> children_;
};

} // namespace archec::verify::conflicts
