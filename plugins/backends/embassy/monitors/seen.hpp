// `Seen`, which is all that formulas read of a run, and the methods that show a run to it.
#pragma once

#include "library/component.hpp"
#include "library/signals.hpp"

#include "codegen/sightings.hpp"

namespace archec::embassy {

/// Where monitors run. Those on a desk are for the cases: they have more memory, on the heap.
enum class Site : std::uint8_t { Firmware, Desk };

class Seen {
public:
  struct Member {
    std::string name;
    std::string type;
    std::string first_value;
  };

  Seen(Project& project, const Components& components, const codegen::Readers& readers, Site site);

  const codegen::Sightings& sightings() const { return sightings_; }

  // For a `Seen` at the place `seen`. The clock is not in it.
  std::string place_of(const std::string& seen, sys::ObservableId id) const { return seen + "." + members_.at(id); }
  Code value(const std::string& seen, sys::ObservableId id) const;
  /// The `Event` that is news when the present observation brings it; empty if it is of a part.
  std::string bringer_of(const std::string& seen, sys::ObservableId id) const;

  /// "at::BRAKES_CMD"; on a desk "monitor::Place(3)", which counts the ports of all parts.
  std::string name_of(sys::PartId part, sys::PortId port) const;
  /// The `see_` method of `Monitors`; empty if nothing reads it.
  std::string function_for(sys::MessageId message) const {
    return messages_.contains(message) ? messages_.at(message).see : "";
  }
  std::string function_for(sys::PartId part) const { return parts_.contains(part) ? parts_.at(part) : ""; }

  void declare_places(Source& out) const;
  /// With its own methods.
  void declare(Source& out) const;
  /// The members of `Monitors` in which messages wait for a further observation of their step.
  std::vector<Member> waiting() const;

  // In showing.cpp, for the `impl` blocks of `Monitors`
  void write_seeing(Source& out) const;
  void write_turns(Source& out) const;

private:
  struct Message {
    std::string see;
    std::string show;
    std::string waiting;
    std::string again; ///< The member that says that it has just passed once more; empty if only its events are read.
  };

  struct Place {
    std::size_t number;
    std::string name;
  };

  void name_places();
  std::vector<Member> all_members(Source& out) const;

  // In showing.cpp
  Code passes(sys::ObservableId id) const;
  /// The call of a method of its member.
  std::string showing_of(sys::ObservableId id, const Signals& signals) const;
  std::string showing_of_field(sys::ObservableId id, const Signals& signals) const;
  std::map<std::string, Texts> showings_of(sys::MessageId message) const;
  /// Whether anything reads when it passes.
  bool is_timed(sys::MessageId message) const;
  void write_show(Source& out, sys::MessageId message) const;
  std::string call_of_show(sys::MessageId message) const;
  void write_pass(Source& out) const;
  void write_see(Source& out, sys::MessageId message) const;
  void write_see(Source& out, sys::PartId part) const;

  Project& project_;
  const Components& components_;
  Types& types_;
  const sys::System& system_;
  const codegen::Readers& readers_;
  Site site_;
  codegen::Sightings sightings_;
  std::string places_module_; ///< Empty if there is none.
  std::map<std::pair<sys::PartId, sys::PortId>, Place> places_;
  std::map<sys::ObservableId, std::string> members_;
  std::map<sys::MessageId, Message> messages_;
  std::map<sys::PartId, std::string> parts_;
};

} // namespace archec::embassy
