#include "conflicts.hpp"

#include "report.hpp"

namespace archec::verify {
namespace conflicts {
namespace {

class Run {
public:
  Run(const sys::System& system, Bounds asked, Findings& findings)
      : board_(system), asked_(asked), findings_(findings) {}

  void read(const sys::Check& check) {
    if (!check.skipped.empty()) return findings_.add(unread_result(check, Verdict::Skip, check.skipped));
    if (check.kind == sys::Check::Kind::Assumption)
      return findings_.add(unread_result(check, Verdict::Skip, "it is an assumption, which binds the environment"));
    Requirement requirement{&check};
    std::optional<Beyond> gap;
    if (!check.not_checkable.empty()) gap = Beyond::words(check.not_checkable);
    for (const sys::Property& property : check.properties) {
      try {
        requirement.add(property, board_);
      } catch (const Beyond& beyond) {
        gap = beyond;
      }
    }
    // A conflict with a piece of it is a conflict with the whole.
    if (gap) name_as_unread(check, *gap, !requirement.properties.empty());
    if (!requirement.properties.empty()) requirements_.push_back(std::move(requirement));
  }

  /// Call once, after all are read.
  void play() {
    board_.finish();
    Requirements all;
    for (const Requirement& requirement : requirements_) all.push_back(&requirement);
    const Nanoseconds usual_tick = common_divisor(durations_of(all));
    for (const Requirements& group : groups_in(all))
      play({group, {asked_.tick > 0 ? asked_.tick : tick_for(durations_of(group), usual_tick), asked_.horizon}});
    if (is_clear_) findings_.add(no_conflict_result(board_, played_, unread_.size()));
  }

private:
  void play(Played group) {
    const Outcome outcome = search(board_, group.bounds, group.requirements);
    for (const auto& [requirement, limit] : outcome.left_out) {
      name_as_unread(*requirement->check, limit, false);
      std::erase(group.requirements, requirement);
    }
    for (const Requirements& conflict : outcome.conflicts)
      findings_.add(conflict_result(board_, group.bounds, conflict));
    if (!outcome.unfinished.empty()) findings_.add(unfinished_result(group, outcome));
    is_clear_ = is_clear_ && outcome.conflicts.empty() && outcome.unfinished.empty();
    played_.push_back(std::move(group));
  }

  void name_as_unread(const sys::Check& check, const Beyond& why, bool is_partly_read) {
    unread_.insert(&check);
    findings_.add(unread_result(check, why.verdict(),
                                std::string(is_partly_read ? "partly left out: " : "left out: ") + why.what()));
  }

  static std::vector<Nanoseconds> durations_of(const Requirements& requirements) {
    std::vector<Nanoseconds> durations;
    for (const Requirement* requirement : requirements)
      durations.insert(durations.end(), requirement->durations.begin(), requirement->durations.end());
    return durations;
  }

  Board board_;
  Bounds asked_;
  Findings& findings_;
  std::vector<Requirement> requirements_;
  std::set<const sys::Check*> unread_;
  std::vector<Played> played_;
  bool is_clear_ = true;
};

} // namespace
} // namespace conflicts

void find_conflicts(const sys::System& system, std::span<const sys::Check* const> checks, Step& step) {
  conflicts::Run run(system, conflicts::bounds_asked_for(step.options), step.findings);
  for (const sys::Check* check : checks) run.read(*check);
  run.play();
}

} // namespace archec::verify
