#include "wiring/excerpt.hpp"

#include "wiring/doorkeeper.hpp"
#include "wiring/meddling.hpp"

#include "analysis/flows.hpp"

#include "lower/lower.hpp"
#include "lower/refusal.hpp"
#include "testing/selection.hpp"

#include <regex>
#include <utility>

namespace archec::embassy {
namespace {

using Happening = Recording::Happening;
using Kind = Happening::Kind;
using Inlet = codegen::BinaryPlan::Inlet;

/// These two keep the test quick to generate, and short enough to read.
constexpr std::size_t most_cases = 32;
constexpr std::size_t most_messages = 60;
/// Of embassy-time's mock driver.
constexpr Nanoseconds tick = 1'000;

/// Follows one recording from one binary's side, an instant at a time.
class Cutter {
public:
  Cutter(const codegen::BinaryPlan& plan, const codegen::Deployment& deployment, bool is_defensive)
      : plan_(plan), deployment_(deployment), system_(deployment.program().system), is_defensive_(is_defensive) {}

  Excerpt cut(const Recording& recording) {
    excerpt_ = {.test = recording.test, .end = recording.end};
    std::map<Nanoseconds, std::vector<const Happening*>> instants;
    for (const Happening& happening : recording.happenings)
      if (has(happening.at.part)) instants[happening.time].push_back(&happening);
    for (const auto& [time, happenings] : instants) {
      if (time >= std::min(excerpt_.end, first_due() + 1) || !follow(time, happenings)) {
        excerpt_.end = std::min(excerpt_.end, time);
        break;
      }
    }
    excerpt_.end = std::min(excerpt_.end, first_due()) / tick * tick;
    add_changes(recording);
    std::erase_if(excerpt_.inputs, [&](const Excerpt::Input& input) { return input.time >= excerpt_.end; });
    std::erase_if(excerpt_.outputs, [&](const Excerpt::Output& output) { return output.time >= excerpt_.end; });
    return excerpt_;
  }

private:
  bool has(sys::PartId part) const { return period_of(part) > 0; }
  bool is_local(const Inlet& inlet) const { return deployment_.is_local(inlet.way) && !inlet.takes_commands(); }

  /// A poll comes before the steps of its instant, and sees only the last of a variable's values.
  void add_changes(const Recording& recording) {
    std::map<std::tuple<Nanoseconds, sys::PartId, std::uint32_t>, Value> polled;
    for (const Recording::Change& change : recording.changes)
      if (const Nanoseconds period = period_of(change.part); period > 0 && period % tick == 0)
        polled[{sys::total_time(change.time / period * period, period), change.part, change.variable}] = change.value;
    std::map<std::pair<sys::PartId, std::uint32_t>, std::string> shown;
    for (const auto& [key, value] : polled) {
      const auto& [time, part, variable] = key;
      if (excerpt_.changes.size() > shown.size() + most_messages) excerpt_.end = std::min(excerpt_.end, time);
      if (std::exchange(shown[{part, variable}], to_text(value)) != to_text(value))
        excerpt_.changes.push_back({time, part, variable, value});
    }
    std::erase_if(excerpt_.changes, [&](const Recording::Change& change) { return change.time >= excerpt_.end; });
  }

  /// Of its thread; 0 if it is not the binary's.
  Nanoseconds period_of(sys::PartId id) const {
    const auto part = std::ranges::find(plan_.parts(), id, &codegen::BinaryPlan::Part::id);
    return part != plan_.parts().end() ? plan_.threads()[part->thread].period : 0;
  }

  /// Of the messages that are on their way inside the binary.
  Nanoseconds first_due() const {
    Nanoseconds first = excerpt_.end;
    for (const auto& [inlet, dues] : on_their_way_)
      if (!dues.empty()) first = std::min(first, dues.front());
    return first;
  }

  /// Gives whether the binary must do just the same in that instant.
  bool follow(Nanoseconds time, std::span<const Happening* const> happenings) {
    if (time % tick != 0 || excerpt_.inputs.size() + excerpt_.outputs.size() + happenings.size() > most_messages)
      return false;
    steps_.clear();
    takers_.clear();
    given_.clear();
    std::set<sys::PartId> at_limit;
    for (const Happening* happening : happenings)
      if (goes_stale(happening->at.part, time)) at_limit.insert(happening->at.part);
    for (const Happening* happening : happenings) {
      if (happening->kind <= Kind::LastTimer)
        steps_[happening->at.part] += happening->kind == Kind::Timer ? 't' : 'T';
      else if ((happening->kind == Kind::Receives && !receive(*happening)) || !pass_on(*happening))
        return false;
    }
    // E is a message from outside, L one from inside, and t a timer; T is the last that is due. The binary takes
    // messages first, but the test can hold its own back. A `stale-after` may run out before another thread has sent.
    static const std::regex certain("E*[tT]*|[tT]*TE+");
    static const std::regex inside("L+");
    return first_due() > time && std::ranges::all_of(steps_, [&](const auto& part) {
             return std::regex_match(part.second, certain) ||
                    (std::regex_match(part.second, inside) && !at_limit.contains(part.first));
           });
  }

  bool goes_stale(sys::PartId part, Nanoseconds time) {
    const sys::Table<sys::Port>& ports = system_.component_of(part).ports;
    for (const sys::PortId port : ports.ids())
      if (ports[port].stale_after == time - heard_[{part, port}]) return true;
    return false;
  }

  bool receive(const Happening& happening) {
    const Inlet* inside = nullptr;
    const Inlet* outside = nullptr;
    for (const Inlet& inlet : plan_.inlets()) {
      if (inlet.way.to != happening.at || !inlet.way.carries(happening.message)) continue;
      const std::deque<Nanoseconds>& dues = on_their_way_[&inlet];
      if (!dues.empty() && dues.front() == happening.time) inside = &inlet;
      if (!is_local(inlet)) outside = &inlet;
    }
    const Inlet* inlet = inside != nullptr ? inside : outside;
    if (inlet == nullptr || (inside != nullptr && outside != nullptr) ||
        (is_defensive_ && !doorkeeper_.accepts(inlet->way, happening.message, happening.fields)))
      return false;
    heard_[happening.at] = happening.time;
    std::string& steps = steps_[happening.at.part];
    steps += inside != nullptr ? 'L' : 'E';
    if (inside == nullptr) {
      excerpt_.inputs.push_back(
          {happening.time, inlet, happening.message, happening.fields, happening.frame, steps[0] != 'E'});
      return ++given_[inlet] <= inlet->way.queue;
    }
    on_their_way_[inlet].pop_front();
    return takers_.try_emplace(happening.at.part, inlet).first->second == inlet;
  }

  /// Onto the binary's own links, and out of it.
  bool pass_on(const Happening& happening) {
    const std::vector<sys::MessageId> own =
        codegen::sent_at(deployment_.program().component_of(happening.at.part), happening.at.port);
    const bool is_sent = happening.kind == Kind::Sends;
    const auto sends_on = [&](const codegen::Way& way) {
      return way.carries(happening.message) && std::ranges::count(way.through, happening.at) > 0;
    };
    // A composite's own send would look like one that it hands on.
    if (is_sent && std::ranges::any_of(deployment_.ways(), sends_on))
      return std::ranges::count(own, happening.message) == 0;
    if (is_sent && (!happening.frame.empty() || deployment_.is_for_driver(happening.at, happening.message)))
      excerpt_.outputs.push_back({happening.time, happening.at, happening.message, happening.fields, happening.frame});
    for (const Inlet& inlet : plan_.inlets()) {
      if (!is_local(inlet) || inlet.way.from != happening.at || !inlet.way.carries(happening.message)) continue;
      on_their_way_[&inlet].push_back(sys::total_time(happening.time, inlet.way.least_latency));
      if (++given_[&inlet] + on_their_way_[&inlet].size() > inlet.way.queue + 1) return false;
    }
    return true;
  }

  const codegen::BinaryPlan& plan_;
  const codegen::Deployment& deployment_;
  const sys::System& system_;
  bool is_defensive_;
  Excerpt excerpt_;
  std::map<const Inlet*, std::deque<Nanoseconds>> on_their_way_; ///< When each is due.
  std::map<prog::Gate, Nanoseconds> heard_;
  Doorkeeper doorkeeper_{deployment_.program()};
  // Of the present instant:
  std::map<sys::PartId, std::string> steps_;
  std::map<sys::PartId, const Inlet*> takers_;
  std::map<const Inlet*, std::size_t> given_;
};

/// The more kinds of message pass in it, the more of the wiring it tries.
auto worth_of(const Excerpt& excerpt) {
  std::set<sys::MessageId> kinds;
  for (const Excerpt::Input& input : excerpt.inputs) kinds.insert(input.message);
  for (const Excerpt::Output& output : excerpt.outputs) kinds.insert(output.message);
  const std::size_t expected = excerpt.outputs.size() + excerpt.changes.size();
  return std::tuple(expected > 0, kinds.size(), excerpt.test != nullptr, expected, excerpt.end);
}

} // namespace

std::vector<Excerpt> excerpts_for(std::span<const codegen::BinaryPlan* const> plans,
                                  const codegen::Deployment& deployment, bool is_defensive, Catalogue& plugins) {
  std::vector<Excerpt> best(plans.size());
  if (plans.empty()) return best;
  // Its own, since the cases add to it. The types of messages are the same in both.
  const std::unique_ptr<prog::Program> program = lower::lower(deployment.program().system);
  std::vector<const sys::Case*> cases = test::chosen_cases(program->system, {});
  std::erase_if(cases, [](const sys::Case* test) { return !test->skipped.empty(); });
  cases.resize(std::min(cases.size(), most_cases));
  cases.push_back(nullptr);
  for (const sys::Case* test : cases) {
    try {
      const Recording recording = record(*program, test, plugins);
      for (std::size_t i = 0; i < plans.size(); ++i)
        if (!meddles(recording, *plans[i], deployment))
          if (Excerpt excerpt = Cutter(*plans[i], deployment, is_defensive).cut(recording);
              worth_of(excerpt) > worth_of(best[i]))
            best[i] = std::move(excerpt);
    } catch (const lower::Refusal&) {
      continue; // The case's own test says why it cannot run.
    }
  }
  return best;
}

} // namespace archec::embassy
