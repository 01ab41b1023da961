#include "sections.hpp"

#include <fmt/core.h>

namespace archec::html {
namespace {

constexpr std::size_t most_lines = 400;

std::string listing(std::span<const std::string> lines) {
  std::string all;
  for (const std::string& line : lines.first(std::min(lines.size(), most_lines))) all += text(line, 600) + "\n";
  if (lines.size() > most_lines) all += "and " + counted(lines.size() - most_lines, "more line");
  return lines.empty() ? "" : "<pre>\n" + all + "</pre>\n";
}

std::string intervals_of(const ReportedResult& result) {
  constexpr std::size_t most = 5;
  const std::span<const Interval> all = result.intervals();
  std::string words;
  for (const Interval& interval : all.first(std::min(all.size(), most)))
    words += (words.empty() ? "" : ", ") + interval.text();
  return all.size() > most ? words + ", …" : words;
}

std::string facts_of(const ReportedResult& result) {
  std::string facts;
  const auto add = [&](std::string_view name, const std::string& markup) {
    if (!markup.empty()) facts += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", text(name), markup);
  };
  add("at", place(result.where()));
  for (const auto& [name, count] : result.counts()) add(name, std::to_string(count));
  if (result.worst()) add("worst", text(result.worst()->text()));
  add("violated", intervals_of(result));
  if (!result.trace().empty()) add("trace", "<code>" + text(result.trace()) + "</code>");
  return facts.empty() ? "" : "<dl class=\"facts\">" + facts + "</dl>\n";
}

std::string figures_of(const ReportedResult& result) {
  constexpr std::size_t room = 400'000;
  Shelf figures(room);
  for (const Figure& figure : result.figures()) figures.add([&] { return figure.html(); });
  return figures.pieces() + figures.apology("figure", "");
}

std::string account_of(const ReportedResult& result, const std::string& id) {
  return fmt::format("<article class=\"card account {}\"{}><h3>{} {} <span class=\"by\">{}</span></h3><p "
                     "class=\"text\">{}</p>\n{}{}{}{}</article>\n",
                     mood_of(result.verdict()), id.empty() ? "" : " id=\"" + id + "\"", badge(result.verdict()),
                     heading(result.id(), result.title()), text(result.pass()), text(result.message()),
                     facts_of(result), figures_of(result), listing(result.details()),
                     result.output().empty() ? "" : "<h4>The model printed</h4>" + listing(result.output()));
}

} // namespace

Accounts failures_of(Results results, std::size_t room) {
  Shelf accounts(room);
  std::size_t count = 0;
  for (const ReportedResult& result : results)
    if (is_failure(result) && accounts.add([&] { return account_of(result, fmt::format("failure-{}", count + 1)); }))
      ++count;
  return {accounts.pieces() + accounts.apology("failure", "They are among the verdicts above."), count};
}

std::string details_of(Results results, std::size_t room) {
  Shelf accounts(room);
  for (const ReportedResult& result : results)
    if (!is_failure(result) && !(result.details().empty() && result.output().empty() && result.figures().empty()))
      accounts.add([&] { return account_of(result, ""); });
  return accounts.pieces() + accounts.apology("result", see_json);
}

} // namespace archec::html
