// TChecker, through uppaal-to-tchecker. It has no queries, and looks for a location with a label, or for a cycle
// through one.
#include "../questions.hpp"
#include "base/output_file.hpp"
#include "tool.hpp"

#include <fmt/core.h>
#include <fstream>
#include <sstream>

namespace archec::uppaal {
namespace {

/// Labels the observer's Broken. False if the translation does not have it.
bool label_broken(std::string& text, const Question& question) {
  const std::vector<Automaton>& automata = question.network.automata;
  const auto observer = std::ranges::find_if(automata, [](const Automaton& each) { return each.broken != none; });
  const auto index = static_cast<std::size_t>(observer - automata.begin());
  const std::string site =
      fmt::format("\nlocation:{}:{}{{", question.names.automata[index], question.names.sites[index][observer->broken]);
  const std::size_t at = text.find(site + "}");
  if (at != std::string::npos) text.insert(at + site.size(), fmt::format("labels:{}", probe_name));
  return at != std::string::npos;
}

/// A process that may guess that the flag stays set from then on.
std::string probe_for(const std::string& flag) {
  return fmt::format("\nevent:{0}\nprocess:{0}\nlocation:{0}:before{{initial:}}\n"
                     "location:{0}:ever_after{{labels:{0} : invariant:{1} == 1}}\nedge:{0}:before:ever_after:{0}{{}}\n",
                     probe_name, flag);
}

std::vector<std::string> items_of(const std::string& line, const std::string& key) {
  const std::size_t at = line.find(key + "=\"");
  if (at == std::string::npos) return {};
  const std::size_t start = at + key.size() + 2;
  std::string list = line.substr(start, line.find('"', start) - start);
  std::ranges::replace_if(list, [](char c) { return c == ',' || c == '<' || c == '>'; }, ' ');
  std::istringstream words(list);
  return {std::istream_iterator<std::string>(words), {}};
}

/// From a graph in DOT that is a path, or a lasso. The probe's own move is left out.
std::vector<Snapshot> trace_in(const std::string& output, std::size_t processes) {
  std::map<std::string, Snapshot> nodes;
  std::map<std::string, std::pair<std::string, bool>> next;
  std::string at;
  for (const std::string& line : codegen::lines_of(output)) {
    std::istringstream words(line);
    std::array<std::string, 3> word;
    words >> word[0] >> word[1] >> word[2];
    if (word[1] == "->") next[word[0]] = {word[2], line.find(fmt::format("<{}@", probe_name)) != std::string::npos};
    if (!word[1].starts_with('[')) continue;
    Snapshot& node = nodes[word[0]] = {items_of(line, "vloc")};
    node.sites.resize(processes);
    for (const std::string& value : items_of(line, "intval")) add_value(node, value);
    if (line.find("initial=\"true\"") != std::string::npos) at = word[0];
  }
  std::vector<Snapshot> trace;
  for (bool is_probe = false; nodes.contains(at);) {
    if (!is_probe) trace.push_back(nodes[at]);
    const auto edge = next.extract(at);
    if (edge.empty()) break;
    std::tie(at, is_probe) = edge.mapped();
  }
  return trace;
}

} // namespace

Finding ask_tchecker(const Question& question) {
  const Finished translation =
      codegen::run_tool({"utot", "--erase", "model.xml", "model.tck"}, question.folder, {}, question.deadline);
  std::string text{std::istreambuf_iterator<char>(std::ifstream(question.folder / "model.tck").rdbuf()), {}};
  const bool is_cycle = form_of(question.goal) == Form::Clears;
  if (translation.status != 0 || translation.is_out_of_time || text.empty() ||
      (!is_cycle && !label_broken(text, question)))
    return no_answer("utot", translation);
  if (is_cycle) text += probe_for(question.names.cells[flag_of(question.goal)]);
  write_file(question.folder / "asked.tck", text);
  const std::string program = is_cycle ? "tck-liveness" : "tck-reach";
  const Finished run = codegen::run_tool(
      {program, "-a", is_cycle ? "couvscc" : "aLU-covreach", "-C", "symbolic", "-l", probe_name, "asked.tck"},
      question.folder, {}, question.deadline);
  const std::vector<std::string> lines = codegen::lines_of(run.output);
  const std::string key = is_cycle ? "CYCLE " : "REACHABLE ";
  const bool holds = std::ranges::count(lines, key + "false") > 0;
  const bool fails = std::ranges::count(lines, key + "true") > 0;
  const bool has_complained =
      std::ranges::any_of(lines, [](const std::string& line) { return line.starts_with("ERROR"); });
  if (run.status != 0 || run.is_out_of_time || holds == fails || has_complained) return no_answer(program, run);
  std::size_t processes = 0;
  for (const Automaton& automaton : question.network.automata) processes += automaton.copies;
  return {holds ? Finding::Kind::Satisfied : Finding::Kind::NotSatisfied,
          {},
          count_after(run.output, "STORED_STATES "),
          trace_in(run.output, processes)};
}

} // namespace archec::uppaal
