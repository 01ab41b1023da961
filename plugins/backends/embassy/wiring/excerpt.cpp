#include "wiring/excerpt.hpp"

#include "wiring/recording.hpp"

#include "analysis/flows.hpp"
#include "codegen/fields.hpp"
#include "codegen/tidying.hpp"
#include "lower/lower.hpp"
#include "lower/refusal.hpp"
#include "testing/selection.hpp"
#include "wire/field.hpp"

#include <regex>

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

  /// Whether the case acts on the binary by messages alone.
  bool leaves_alone(const Recording& recording) const {
    const prog::Rig& rig = recording.script->rig;
    bool meddles = std::ranges::any_of(
        rig.faults, [&](const prog::Fault& fault) { return sits_inside(fault) || reaches_in(fault); });
    for (const sys::CaseStep& step :
         recording.test != nullptr ? std::span(recording.test->steps) : std::span<const sys::CaseStep>())
      for (const sys::Stimulus& stimulus : step.stimuli) meddles = meddles || has(stimulus.part);
    return !meddles && !reaches_in(rig.driver);
  }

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
    std::erase_if(excerpt_.inputs, [&](const Excerpt::Input& input) { return input.time >= excerpt_.end; });
    std::erase_if(excerpt_.outputs, [&](const Excerpt::Output& output) { return output.time >= excerpt_.end; });
    return excerpt_;
  }

private:
  bool has(sys::PartId part) const {
    return std::ranges::count(plan_.parts(), part, &codegen::BinaryPlan::Part::id) > 0;
  }
  bool is_local(const Inlet& inlet) const { return deployment_.is_local(inlet.way) && !inlet.takes_commands(); }

  /// Whether the part, or one inside it, is the binary's.
  bool holds_any(sys::PartId outer) const {
    return outer && std::ranges::any_of(plan_.parts(), [&](const codegen::BinaryPlan::Part& part) {
             sys::PartId inner = part.id;
             while (inner && inner != outer) inner = system_.parts[inner].parent;
             return inner == outer;
           });
  }

  /// A way does not list the ports of composites that it enters by, so any of theirs may be on it.
  bool passes_composite(const Inlet& inlet, const prog::Gate& gate) const {
    return std::ranges::count(inlet.way.through, gate) > 0 ||
           (!gate.sending && std::ranges::count(system_.parts, gate.part, &sys::Part::parent) > 0);
  }

  bool sits_inside(const prog::Fault& fault) const {
    return fault.cuts || std::ranges::any_of(plan_.inlets(), [&](const Inlet& inlet) {
             return is_local(inlet) &&
                    (inlet.way.from == fault.at || inlet.way.to == fault.at || passes_composite(inlet, fault.at));
           });
  }

  bool reaches_in(const prog::Unit& unit) const {
    bool reaches = false;
    for (const prog::Procedure& procedure : unit.procedures)
      for_each_statement(procedure.body, [&](const prog::Statement& statement) {
        const prog::Expr* target = codegen::target_of(statement);
        reaches = reaches || (statement.kind != prog::Statement::Kind::Input && holds_any(statement.part)) ||
                  (target != nullptr && has(codegen::whole_of(*target).part)) ||
                  (statement.callee.owner == prog::Callee::Owner::Part && has(sys::PartId(statement.callee.index)));
      });
    return reaches;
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
      if (happening->kind == Kind::Timer) steps_[happening->at.part] += 'T';
      if (happening->kind == Kind::Receives && !receive(*happening)) return false;
      if (happening->kind != Kind::Timer && !pass_on(*happening)) return false;
    }
    // E is a message from outside, L one from inside, and T a timer. The binary takes messages first; but the test can
    // hold one of its own back, unless a `stale-after` would then run out.
    static const std::regex plain("E*T*");
    static const std::regex also("T+E+|L+");
    return first_due() > time && std::ranges::all_of(steps_, [&](const auto& part) {
             return std::regex_match(part.second, plain) ||
                    (std::regex_match(part.second, also) && !at_limit.contains(part.first));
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
        (is_defensive_ && !is_sound(*inlet, happening)))
      return false;
    heard_[happening.at] = happening.time;
    std::string& steps = steps_[happening.at.part];
    steps += inside != nullptr ? 'L' : 'E';
    if (inside == nullptr) {
      excerpt_.inputs.push_back(
          {happening.time, inlet, happening.message, happening.fields, happening.frame, steps.starts_with('T')});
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

  /// Whether defensive code accepts it.
  bool is_sound(const Inlet& inlet, const Happening& happening) {
    auto values = happening.fields.operands.begin();
    return std::ranges::all_of(system_.messages[happening.message].fields, [&](const sys::Field& field) {
      const prog::Expr& value = *values++;
      std::span<const wire::Signal> signals = field.signals;
      if (signals.empty() || !field.unusable.empty()) return true;
      if (!field.counter) return is_allowed(field, field.type, value, signals);
      const Value count = wire::raw_of(field, value.value);
      return field.counter->contains(count) && std::exchange(counts_[{&inlet, &field}], count) != count &&
             is_allowed(field, field.type, value, signals);
    });
  }

  bool is_allowed(const sys::Field& field, prog::TypeId type, const prog::Expr& value,
                  std::span<const wire::Signal>& signals) const {
    const prog::Types& types = deployment_.program().types;
    for (std::size_t i = 0; i < value.operands.size(); ++i)
      if (!is_allowed(field, types.piece_of(type, i), value.operands[i], signals)) return false;
    if (types.is_compound(type)) return true;
    const wire::Signal& signal = std::exchange(signals, signals.subspan(1))[0];
    const std::optional<std::vector<Range>> ranges = codegen::allowed_raw(types[type], signal, field);
    const Value raw = signal.scaling ? wire::to_raw(signal, value.value) : value.value;
    return !ranges || std::ranges::any_of(*ranges, [&](const Range& range) { return range.contains(raw); });
  }

  const codegen::BinaryPlan& plan_;
  const codegen::Deployment& deployment_;
  const sys::System& system_;
  bool is_defensive_;
  Excerpt excerpt_;
  std::map<const Inlet*, std::deque<Nanoseconds>> on_their_way_; ///< When each is due.
  std::map<prog::Gate, Nanoseconds> heard_;
  std::map<std::pair<const Inlet*, const sys::Field*>, Value> counts_;
  // Of the present instant:
  std::map<sys::PartId, std::string> steps_;
  std::map<sys::PartId, const Inlet*> takers_;
  std::map<const Inlet*, std::size_t> given_;
};

/// One that shows an answer to something is better than any that does not.
auto worth_of(const Excerpt& excerpt) {
  return std::tuple(!excerpt.outputs.empty(), !excerpt.inputs.empty(), excerpt.inputs.size() + excerpt.outputs.size(),
                    excerpt.end);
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
        if (Cutter cutter(*plans[i], deployment, is_defensive); cutter.leaves_alone(recording))
          if (Excerpt excerpt = cutter.cut(recording); worth_of(excerpt) > worth_of(best[i]))
            best[i] = std::move(excerpt);
    } catch (const lower::Refusal&) {
      continue; // The case's own test says why it cannot run.
    }
  }
  return best;
}

} // namespace archec::embassy
