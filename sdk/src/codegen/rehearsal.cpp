#include "codegen/rehearsal.hpp"

#include <fmt/core.h>

namespace archec::codegen {

std::string Rehearsal::cues_text() const {
  std::string text;
  for (const FreeRun& run : runs) {
    text += fmt::format("{}\n{}\n{}", run.name, run.seed, run.choices.size());
    for (const std::int64_t choice : run.choices) text += fmt::format(" {}", choice);
    for (const Turn& turn : run.turns)
      text += fmt::format("\n{} {:d} {}", turn.time, turn.after_instant, turn.cue ? std::to_string(*turn.cue) : "-1");
    text += '\n';
  }
  return text;
}

void Rehearsal::add_takes(std::vector<test::Outcome> outcomes, const std::filesystem::path& traces) {
  for (test::Outcome& outcome : outcomes) {
    const std::string name = outcome.result.id();
    takes.emplace(name, Take{std::move(outcome)});
  }
  std::size_t count = 0;
  const auto find_trace = [&](const std::string& name) {
    const auto take = takes.find(name);
    if (take == takes.end())
      ++count; // It did not come to its end.
    else if (take->second.outcome.ran())
      take->second.trace = traces / fmt::format("{}.jsonl", ++count);
  };
  for (const sys::Case* test : cases) find_trace(test->name);
  for (const FreeRun& run : runs) find_trace(run.name);
}

} // namespace archec::codegen
