// Runs a property's automaton beside the system.
#pragma once

#include "search/watch.hpp"
#include "watch/automaton.hpp"
#include "watch/senses.hpp"

namespace archec::verify {

class PropertyWatch : public Watch {
public:
  /// Throws Unprovable.
  PropertyWatch(const Stage& stage, const sys::Property& property, Nanoseconds tick, Bits& bits);

  std::unique_ptr<Lookout> post(engine::Engine& engine) override;
  bool listens_to(sys::MessageId message) const override { return senses_.listens_to(message); }
  std::size_t bytes() const override { return automaton_.bytes(); }

protected:
  const Automaton& automaton() const { return automaton_; }
  std::uint32_t state_in(ConstRow row) const { return static_cast<std::uint32_t>(state_.get(row)); }

private:
  class Post;

  std::size_t first_field_;
  Automaton automaton_;
  Senses senses_;
  BitField state_;
  std::vector<std::uint64_t> own_bits_; ///< Of each word of a row, as far as it has any.
};

} // namespace archec::verify
