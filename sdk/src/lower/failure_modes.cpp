#include "lower/failure_modes.hpp"

#include "lower/faults.hpp"
#include "lower/refusal.hpp"

#include <fmt/core.h>

namespace archec::lower {
namespace {

/// Whether a `drop` at this end loses the messages of its link alone.
bool has_one_link(const sys::System& system, const sys::LinkEnd& end) {
  return !end.own && std::ranges::count_if(
                         system.links, [&](const sys::Link& link) { return link.from == end || link.to == end; }) == 1;
}

class Modes {
public:
  Modes(Program& program, Rig& rig, UnitBuilder& driver, Catalogue& plugins)
      : program_(program), system_(program.system), rig_(rig), driver_(driver), faults_(program, rig, driver, plugins) {
  }

  void add_declared() {
    for (const sys::FailureModeId id : system_.failure_modes.ids()) {
      const sys::FailureMode& mode = system_.failure_modes[id];
      if (!mode.skipped.empty()) continue;
      if (mode.inject.empty())
        modes_.push_back({mode.name, mode.where, id});
      else
        add({.where = mode.where, .mode = id});
      if (mode.inject.size() == 1) declared_alone_.insert(text_of(system_, mode.inject[0]));
    }
  }

  void add_all_others() {
    for (const sys::LinkId id : system_.links.ids()) {
      const sys::Link& link = system_.links[id];
      const sys::LinkEnd& end = has_one_link(system_, link.from) ? link.from : link.to;
      if (has_one_link(system_, end))
        add({.where = link.where, .verb = "drop", .part = end.part, .port = end.port});
      else
        cut_links_.push_back(id);
    }
    for (const sys::PartId part : system_.parts.ids())
      add({.where = system_.parts[part].where, .verb = "freeze", .part = part});
  }

  /// Once all are declared, since one may end any other.
  std::vector<Mode> finish() {
    for (const auto& [position, use] : usable_) modes_[position].injection = faults_.injection(use);
    for (const sys::LinkId link : cut_links_) add_cut(link);
    return std::move(modes_);
  }

private:
  void add(sys::Fault use) {
    const std::string id = text_of(system_, use);
    if (!use.mode && declared_alone_.contains(id)) return;
    modes_.push_back({id, use.where, use.mode});
    try {
      faults_.declare(use);
      usable_.emplace_back(modes_.size() - 1, std::move(use));
    } catch (const Refusal& refusal) {
      modes_.back().refusal = refusal.diagnostic();
    }
  }

  void add_cut(sys::LinkId link) {
    const std::string id = "drop " + std::ranges::find(program_.channels, link, &Channel::link)->name;
    const auto number = static_cast<std::uint32_t>(rig_.faults.size());
    rig_.faults.push_back(Fragment(program_.types, {{.name = id}, "drop", {}, link}, id).finish());
    const ProcedureId injection =
        driver_.add({.name = "fault " + id,
                     .role = Procedure::Role::Step,
                     .where = system_.links[link].where,
                     .body = {call({rig_.faults.back().begin, Callee::Owner::Fault, number})}});
    modes_.push_back({.id = id, .where = system_.links[link].where, .injection = injection, .cuts_link = true});
  }

  Program& program_;
  const sys::System& system_;
  Rig& rig_;
  UnitBuilder& driver_;
  Faults faults_;
  std::vector<Mode> modes_;
  std::vector<std::pair<std::size_t, sys::Fault>> usable_; ///< With their positions among the modes.
  std::vector<sys::LinkId> cut_links_;
  std::set<std::string> declared_alone_;
};

} // namespace

std::vector<Mode> add_failure_modes(Program& program, Rig& rig, UnitBuilder& driver, Catalogue& plugins,
                                    bool all_faults) {
  Modes modes(program, rig, driver, plugins);
  modes.add_declared();
  if (all_faults) modes.add_all_others();
  return modes.finish();
}

} // namespace archec::lower
