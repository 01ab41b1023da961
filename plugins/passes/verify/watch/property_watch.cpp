#include "watch/property_watch.hpp"

#include "watch/sensor.hpp"

namespace archec::verify {

class PropertyWatch::Post final : public Lookout {
public:
  Post(PropertyWatch& watch, const engine::Engine& engine)
      : watch_(watch), alphabet_(watch.automaton_.alphabet()), memo_(watch.automaton_),
        sensor_(watch.senses_, alphabet_, engine, watch.own_bits_.size()), letter_(alphabet_.width) {}

  void begin(ConstRow state) override {
    sensor_.begin(state);
    ways_.assign(1, {watch_.state_in(state)});
  }
  void hears(Telling what, const engine::Crossing& crossing, const Word* fields) override {
    sensor_.hears(what, crossing, fields);
  }

  void observe() override {
    for (std::uint64_t turn = 0; turn < sensor_.turns(); ++turn) {
      sensor_.show(turn);
      read(0);
    }
    sensor_.end_step();
    signs |= sensor_.signs;
  }

  Nanoseconds wait(Nanoseconds duration) override {
    sensor_.show(0);
    read(duration);
    sensor_.wait(duration);
    const auto broken = std::ranges::find_if(ways_, is_broken);
    return broken != ways_.end() ? broken->broken_after : duration;
  }

  std::size_t sequels() const override { return ways_.size(); }

  Marks write(std::size_t sequel, Row next) const override {
    for (std::size_t word = 0; word < watch_.own_bits_.size(); ++word)
      next[word] ^= (next[word] ^ sensor_.state()[word]) & watch_.own_bits_[word];
    watch_.state_.set(next, ways_[sequel].state);
    return ways_[sequel].marks;
  }

  Nanoseconds calm_for(ConstRow state) override {
    return sensor_.is_counting(state) ? 0 : memo_[watch_.state_in(state)].calm_for;
  }

private:
  static bool is_broken(const Automaton::Next& way) { return (way.marks & mark::breaks) != 0; }

  /// Has each way read the turn that is shown, as a step or else as a wait.
  void read(Nanoseconds wait) {
    std::swap(ways_, earlier_);
    ways_.clear();
    for (const Automaton::Next& way : earlier_) {
      if (is_broken(way)) return ways_.assign(1, way);
      sensor_.spell(letter_.data(), memo_[way.state].recollection.captured);
      alphabet_.state.set(letter_.data(), way.state);
      alphabet_.is_wait.set(letter_.data(), wait > 0 ? 1 : 0);
      alphabet_.duration.set(letter_.data(), static_cast<std::uint64_t>(wait));
      for (const Automaton::Next& next : memo_.read(letter_.data(), signs))
        ways_.push_back({next.state, next.marks | way.marks, next.broken_after});
    }
  }

  const PropertyWatch& watch_;
  const Alphabet& alphabet_;
  Automaton::Memo memo_;
  Sensor sensor_;
  std::vector<std::uint64_t> letter_;
  std::vector<Automaton::Next> ways_;
  std::vector<Automaton::Next> earlier_;
};

PropertyWatch::PropertyWatch(const Stage& stage, const sys::Property& property, Nanoseconds tick, Bits& bits)
    : first_field_(bits.fields().size()), automaton_(stage.system, property),
      senses_(stage, property, automaton_.claims().gates().readings(), tick, bits),
      state_(bits.add(automaton_.claims().remembers() ? Automaton::most_states : 0, "what the property remembers")),
      own_bits_(bits.words()) {
  for (const Bits::Named& own : bits.fields().subspan(first_field_)) own.field.set(own_bits_.data(), own.field.mask);
  manner.counts_time = automaton_.claims().counts_time() || senses_.counts_time();
}

std::unique_ptr<Lookout> PropertyWatch::post(engine::Engine& engine) { return std::make_unique<Post>(*this, engine); }

} // namespace archec::verify
