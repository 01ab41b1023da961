#include "plots/plots.hpp"

#include "plots/choice.hpp"
#include "plots/formula_lanes.hpp"
#include "plots/message_lanes.hpp"
#include "plots/setting.hpp"
#include "run.hpp"

#include "base/parallel.hpp"
#include "base/words.hpp"
#include "figures/drawing.hpp"
#include "log/input.hpp"

#include <fmt/core.h>

namespace archec::replay {
namespace {

/// More would not fit in a report.
constexpr std::size_t most_plots = 200;

/// Fills the plots of one drive.
class Plotter final : public Witness {
public:
  Plotter(const sys::System& system, const Failures& drive, std::span<const std::size_t> chosen) : values_(system) {
    for (const std::size_t result : chosen) {
      const judge::Exhibit& exhibit = drive.exhibits.at(result);
      figures::Plot& plot = plots_.emplace_back(empty_plot_for(system, exhibit, drive.results[result], drive.length));
      if (exhibit.property != nullptr)
        formulas_.emplace_back(system, exhibit, plot);
      else
        messages_.emplace_back(system, exhibit, plot);
    }
  }

  Nanoseconds last_shown() const { return std::ranges::max_element(plots_, {}, &figures::Plot::to)->to; }
  figures::Plot& plot(std::size_t number) { return plots_[number]; }

  void watch(monitor::Engine& engine) override {
    for (FormulaLanes& lanes : formulas_) lanes.watch(engine);
  }
  bool reads(sys::MessageId message, sys::FieldId field) const override {
    return std::ranges::any_of(messages_, [&](const MessageLanes& lanes) { return lanes.reads(message, field); });
  }
  void message(sys::MessageId message, const log::Event& event, Nanoseconds now) override {
    for (MessageLanes& lanes : messages_) lanes.hear(message, event, now, values_);
  }
  void states(sys::PartId /*part*/, std::span<const sys::StateId> /*active*/, Nanoseconds /*now*/) override {}

private:
  std::deque<figures::Plot> plots_;
  std::deque<FormulaLanes> formulas_;
  std::vector<MessageLanes> messages_;
  FieldValues values_;
};

void plot(const Fleet& fleet, const Failures& drive, std::span<const std::size_t> chosen, bool is_one_of_several) {
  Plotter plotter(fleet.system, drive, chosen);
  Diagnostics told_before;
  judge::Selection selection = fleet.selection;
  log::Stream stream(drive.logs, fleet.formats);
  Run(fleet.system, stream, selection, told_before, &plotter).read_all(false, {.until = plotter.last_shown()});
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (is_one_of_several) plotter.plot(i).caption += ", in " + drive.logs[0].path.text;
    keep_telling_lanes(plotter.plot(i));
    drive.results[chosen[i]].set_figures({figures::drawing_of(std::move(plotter.plot(i)))});
  }
}

bool can_be_read_again(const Failures& drive) {
  return std::ranges::none_of(drive.logs, [](const log::Recording& recording) {
    return recording.path.text == log::standard_input || log::is_live(recording.path);
  });
}

} // namespace

Exhibits exhibits_of(const Run& run, std::span<const Result> results) {
  Exhibits exhibits;
  for (std::size_t i = 0; i < results.size(); ++i)
    if (results[i].verdict() == Verdict::Fail && results[i].first()) exhibits[i] = run.exhibit(i, *results[i].first());
  return exhibits;
}

void add_plots(const Fleet& fleet, std::span<const Failures> drives, unsigned jobs, Findings& findings) {
  std::map<std::size_t, std::size_t> first_drives; ///< By result.
  for (std::size_t drive = 0; drive < drives.size(); ++drive)
    for (const auto& [result, exhibit] : drives[drive].exhibits) first_drives.try_emplace(result, drive);

  std::vector<std::vector<std::size_t>> chosen(drives.size());
  std::size_t plots = 0;
  std::size_t piped = 0;
  for (const auto& [result, drive] : first_drives) {
    if (!can_be_read_again(drives[drive]))
      ++piped;
    else if (++plots <= most_plots)
      chosen[drive].push_back(result);
  }
  for_each_in_parallel(drives.size(), jobs, [&](std::size_t drive) {
    if (!chosen[drive].empty()) plot(fleet, drives[drive], chosen[drive], drives.size() > 1);
  });

  if (piped > 0)
    findings.add(
        Diagnostic(Severity::Hint, "no-plot", {},
                   fmt::format("there is no plot of {}, since a pipe cannot be read twice", counted(piped, "failure")))
            .suggest("save the log, and replay the file"));
  if (plots > most_plots)
    findings.add(Diagnostic(Severity::Hint, "no-plot", {},
                            fmt::format("only the first {} of {} failures have a plot", most_plots, plots))
                     .suggest("choose others with `--only`"));
}

} // namespace archec::replay
