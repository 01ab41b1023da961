// What the built-in checks share: they count what they examined and what was wrong, while their gate is open.
#pragma once

#include "check.hpp"
#include "gates.hpp"

namespace archec::replay {

class LogCheck : public Check {
public:
  LogCheck(Subject subject, const Gate& gate) : Check(std::move(subject)), gate_(gate) {}
  monitor::Judgement conclude(const Evidence& evidence, Nanoseconds end) override;

protected:
  bool applies() const { return gate_.is_open(); }
  void count_examined() { ++tally_.triggers; }
  bool examined_any() const { return tally_.triggers > 0; }
  bool violated() const { return tally_.first.has_value(); }
  void forget_violations() { tally_ = {}; }

  /// Only the first violation is put into words, so `tell` is not called for the others.
  template <class Tell>
  void violate(Nanoseconds at, const Tell& tell) {
    if (tally_.violations++ > 0) return;
    tally_.first = at;
    tally_.message = tell();
  }

private:
  /// Why the logs cannot judge it; empty if they can.
  virtual std::string why_not_checkable(const Evidence& evidence) const = 0;
  /// What is said if it could have been judged, but nothing was examined.
  virtual std::string nothing_examined() const = 0;

  const Gate& gate_;
  monitor::Judgement tally_;
};

} // namespace archec::replay
