#include "simulation/simulation.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::simulation {
namespace {

/// Has the judge supply what the rig's actions read.
class Reads final : public monitor::Watcher {
  monitor::Wake observe(monitor::Moment /*moment*/) override { return {}; }
};

monitor::Interests interests_of(const engine::Image& image) {
  monitor::Interests interests;
  for (const engine::Site& site : image.sites)
    if (site.expr != nullptr && site.expr->kind == prog::Expr::Kind::Observed)
      interests.reads.emplace_back(site.expr->index);
  return interests;
}

} // namespace

Simulation::Simulation(const engine::Image& image, Setup setup)
    : image_(image), system_(image.program.system), setup_(std::move(setup)), engine_(image, *this, setup_.own_slots),
      judge_(system_, setup_.scope),
      tracer_(setup_.trace != nullptr ? std::optional<Tracer>(std::in_place, engine_, *setup_.trace) : std::nullopt),
      observer_(engine_, judge_, tracer_ ? &*tracer_ : nullptr) {
  static Reads reads;
  judge_.engine().add(reads, interests_of(image));
}

void Simulation::start(std::span<const prog::ProcedureId> first) {
  judge_.prepare();
  pass_time(0);
  observer_.prepare();
  std::string name(start_move);
  for (const prog::ProcedureId procedure : first) {
    engine_.call(image_.driver[procedure]);
    name.append(start_after).append(image_.rig.driver.procedures[procedure].name);
  }
  engine_.start();
  end_move(name);
}

void Simulation::take(std::uint32_t slot) {
  engine_.take(slot);
  end_move(image_.slots[slot].name);
}

const Word* Simulation::call(prog::ProcedureId procedure) {
  engine_.call(image_.driver[procedure]);
  end_move(tracer_ ? image_.rig.driver.procedures[procedure].name : std::string_view());
  return engine_.at(image_.driver[procedure].result);
}

const Word* Simulation::ask(prog::ProcedureId procedure) {
  is_asking_ = true;
  engine_.call(image_.driver[procedure]);
  is_asking_ = false;
  return engine_.at(image_.driver[procedure].result);
}

bool Simulation::attempt(sys::PartId part, const prog::Transition& transition) {
  if (engine_.is_suspended(part)) return false;
  const engine::Routine& routine = image_.parts[part.index()][transition.attempt];
  const std::uint64_t errors = errors_;
  engine_.call(routine, part);
  if (*engine_.at(routine.result) == 0 && errors_ == errors) {
    if (tracer_) tracer_->forget_move();
    return false;
  }
  observer_.steps(part);
  end_move(tracer_ ? name_of(system_, part, transition) : std::string());
  return true;
}

std::string Simulation::name_of(const sys::System& system, sys::PartId part, const prog::Transition& transition) {
  return fmt::format("fire {}: {}", system.parts[part].name, transition.name);
}

std::string Simulation::name_of(sys::PartId part) const {
  return part ? system_.parts[part].name : image_.rig.driver.name;
}

Word Simulation::choose(const engine::Question& question) {
  const Word choice = choices_.choose(question);
  if (tracer_ && !is_asking_) tracer_->chooses(choice);
  return choice;
}

bool Simulation::read(const prog::Expr& observed, Word* words) {
  const bool is_clock = system_.observables[sys::ObservableId(observed.index)].kind == sys::Observable::Kind::Time;
  const Value value = is_clock ? Value::integer(now()) : judge_.engine().observed()[observed.index];
  words_.clear();
  engine::add_words(image_.program.types, observed.type, value, words_);
  std::ranges::copy(words_, words);
  return value.known();
}

void Simulation::discards(const engine::Crossing& crossing, const Word* fields, const prog::Fault& cause) {
  if (tracer_) tracer_->drops(crossing, fields, cause.name);
}

void Simulation::overflows(const engine::Crossing& crossing, const Word* fields, const engine::Slot& full) {
  if (tracer_)
    tracer_->drops(crossing, fields,
                   fmt::format("{}: {} is full", full.lossy ? "lossy" : trace::queue_overflow, full.name));
  if (full.lossy) return;
  Overflow& overflow = overflows_[&full];
  if (overflow.lost++ == 0)
    overflow.first = {now(), full.where,
                      fmt::format("at {}, {} was full with {}, and lost a `{}`", format_duration(now()), full.name,
                                  counted(full.capacity, "message"), system_.messages[crossing.message].name)};
}

void Simulation::prints(const prog::Statement& print, const Word* operands, sys::PartId part) {
  const prog::Types& types = image_.program.types;
  std::string text;
  for (const prog::Expr& operand : print.operands) {
    engine::ValueReader reader(image_, operand.type);
    const bool is_number = operand.range.low.known();
    if (&operand != print.operands.data()) text += ' ';
    text += types.text_of(operand.type, is_number ? engine::value_of(*operands, operand.range) : reader.read(operands));
    operands += types.scalars_in(operand.type);
  }
  if (setup_.print) setup_.print(fmt::format("{} {}: {}", format_duration(now()), name_of(part), text));
  if (tracer_) tracer_->prints(part, std::move(text));
}

void Simulation::fails(engine::RunTimeError error) {
  const Location where = error.where.file().empty() && error.part ? system_.parts[error.part].where : error.where;
  ++errors_;
  last_error_at_ = now();
  if (!error_)
    error_ = {
        now(), where,
        fmt::format("at {}, {} met a run-time error: {}", format_duration(now()), name_of(error.part), error.what)};
  if (tracer_) tracer_->fails(error.part, std::move(error.what));
}

} // namespace archec::simulation
