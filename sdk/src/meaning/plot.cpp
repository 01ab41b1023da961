#include "meaning/columns.hpp"

namespace archec::meaning {
namespace {

using figures::Plot;

/// The plot is not to scale, so its times are only places, with one cell to spare at the left.
Nanoseconds place_of(std::size_t cell) { return static_cast<Nanoseconds>(cell + 1); }

Plot::Lane lane_of(const Picture& picture, const Columns& columns, std::size_t atom, const std::string& text) {
  const bool is_event = (picture.events & only(atom)) != 0;
  figures::Series series(letter_of(atom) + ": " + text, 0, place_of(columns.width()));
  for (const Run::Step& step : picture.steps)
    if (const bool holds = (step.holding & only(atom)) != 0; holds || !is_event)
      series.add(place_of(columns.cell_of(step)), holds ? 1 : 0);
  return {is_event ? Plot::Lane::Kind::Events : Plot::Lane::Kind::Truth, {std::move(series)}};
}

} // namespace

Plot plot_of(const Picture& picture, std::span<const Atom> atoms) {
  const Columns columns(picture);
  Plot plot{.caption = columns.heading(), .to = place_of(columns.width())};
  for (std::size_t atom = 0; atom < atoms.size(); ++atom)
    plot.lanes.push_back(lane_of(picture, columns, atom, atoms[atom].text));
  for (const Bracket& bracket : picture.brackets) {
    if (!columns.shows(bracket)) continue;
    Plot::Span& span = plot.brackets.emplace_back(
        Plot::Span{.from = place_of(columns.first_cell(bracket.from)), .label = bracket.label});
    if (bracket.to && columns.has_column(*bracket.to)) span.to = place_of(columns.last_cell(*bracket.to));
  }
  if (picture.loop)
    plot.brackets.push_back({place_of(columns.cell_of(picture.steps[*picture.loop])),
                             place_of(columns.cell_of(picture.steps.back())), "repeats for ever"});
  if (picture.fails) plot.broken_at = place_of(columns.failure_cell());
  plot.ticks.emplace();
  for (const Columns::Column& column : columns.all())
    (*plot.ticks)[place_of(column.cell)] = picture.shows_times ? time_text(column.time) : "";
  return plot;
}

} // namespace archec::meaning
