// The part of `arche_tests.c` that every run shares: the parts, what their modules ask of their user, and the tables
// by which the harness knows the model.
#pragma once

#include "firmware/firmware.hpp"

namespace archec::c {

class Bench {
public:
  Bench(Firmware& of, Source& file)
      : firmware(of), project(of.project), system(project.system), out(file), seen(of.monitors.value().seen()) {}

  /// All that a rig needs before it.
  void write_parts();
  /// Last of all. `runs` are the members that follow `values`.
  void write_model(const std::string& runs);

  std::string add_name(const std::string& name) const {
    return project.names.add("arche_my_" + codegen::snake_case(name));
  }
  const std::string& self_of(sys::PartId part) const { return selves_[part.index()]; }
  /// These two write the function when it is first asked for, and so must be called outside any.
  const std::string& call_into(sys::PartId part, prog::ProcedureId procedure);
  const std::string& attempt(sys::PartId part, const prog::Transition& transition);
  /// Its number among those that cases read.
  std::size_t value_number(sys::ObservableId id);

  Firmware& firmware;
  Project& project;
  const sys::System& system;
  Source& out;
  const Seen& seen;

private:
  // In bench_modules.cpp
  void write_supplied(Module& module);
  void write_hook(Module& module, const Module::Hook& hook);
  std::string write_module(Module& module);
  std::string write_receive(const Module& module);
  std::string write_variables(const Module& module);
  void list_states(const Module& module, sys::StateId id);

  // In bench.cpp
  std::string part_row(sys::PartId id, std::size_t first_port);
  std::string message_row(sys::MessageId id);
  std::string channel_row(const prog::Channel& channel);
  std::string value_row(sys::ObservableId id);

  Texts selves_;
  std::map<const Module*, std::string> modules_;
  std::map<std::pair<sys::PartId, prog::ProcedureId>, std::string> calls_;
  std::map<const prog::Transition*, std::string> attempts_;
  std::vector<sys::ObservableId> values_;
};

} // namespace archec::c
