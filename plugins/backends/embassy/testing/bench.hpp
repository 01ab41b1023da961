// What every run shares: the components joined to the harness, and the tables by which that knows the model.
#pragma once

#include "library/library.hpp"

namespace archec::embassy {

class Bench {
public:
  /// `desk` has all that the cases read.
  Bench(Library& of, const codegen::Lowered& desk);

  /// A file under `model/src/cases`, and its end.
  Source start_file(const std::filesystem::path& path, const std::string& about) const;
  GeneratedFile finish_file(Source& out) const;
  /// Its own, once all that use it are written.
  std::vector<GeneratedFile> files();

  const std::string& module() const { return module_; }
  // Each gives a path from another file, and has the item written.
  std::string model() const { return module_ + "::MODEL"; }
  std::string number_of(sys::PartId part);
  std::string gate(const prog::Gate& at);
  /// It takes the world, and then the procedure's arguments.
  std::string call_into(sys::PartId part, prog::ProcedureId procedure);
  std::string attempt(sys::PartId part, const prog::Transition& transition);
  /// Its number among those that cases read.
  std::size_t value_number(sys::ObservableId id);

  const Seen& seen() const { return monitors_.seen(); }
  const codegen::Readers& readers() const { return desk_.readers; }
  const std::deque<codegen::WatchedCheck>& checks() const { return desk_.checks.value(); }

  Library& library;
  Project& project;
  const sys::System& system;

private:
  // In bench.cpp
  std::string inside(const std::string& path) const { return path.substr(module_.size() + 2); }
  std::string part_row(sys::PartId id, std::size_t first_place);
  std::string channel_row(const prog::Channel& channel);
  void write_model(Source& out);
  void write_constants(Source& out) const;

  // In bench_parts.cpp
  void write_component(Source& out, const Component& component);
  void write_ports(Source& out, const Component& component);
  void write_room(Source& out, const Component& component, const Port& port);
  void write_hook(Source& out, const Component& component, const Component::Hook& hook);
  void write_instance(Source& out, const Component& component);
  static void write_taking(Source& out, const Component& component);
  void write_showing(Source& out, const Component& component);
  void list_states(Source& out, const Component& component, sys::StateId id);
  void write_calls(Source& out);

  // In bench_values.cpp
  void write_message(Source& out, sys::MessageId id);
  /// Has the type implement `ToJson`.
  void need_json(prog::TypeId id);
  void write_json(Source& out, prog::TypeId id);
  void write_onlooker(Source& out);
  void write_snapshot(Source& out);
  std::string description_of(sys::ObservableId id);

  const codegen::Lowered& desk_;
  std::string module_;
  Monitors monitors_;
  codegen::Identifiers names_;
  std::map<sys::PartId, std::string> parts_;
  std::map<prog::Gate, std::string> gates_;
  std::map<const Component*, std::string> components_;
  std::map<std::pair<sys::PartId, prog::ProcedureId>, std::string> calls_;
  struct Attempt {
    std::string constant;
    const prog::Transition* transition = nullptr;
  };
  std::map<std::pair<sys::PartId, prog::ProcedureId>, Attempt> attempts_;
  std::vector<sys::ObservableId> values_;
  std::map<std::string, prog::TypeId> in_json_; ///< By their names in Rust.
};

} // namespace archec::embassy
