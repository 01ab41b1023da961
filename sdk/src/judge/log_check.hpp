// What the built-in checks share: they count what they examined and what was wrong, while their gate is open.
#pragma once

#include "judge/check.hpp"
#include "judge/gates.hpp"

namespace archec::judge {

/// Tells apart the senders of one message: its routes, and on a J1939 route the source addresses.
/// It fills a word, so that an Arrival is two whole words, and is passed on at no cost.
using Source = std::uint64_t;

/// One arrival of a message.
struct Arrival {
  Nanoseconds time = 0;
  Source source = 0;
};

/// What a check remembers of each source. Nearly every message has only one.
template <class Memory>
class BySource {
public:
  /// `fresh` is for a source that has not been seen before.
  Memory& of(Source source, const Memory& fresh) {
    return source == 0 && usual_ ? *usual_ : find_or_add(source, fresh);
  }
  std::size_t size() const { return others_.size() + (usual_ ? 1 : 0); }
  template <class Visit>
  void for_each(const Visit& visit) {
    if (usual_) visit(*usual_);
    for (auto& [source, memory] : others_) visit(memory);
  }

private:
  [[gnu::noinline]] Memory& find_or_add(Source source, Memory fresh) {
    if (source == 0) return usual_.emplace(fresh);
    const auto known = std::ranges::find(others_, source, &std::pair<Source, Memory>::first);
    return known != others_.end() ? known->second : others_.emplace_back(source, fresh).second;
  }

  std::optional<Memory> usual_;
  std::vector<std::pair<Source, Memory>> others_;
};

class LogCheck : public Check {
public:
  LogCheck(Subject subject, const Gate& gate) : Check(std::move(subject)), gate_(gate) {}
  monitor::Judgement conclude(const Evidence& evidence, Nanoseconds end) override;
  void tell_violations(const Listener& listener) override { listener_ = listener; }
  const Gate& gate() const { return gate_; }

protected:
  bool applies() const { return gate_.is_open(); }
  void count_examined(std::uint64_t messages = 1) { tally_.triggers += messages; }
  bool examined_any() const { return tally_.triggers > 0; }
  bool violated() const { return tally_.first.has_value(); }
  void forget_violations() {
    tally_ = {};
    intervals_ = {};
  }

  /// Its interval stays open. Only the earliest violation is put into words, unless someone is told of each.
  template <class Tell>
  void violate(Nanoseconds at, const Tell& tell, bool is_news = true) {
    ++tally_.violations;
    intervals_.open(at);
    if (listener_ && is_news) listener_(at, tell());
    if (at >= tally_.first.value_or(monitor::never)) return;
    tally_.first = at;
    tally_.message = tell();
  }
  /// A violation that takes no time.
  template <class Tell>
  void violate_once(Nanoseconds at, const Tell& tell) {
    violate(at, tell);
    intervals_.close(at);
  }

  monitor::Intervals intervals_;
  Listener listener_;

private:
  /// Why the logs cannot judge it; empty if they can.
  virtual std::string why_not_checkable(const Evidence& evidence) const = 0;
  /// What is said if it could have been judged, but nothing was examined.
  virtual std::string nothing_examined() const = 0;
  virtual std::optional<Worst> worst() const { return std::nullopt; }

  const Gate& gate_;
  monitor::Judgement tally_;
};

} // namespace archec::judge
