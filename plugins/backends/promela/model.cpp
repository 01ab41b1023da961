#include "model.hpp"

#include "flat/export/export.hpp"
#include "processes.hpp"

#include <fmt/core.h>

namespace archec::promela {

using flat::Goal;
using flat::Move;
using flat::Owner;

Model::Model(Net whole, std::vector<std::string> remarks)
    : net_(std::move(whole)), remarks_(std::move(remarks)), added_(net_), page_("model.pml", 3), code_(net_, page_) {
  write_head();
  write_declarations();
  for (const sys::PartId part : net().stage.system.parts.ids())
    write_part(code_, net(), part, !added_.is_over.is(false));
  write_environment();
  write_observer();
  write_claims();
}

void Model::write_head() {
  const std::string& name = net().stage.system.name;
  code_.comment(fmt::format("{}, as archec exports it. Each part is a process, and each of its steps is atomic. Time "
                            "moves in ticks of {}, and only when nothing is due. "
                            "A timer counts down to 0, and is -1 while it is stopped.",
                            name.empty() ? "The model" : "The system " + name, format_duration(net().tick)));
  page_.blank();
  page_.add("/* spin -search -a -ltl NAME model.pml                          checks one of the claims at the end");
  page_.add("   spin -DWATCHED=watch_deadlock -search -noclaim model.pml     finds a deadlock as an invalid end state");
  page_.add(
      "   spin -DWATCHED=watch_deadlock -search -l model.pml           finds a cycle with no progress, fair or not */");
  page_.blank();
  for (const std::string& remark : remarks_) code_.comment(remark);
  page_.blank();
  page_.add("#define MIN(a, b) ((a) < (b) -> (a) : (b))");
  page_.add("#define MAX(a, b) ((a) > (b) -> (a) : (b))");
  page_.blank();
  code_.declare_messages();
}

void Model::write_declarations() {
  const auto section = [&](const std::string& about, Location where) {
    page_.blank();
    code_.comment(about, where);
  };
  const sys::System& system = net().stage.system;
  for (const sys::PartId part : system.parts.ids()) {
    section(fmt::format("The part {}, a {}", system.parts[part].name, system.component_of(part).name),
            system.parts[part].where);
    code_.declare({Owner::Kind::Part, part.index()});
  }
  for (std::uint32_t index = 0; const flat::Queue& queue : net().queues) {
    section("The link " + queue.name +
                (queue.greatest_latency > 0
                     ? ". A message's last field is how many ticks after its predecessor it is due"
                     : ""),
            queue.where);
    code_.declare_channel(index);
    code_.declare({Owner::Kind::Queue, index++});
  }
  section("The environment, and what each step tells the observer", {});
  code_.declare({});
  page_.add("chan observed = [0] of { bool };");
  if (!net().makes_progress.is(false)) page_.add("chan progressed = [0] of { bool };");
  code_.comment(
      "After a move that was not possible, no claim speaks of the run. It would be a cycle that takes no time.");
  for (const std::string& line :
       {std::string("#ifdef WATCHED"), std::string("#define NO_RUN skip"), std::string("#else"),
        fmt::format("#define NO_RUN {} = {}", watched(), net().watches.size() + 1), std::string("#endif")})
    page_.add(line);
  code_.define("is_due", net().is_due);
  code_.define("time_matters", net().time_matters);
  if (!added_.is_over.is(false)) page_.add(fmt::format("#define is_over ({})", code_.text(added_.is_over)));
  section("What the observer remembers", {});
  for (std::uint32_t index = 0; index < net().watches.size(); ++index) code_.declare({Owner::Kind::Watch, index});
}

void Model::write_watches(Block flat::Watch::* code) {
  if (std::ranges::all_of(net().watches, [&](const flat::Watch& watch) { return (watch.*code).empty(); })) return;
  page_.add("if");
  for (std::int64_t number = 0; const flat::Watch& watch : net().watches) {
    ++number;
    if ((watch.*code).empty()) continue;
    page_.add(fmt::format(":: {} ->", code_.text(equals(added_.watched, number))));
    page_.indent();
    code_.write(watch.*code);
    page_.outdent();
  }
  page_.add(":: else");
  page_.add("fi;");
}

void Model::write_environment() {
  page_.blank();
  page_.add("active proctype environment() {");
  page_.indent();
  page_.add("atomic {");
  page_.indent();
  page_.add("#ifdef WATCHED");
  page_.add(watched() + " = WATCHED;");
  page_.add("#else");
  page_.add(fmt::format("select ({} : 1 .. {});", watched(), std::max<std::size_t>(net().watches.size(), 1)));
  page_.add("#endif");
  code_.write(first_values(net()));
  write_move(code_, net(), net().moves[0], {});
  page_.outdent();
  page_.add("}");
  page_.outdent();
  page_.add("end:");
  page_.indent();
  page_.add("do");
  for (const Move& move : net().moves)
    if (!move.part && move.kind != Move::Kind::Start)
      write_option(code_, net(), move, {.may_be_over = !added_.is_over.is(false), .before = [&] {
                                          if (!move.is_step()) write_watches(&flat::Watch::close);
                                        }});
  page_.add("od");
  page_.outdent();
  page_.add("}");
}

void Model::write_observer() {
  page_.blank();
  code_.comment("It sees each step, and each tick, before anything else can happen.");
  page_.add("active proctype observer() {");
  page_.add("   bool is_step;");
  page_.add("end:");
  page_.add("   do");
  page_.add("   :: atomic { observed?is_step ->");
  for (int level = 0; level < 3; ++level) page_.indent();
  page_.add("if");
  page_.add(":: is_step ->");
  page_.indent();
  write_watches(&flat::Watch::step);
  page_.add("is_step = false");
  page_.outdent();
  page_.add(":: else");
  page_.add("fi;");
  code_.write(added_.fairness);
  std::set<CellId> signals;
  for (CellId id = 0; id < net().cells.size(); ++id)
    if (net().cells[id].role == flat::Cell::Role::Signal) signals.insert(id);
  const Term& progress = net().makes_progress;
  if (!progress.is(false)) signals.erase(progress->index);
  code_.clear(signals);
  if (!progress.is(false))
    page_.add(fmt::format("if :: {0} -> {0} = false; if :: {1} -> progressed!true :: else fi :: else fi",
                          code_.text(progress), code_.text(added_.watches_system)));
  for (int level = 0; level < 3; ++level) page_.outdent();
  for (const char* line : {"      }", "   od", "}"}) page_.add(line);
  if (progress.is(false)) return;
  page_.blank();
  code_.comment("It comes to its label each time that a state marked `progress` is entered.");
  for (const char* line : {"active proctype progress_seen() {", "end:", "   progressed?_;",
                           "progress:", "   do :: progressed?_ :: true -> goto end od", "}"})
    page_.add(line);
}

std::string Model::ltl(const flat::Temporal& formula) const {
  using Kind = flat::Temporal::Kind;
  if (formula.kind == Kind::Atom) return code_.text(formula.atom, Code::Bond::Unary);
  static const std::map<Kind, const char*> signs{
      {Kind::Not, "! "},     {Kind::And, "&&"},         {Kind::Or, "||"},   {Kind::Implies, "->"},
      {Kind::Always, "[] "}, {Kind::Eventually, "<> "}, {Kind::Until, "U"}, {Kind::Release, "V"}};
  if (formula.operands.size() == 1) return "(" + (signs.at(formula.kind) + ltl(formula.operands[0])) + ")";
  return fmt::format("({} {} {})", ltl(formula.operands[0]), signs.at(formula.kind), ltl(formula.operands[1]));
}

void Model::write_claims() {
  page_.blank();
  code_.comment("Each run watches one check, and a claim speaks only of the runs that watch its own.");
  page_.add(fmt::format("#define elsewhere(own) ({0} != 0 && {0} != own)", watched()));
  for (const flat::Check& check : net().checks) {
    if (check.watches.empty()) continue;
    page_.blank();
    code_.comment(check.matter.id + (check.matter.title.empty() ? "" : ": " + check.matter.title), check.matter.where);
    for (const std::uint32_t index : check.watches) {
      const std::string elsewhere =
          fmt::format("elsewhere({})", code_.text_for(added_.watched.cell, flat::number(index + 1)));
      for (const Goal& goal : net().watches[index].goals) {
        if (goal.role != Goal::Role::Claim)
          code_.comment((goal.role == Goal::Role::Witness ? "This should fail. If it holds, "
                                                          : "If this fails, there is no proof: ") +
                        goal.why);
        std::string formula = ltl(goal.formula);
        if (goal.logic == Goal::Logic::Fair)
          formula = fmt::format("(([] <> ({})) -> {})", code_.text(added_.is_fair), formula);
        formula = goal.logic == Goal::Logic::Invariant ? fmt::format("{} W {}", formula, elsewhere)
                                                       : fmt::format("(<> {}) || {}", elsewhere, formula);
        page_.add(fmt::format("ltl {} {{ {} }}", claims_[&goal] = code_.add_name(goal.name), formula));
      }
    }
  }
}

} // namespace archec::promela
