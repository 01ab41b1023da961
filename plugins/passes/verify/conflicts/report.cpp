#include "report.hpp"

#include "base/words.hpp"
#include "choice.hpp"
#include "story.hpp"
#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::verify::conflicts {
namespace {

using Lines = std::vector<std::string>;

constexpr const char* summary_id = "conflicts";

Lines ids_of(const Requirements& requirements) {
  Lines ids;
  ids.reserve(requirements.size());
  for (const Requirement* requirement : requirements) ids.push_back(requirement->check->id);
  return ids;
}

std::string first_few(Lines items) { return some_of(std::move(items), 8); }

void note_rounding(const Requirements& requirements, Bounds bounds, Lines& notes) {
  Lines rounded;
  for (const Requirement* requirement : requirements)
    for (const Nanoseconds duration : std::set(requirement->durations.begin(), requirement->durations.end()))
      if (duration % bounds.tick != 0)
        rounded.push_back(fmt::format("{} in {} to {}", format_duration(duration), requirement->check->id,
                                      format_duration(bounds.time_of(duration / bounds.tick + 1))));
  if (!rounded.empty())
    notes.push_back(
        fmt::format("note: the tick rounds {}; a shorter `--tick` may change the answer", first_few(rounded)));
}

void note_horizon(Requirements requirements, Bounds bounds, Lines& notes) {
  std::erase_if(requirements, [](const Requirement* requirement) {
    return std::ranges::none_of(requirement->properties, [](const auto* property) { return needs_horizon(*property); });
  });
  if (!requirements.empty())
    notes.push_back(
        fmt::format("note: what has no deadline in {} was given {}; a longer `--horizon` may end the conflict",
                    first_few(ids_of(requirements)), counted(bounds.horizon, "tick")));
}

void note_assumptions(const Board& board, const SourceIds& inputs, Lines& notes) {
  std::set<std::string> unused;
  for (const SourceId input : inputs)
    for (const sys::Check* clause : board.assumptions_on(input).unused) unused.insert("`" + clause->id + "`");
  if (!unused.empty())
    notes.push_back(fmt::format("note: the inputs may break {}; only assumptions on one message's own fields bind them",
                                first_few({unused.begin(), unused.end()})));
}

/// Who sends a message that no port does is a guess, so it is said.
void note_senders(const Board& board, const Requirements& requirements, Lines& notes) {
  std::map<bool, std::set<std::string>> by_side;
  for (const Requirement* requirement : requirements)
    for (const SourceId id : requirement->sources)
      if (const Source& source = board.sources[id]; !source.part)
        by_side[source.is_input].insert(board.system.messages[source.message].name);
  for (const auto& [is_input, names] : by_side)
    notes.push_back(fmt::format("note: no port sends {}; taken to be sent by the {}",
                                first_few({names.begin(), names.end()}), is_input ? "environment" : "implementation"));
}

void note_prose(Requirements requirements, Lines& notes) {
  std::erase_if(requirements,
                [](const Requirement* requirement) { return requirement->check->unchecked_text.empty(); });
  if (!requirements.empty())
    notes.push_back(
        fmt::format("note: only the formulas of {} were played; the text is prose", first_few(ids_of(requirements))));
}

/// Where it is declared, and then the lines that its formulas are on.
std::vector<Location> places_of(const Requirement& requirement) {
  constexpr std::size_t most = 5;
  std::vector<Location> places{requirement.check->where};
  const auto add = [&](const sys::Expr& expr) {
    const auto has_its_line = [&](Location at) {
      return at.line() == expr.where.line() && at.file() == expr.where.file();
    };
    if (expr.op == sys::Op::Observed && expr.where.line() > 0 && places.size() < most &&
        std::ranges::none_of(places, has_its_line))
      places.push_back(expr.where);
    return false;
  };
  const auto add_all = [&](const sys::Formula& formula) { return contains(formula.expr, add); };
  for (const sys::Property* property : requirement.properties) {
    if (property->trigger) contains(*property->trigger, add_all);
    contains(property->claim, add_all);
  }
  return places;
}

void add_source_lines(const Requirements& conflict, Lines& lines) {
  std::size_t width = 0;
  for (const Requirement* member : conflict) width = std::max(width, member->check->id.size());
  for (const Requirement* member : conflict) {
    std::string_view label = member->check->id;
    for (const Location& place : places_of(*member)) {
      std::string_view text = place.source_line();
      text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
      lines.push_back(
          fmt::format("{:{}}  {}:{}: {}", std::exchange(label, ""), width, place.file(), place.line(), text));
    }
  }
}

std::string cannot_hold(const Lines& ids) {
  if (ids.size() == 1) return ids[0] + " cannot hold, even alone";
  return fmt::format("{} cannot {} hold", listed(ids), ids.size() == 2 ? "both" : "all");
}

std::string when_broken(std::size_t members, std::size_t tick) {
  const char* which = members == 1 ? "it" : "one";
  if (tick == 0) return fmt::format(": the start breaks {}", which);
  return fmt::format(": the environment can break {} {} tick {}", which, tick == 1 ? "at" : "by", tick);
}

} // namespace

Result conflict_result(const Board& board, Bounds bounds, const Requirements& conflict) {
  Result result(pass_name, "req-conflict", Verdict::Fail, "");
  std::string message = cannot_hold(ids_of(conflict));
  Lines lines;
  Lines notes;
  try {
    Allowance allowance = full_allowance;
    Diagrams diagrams(allowance);
    Game game(board, bounds, exact_terms(conflict), diagrams);
    game.solve();
    const Story story(game, bounds);
    message += when_broken(conflict.size(), story.last_tick());
    result.set_first(bounds.time_of(story.last_tick())).set_count("ticks", story.last_tick());
    lines = story.lines();
    note_assumptions(board, story.inputs(), notes);
  } catch (const Beyond&) {
    notes.emplace_back("note: the conflict is proved, but the inputs that force it branch too widely to be shown");
  }
  note_rounding(conflict, bounds, notes);
  note_horizon(conflict, bounds, notes);
  note_senders(board, conflict, notes);
  add_source_lines(conflict, lines);
  lines.insert(lines.end(), notes.begin(), notes.end());
  return result.set_message(fmt::format("{} ({})", message, bounds.text()))
      .about("", conflict.front()->check->where)
      .set_members(ids_of(conflict))
      .set_details(std::move(lines));
}

Result no_conflict_result(const Board& board, std::span<const Played> groups, std::size_t unread) {
  Requirements all;
  std::map<Nanoseconds, Requirements> by_tick;
  for (const Played& group : groups) {
    for (const Requirement* requirement : group.requirements) {
      all.push_back(requirement);
      by_tick[group.bounds.tick].push_back(requirement);
    }
  }
  if (all.empty())
    return {pass_name, summary_id, Verdict::NotCheckable, "there is no requirement that the game can read"};

  const int horizon = groups.front().bounds.horizon;
  Lines ticks;
  Lines notes;
  for (auto& [tick, requirements] : by_tick) {
    std::ranges::sort(requirements);
    ticks.push_back(format_duration(tick));
    if (by_tick.size() > 1)
      notes.push_back(fmt::format("ticks of {}: {}", ticks.back(), first_few(ids_of(requirements))));
    note_rounding(requirements, {tick, horizon}, notes);
  }
  note_senders(board, all, notes);
  note_prose(all, notes);
  const std::string message = fmt::format(
      "no conflict in {} (ticks of {}, horizon {}){}", counted(all.size(), "requirement"), listed(ticks), horizon,
      unread > 0 ? fmt::format("; this says nothing of the {} that could not be read", unread) : "");
  return Result(pass_name, summary_id, Verdict::Pass, message).set_count("requirements", all.size()).set_details(notes);
}

Result unfinished_result(const Played& group, const Outcome& outcome) {
  const std::string message =
      fmt::format("there may be {}conflicts among {}, since {} ({})", outcome.conflicts.empty() ? "" : "more ",
                  first_few(ids_of(group.requirements)), outcome.unfinished, group.bounds.text());
  return Result(pass_name, summary_id, Verdict::Inconclusive, message)
      .about("", group.requirements.front()->check->where)
      .set_details({"note: mend the conflicts that were found, name fewer requirements, or give a longer `--tick`"});
}

Result unread_result(const sys::Check& check, Verdict verdict, const std::string& why) {
  return Result(pass_name, check.id, verdict, why).about(check.title, check.where);
}

} // namespace archec::verify::conflicts
