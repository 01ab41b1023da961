// `arche_seen_t`, which is all that formulas read of a run, and the functions that show a run to it.
#pragma once

#include "firmware/module.hpp"

#include "codegen/sightings.hpp"

namespace archec::c {

class Seen {
public:
  Seen(Project& project, const Modules& modules, const codegen::Readers& readers);

  const codegen::Sightings& sightings() const { return sightings_; }
  // For an `arche_seen_t` at the place `seen`. The clock is not in it.
  std::string place_of(const std::string& seen, sys::ObservableId id) const {
    return member_text(seen, members_.at(id));
  }
  Code value(const std::string& seen, sys::ObservableId id) const;
  /// Whether the present observation brings it; empty if it is of a part.
  std::string is_news(const std::string& seen, sys::ObservableId id) const;

  /// "ARCHE_AT_BRAKES_CMD"
  const std::string& name_of(sys::PartId part, sys::PortId port) const { return places_.at({part, port}); }
  /// The `arche_see_` function; empty if nothing reads it.
  std::string function_for(sys::MessageId message) const {
    return messages_.contains(message) ? messages_.at(message).see : "";
  }
  std::string function_for(sys::PartId part) const { return parts_.contains(part) ? parts_.at(part).see : ""; }

  void declare_types(Source& out) const;
  /// As members of `arche_monitors_t`.
  void declare_waiting(Source& out) const;
  void declare_functions(Source& out) const;
  void define_functions(Source& out) const;
  /// The bodies of `arche_monitors_step` and of what starts a run.
  void write_step(Source& out) const;
  void write_forgetting(Source& out) const;

private:
  struct Subject {
    std::string see;
    std::string show;  ///< These two are only a message's.
    std::string again; ///< The member that says that it has just passed once more.
  };

  void add(sys::ObservableId id, codegen::Identifiers& members);
  void declare_member(Source& out, sys::ObservableId id) const;
  Signature signature_of(sys::MessageId message) const;
  Signature signature_of(sys::PartId part) const;
  std::string waiting(sys::MessageId message) const { return "monitors->waiting." + project_.types.stem_of(message); }

  // In showing.cpp
  void write_show(Source& out, sys::MessageId message) const;
  Code passes(sys::ObservableId id) const;
  void show_timing(Source& out, sys::ObservableId id) const;
  void show_field(Source& out, sys::ObservableId id) const;
  void write_see(Source& out, sys::MessageId message) const;
  void write_see(Source& out, sys::PartId part) const;

  Project& project_;
  const sys::System& system_;
  const Modules& modules_;
  const codegen::Readers& readers_;
  codegen::Sightings sightings_;
  std::map<sys::ObservableId, std::string> members_;
  std::map<std::pair<sys::PartId, sys::PortId>, std::string> places_;
  std::map<sys::MessageId, Subject> messages_;
  std::map<sys::PartId, Subject> parts_;
};

} // namespace archec::c
