#include "queries.hpp"

#include "../questions.hpp"
#include "flat/export/export.hpp"

#include <fmt/core.h>

namespace archec::uppaal {
namespace {

std::string broken_site_of(const Network& network, const Names& names, std::uint32_t watch) {
  const auto observer = std::ranges::find(network.automata, Owner{Owner::Kind::Watch, watch}, &Automaton::owner);
  const auto index = static_cast<std::size_t>(observer - network.automata.begin());
  return names.automata[index] + "." + names.sites[index][observer->broken];
}

std::string formula_for(const Network& network, const Names& names, std::uint32_t watch, const Goal& goal) {
  const Form form = form_of(goal);
  if (form == Form::Plain) return goal.role == Goal::Role::Witness ? "E<> false" : "A[] true";
  if (form == Form::Never && goal.role == Goal::Role::Claim) return "A[] not " + broken_site_of(network, names, watch);
  const std::string& flag = names.cells[flag_of(goal)];
  if (form == Form::Clears) return fmt::format("{0} --> not {0}", flag);
  return (form == Form::Reaches || goal.role == Goal::Role::Witness ? "E<> " : "A[] not ") + flag;
}

std::string comment_on(const flat::Check& check, const Watch& watch, const Goal& goal) {
  if (goal.role != Goal::Role::Claim)
    return fmt::format("If this is not satisfied, {} is not proved: {}", watch.name, goal.why);
  const std::string title = check.matter.title.empty() ? "" : ": " + check.matter.title;
  return flat::with_source(goal.name + title, check.matter.where) +
         (form_of(goal) == Form::Plain ? ". The export has no way to break it" : "") +
         (watch.doubt.empty() ? "" : ". If it is satisfied, that is no proof: " + watch.doubt);
}

} // namespace

std::vector<Query> queries_of(const Network& network, const Names& names) {
  std::vector<Query> queries;
  for (const flat::Check& check : network.net.checks) {
    for (const std::uint32_t index : check.watches)
      for (const Watch& watch = network.net.watches[index]; const Goal& goal : watch.goals)
        queries.push_back({formula_for(network, names, index, goal), comment_on(check, watch, goal)});
    if (const std::string omission = omission_of(check); !omission.empty()) queries.push_back({"", omission});
  }
  for (Query& query : queries) query.comment = flat::as_comment(query.comment);
  return queries;
}

std::string query_file(const std::vector<Query>& queries) {
  std::string text = "// Written by archec. Each query is to be satisfied.\n";
  // A block comment is the next query's, so a check that has none gets a line.
  for (const auto& [formula, comment] : queries)
    text += formula.empty() ? fmt::format("\n// {}\n", comment) : fmt::format("\n/*\n{}\n*/\n{}\n", comment, formula);
  return text;
}

} // namespace archec::uppaal
