// The monitor for any property: it keeps what each trigger is still owed.
#include "monitor/monitor.hpp"
#include "monitor/progression.hpp"

#include <fmt/core.h>

namespace archec::monitor {
namespace {

using Standing = Progression::Standing;

/// The claim made at one observation, or at several in a row that are owed the same.
struct Claim {
  Debt debt;
  Nanoseconds made_at = 0;
  std::vector<Value> captured;
  Circuit::Memory memory; ///< Only if something is captured.
  /// What its failing adds to the violations. Under a condition a stretch counts once, so this is 0 next to a claim
  /// that has failed, and -1 between two.
  std::int64_t weight = 1;
  bool follows_previous = false; ///< No observation lies between it and the claim before it in the list.
};

class General final : public Monitor {
public:
  General(Engine& engine, const sys::Property& property)
      : Monitor(engine, property), progression_(property.claim, circuit_),
        is_response_(property.claim.kind == sys::Formula::Kind::Until) {}

  Wake observe(Moment moment) override {
    if (!outcome_.gave_up.empty()) return {};
    end_doze(moment);
    const Circuit::Pass pass = observe_circuit(moment);
    const std::size_t older = open_;
    echoes_ = moment.repeats && (pass.has_edge || circuit_.hears_message());
    if (makes_claim(moment)) open_claim(moment.time);
    circuit_due_ = pass.due;
    Wake wake = pass.wake();
    const bool judging = open_ > 0;
    advance_all(moment, older, wake);
    note_errors(moment.time, judging);
    if (!triggered() || trigger_is_event()) latest_ = Standing::Held;
    add_deadlines(moment, wake);
    add_steps(wake);
    wake.listens = open_ > 0;
    return wake;
  }

private:
  bool makes_claim(Moment moment) const {
    if (echoes_) return is_new_trigger() || (triggered() && progression_.has_news());
    // A look at a deadline makes no new claim under a condition that goes on holding, or each would bring the next.
    const bool goes_on = was_triggered() && !trigger_is_event();
    return triggered() && (!goes_on || moment.is_step || moment.starts_lull || circuit_due_ == moment.time);
  }

  /// Under `always` or `until`, each look at a deadline starts the next. Once all have run out with nothing else
  /// happening, the rest of the silence can only repeat that, and the monitor dozes through it.
  void add_deadlines(Moment moment, Wake& wake) {
    const bool only_deadline = !moment.is_step && moment.time == deadline_ && moment.time < other_due_;
    calm_since_ = only_deadline ? std::min(calm_since_, moment.time) : never;
    other_due_ = wake.at;
    deadline_ = never;
    for (const Claim& claim : std::span(claims_).first(open_))
      deadline_ = std::min(deadline_, progression_.deadline(claim.debt));
    if (moment.time > after(calm_since_, progression_.all_lengths()))
      dozes_since_ = moment.time;
    else
      wake.at = std::min(wake.at, deadline_);
  }

  /// Goes on as if the last look had been just now.
  void end_doze(Moment moment) {
    if (dozes_since_ == never) return;
    const Nanoseconds slept = std::max<Nanoseconds>(0, moment.time - 1 - std::exchange(dozes_since_, never));
    for (Claim& claim : std::span(claims_).first(open_)) progression_.postpone(claim.debt, slept);
    deadline_ = never;
  }

  /// Asks for the steps, and the lack of steps, that can add to what is owed though they show nothing new.
  void add_steps(Wake& wake) const {
    const bool claims_grow = open_ > 0 && progression_.counts_steps();
    const bool claims_recur = !trigger_is_event() && property_.scope == sys::Property::Scope::Always;
    if (wake.next_step && (claims_grow || claims_recur))
      wake.lull = std::min(wake.lull, progression_.shortest_length());
    const bool each_step_differs =
        progression_.has_deadlines() || progression_.counts_steps() || !property_.captures.empty();
    wake.next_step = wake.next_step || (triggered() && each_step_differs) || claims_grow;
  }

  void close_open_claims(Nanoseconds /*end*/) override {
    for (const Claim& claim : std::span(claims_).first(open_))
      close(claim, Progression::standing_at_end(claim.debt), 0);
    if (is_response_ && outcome_.first) forget_latency(); // A response that missed its deadline is not followed.
    if (open_ > 0 && property_.scope_must_close) outcome_.excused_from = claims_.front().made_at;
  }

  void open_claim(Nanoseconds now) {
    if (open_ == claims_.size()) claims_.emplace_back();
    Claim& claim = claims_[open_++];
    claim.made_at = now;
    claim.weight = latest_ == Standing::Broken ? 0 : 1;
    claim.follows_previous = latest_ == Standing::Open;
    latest_ = Standing::Open;
    claim.captured.clear();
    for (const sys::Expr& capture : property_.captures) claim.captured.push_back(engine_.evaluator().evaluate(capture));
    if (!claim.captured.empty()) circuit_.reset(claim.memory);
  }

  Standing advance(Claim& claim, bool is_new, Moment moment, Wake& wake) {
    Circuit::Pass own;
    moment.repeats = moment.repeats && !is_new;
    if (!claim.captured.empty()) own = circuit_.observe_for(claim.memory, claim.captured, moment);
    const Progression::Sight sight{moment, claim.captured.empty() ? circuit_.memory() : claim.memory, echoes_};
    if (is_new)
      progression_.start(sight, claim.debt);
    else
      progression_.advance(sight, claim.debt);
    const Standing standing = progression_.standing(claim.debt);
    if (standing == Standing::Open) wake = {std::min(wake.at, own.due), wake.next_step || own.unsettled, wake.lull};
    return standing;
  }

  /// Keeps the claims that stay open at the front of the list, in order.
  void advance_all(Moment moment, std::size_t older, Wake& wake) {
    std::size_t kept = 0;
    Standing before = Standing::Held;
    for (std::size_t i = 0; i < open_; ++i) {
      Claim& claim = claims_[i];
      if (claim.follows_previous && before == Standing::Broken) --claim.weight;
      claim.follows_previous = claim.follows_previous && before == Standing::Open;
      before = advance(claim, i >= older, moment, wake);
      if (progression_.overflowed())
        return give_up("there were too many ways in which it might still be met", moment.time);
      if (before == Standing::Broken && claim.follows_previous) --claims_[kept - 1].weight;
      if (before != Standing::Open)
        close(claim, before, moment.time);
      else if (kept > 0 && is_owed_the_same(claims_[kept - 1], claim))
        claims_[kept - 1].weight += claim.weight - (claim.follows_previous ? 1 : 0);
      else if (kept++ != i)
        std::swap(claims_[kept - 1], claim);
    }
    if (latest_ == Standing::Open) latest_ = before;
    open_ = kept;
    if (constexpr std::size_t most_open = 2'000; open_ > most_open)
      give_up(fmt::format("more than {} triggers were open at once", most_open), moment.time);
  }

  static bool is_owed_the_same(const Claim& a, const Claim& b) {
    const auto alike = [](const Value& x, const Value& y) { return x == y || (!x.known() && !y.known()); };
    return a.debt == b.debt && std::ranges::equal(a.captured, b.captured, alike) &&
           (a.captured.empty() || a.memory == b.memory);
  }

  void close(const Claim& claim, Standing standing, Nanoseconds now) {
    const auto note = [&](std::optional<Nanoseconds>& from) { from = std::min(from.value_or(never), claim.made_at); };
    if (standing == Standing::Open || standing == Standing::Unknown)
      return note(standing == Standing::Open ? outcome_.awaited_from : outcome_.unknown_from);
    if (is_response_ && standing == Standing::Held) note_latency(claim.made_at, now);
    outcome_.held = outcome_.held || standing == Standing::Held;
    if (standing == Standing::Held) return;
    violate(claim.weight, now, claim.made_at, claim.captured);
    outcome_.intervals.close(now);
  }

  void give_up(const std::string& why, Nanoseconds now) {
    outcome_.gave_up = fmt::format("it was not followed after {}, when {}", format_duration(now), why);
    open_ = 0;
  }

  Progression progression_;
  bool is_response_;
  bool echoes_ = false;       ///< See `Progression::Sight`.
  std::vector<Claim> claims_; ///< The first `open_` are in use; the rest keep their storage for later ones.
  std::size_t open_ = 0;
  /// What became of the claim at the last observation. Held also stands for there having been none to go on from.
  Standing latest_ = Standing::Held;
  Nanoseconds circuit_due_ = never;
  Nanoseconds deadline_ = never;  ///< The earliest of the open claims.
  Nanoseconds other_due_ = never; ///< The earliest look for any other reason.
  Nanoseconds calm_since_ = never;
  Nanoseconds dozes_since_ = never;
};

} // namespace

std::unique_ptr<Monitor> make_general_monitor(Engine& engine, const sys::Property& property) {
  return std::make_unique<General>(engine, property);
}

} // namespace archec::monitor
