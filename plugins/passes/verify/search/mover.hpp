// Makes one move on the engine, in every way in which it can go.
#pragma once

#include "search/limits.hpp"
#include "search/space.hpp"

namespace archec::verify {

class Mover final : private engine::World {
public:
  Mover(const Space& space, const Limits& limits);

  engine::Engine& engine() { return engine_; }
  Lookout& lookout() { return *lookout_; }

  /// What one way of making the move has done.
  struct Made {
    bool happened = false; ///< Otherwise a guard has refused it.
    bool is_step = false;
    bool has_sent = false;
    bool met_fault = false;    ///< A message was sent into one.
    bool is_forbidden = false; ///< By an assumption.
  };

  /// The engine is in the state `from`, and is left as the move leaves it. Throws Halt.
  const Made& make(const Space::Plan& plan, ConstRow from);
  /// Takes up the next way to answer the move's choices; false after the last, and then the next move starts afresh.
  bool turn() {
    while (!dials_.empty() && ++dials_.back().position == dials_.back().count) dials_.pop_back();
    return !dials_.empty();
  }
  /// Leaves the other ways untried.
  void give_up() { dials_.clear(); }
  std::vector<Answer> answers() const;
  /// Throws Halt, and names the move's choices if it is those that are too many.
  [[noreturn]] void halt(Limit limit) const;

private:
  struct Dial {
    std::uint64_t count = 0;
    std::uint64_t position = 0;
    std::uint32_t site = none;
    std::uint32_t link = none;
  };

  Word value_of(const Dial& dial) const;
  std::string name_of(const Dial& dial) const;
  void tell(Telling what, const engine::Crossing& crossing, const Word* fields) {
    has_news_ = true;
    if (is_seen_ && space_.heard[crossing.number]) lookout_->hears(what, crossing, fields);
  }

  Word choose(const engine::Question& question) override;
  bool read(const prog::Expr& /*observed*/, Word* /*words*/) override { return false; }
  void steps(sys::PartId /*part*/) override { has_news_ = true; }
  void ends_step() override;
  void sends(const engine::Crossing& crossing, const Word* fields) override;
  void publishes(const engine::Crossing& crossing, const Word* fields) override;
  void receives(const engine::Crossing& crossing, const Word* fields) override;
  void discards(const engine::Crossing& /*crossing*/, const Word* /*fields*/, const prog::Fault& /*cause*/) override {}
  void overflows(const engine::Crossing& crossing, const Word* fields, const engine::Slot& full) override;
  void prints(const prog::Statement& /*print*/, const Word* /*operands*/, sys::PartId /*part*/) override {}
  void fails(engine::RunTimeError error) override;

  const Space& space_;
  const Limits& limits_;
  engine::Engine engine_;
  std::unique_ptr<Lookout> lookout_;
  Doorkeeper doorkeeper_;
  std::vector<Dial> dials_;
  std::size_t asked_ = 0;
  std::uint32_t moves_ = 0;
  Made made_;
  bool is_seen_ = false;
  bool has_news_ = false;
};

} // namespace archec::verify
