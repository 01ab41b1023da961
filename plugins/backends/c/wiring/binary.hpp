// One binary of the deployment: `wiring.c` and `wiring.h`, which join its modules to each other and to the buses.
#pragma once

#include "firmware/firmware.hpp"

namespace archec::c {

class Binary {
public:
  /// `name` is its folder's, and its program's.
  Binary(Firmware& firmware, std::size_t index, std::string name);

  /// All but its Makefile.
  std::vector<GeneratedFile> files();
  /// Once the output has all other files.
  GeneratedFile makefile();

private:
  using Plan = codegen::BinaryPlan;
  using Way = codegen::Way;

  struct Part {
    sys::PartId id;
    Module& module;
    std::size_t thread;
    std::string member;
    Signature accessor;
  };
  /// A way that ends at one of its parts.
  struct Inlet {
    const Way& way;
    const Part& part;
    const Port& port;
    std::string take;
    std::string member;                          ///< Empty if only commands come this way, which wait in the module.
    std::map<sys::MessageId, std::string> posts; ///< For those that can wait there.
  };
  /// The user's function that says whether an urge is wanted.
  struct Wish {
    const Plan::Urge& urge;
    const Part* part;
    Signature wanted;
  };
  struct Thread : Plan::Thread {
    std::string member;
    std::string step;
    std::string run;
    Signature poll;
    std::vector<Wish> wishes;
    Signature monitors; ///< Gives them, if it has any.
  };

  // In binary.cpp
  std::string add_name(const std::string& name) { return project_.names.add(stem_ + "_" + name); }
  std::string state(const std::string& member) const { return state_ + "." + member; }
  void add_thread(const Plan::Thread& planned, codegen::Identifiers& members);
  void add_inlet(const Plan::Inlet& planned, codegen::Identifiers& members);
  const Part* part_of(sys::PartId id) const;
  std::vector<Module*> modules() const;
  void write_state(Source& out) const;
  void write_init(Source& out);
  void write_description(Source& out);
  void write_for_users(Source& source, Source& header);
  void write_stale_inputs(Source& source, Source& header);

  // In inlets.cpp
  void write_post(Source& out, const Inlet& inlet, sys::MessageId message) const;
  void write_take(Source& out, const Inlet& inlet) const;
  void write_commands(Source& out, const Inlet& inlet) const;
  void write_step(Source& out, const Thread& thread) const;
  void write_run(Source& out, const Thread& thread) const;
  static void post(Source& out, const Inlet& inlet, sys::MessageId message, const std::string& fields,
                   const std::string& time, const std::string& arrival);
  void write_urges(Source& out, const Thread& thread) const;
  /// These four write nothing for a thread that has no monitors.
  void end_step(Source& out, std::size_t thread) const {
    tell_monitors(out, thread, "arche_monitors_step", {"arche_platform_now()"});
  }
  void tell_monitors(Source& out, std::size_t thread, const std::string& function, const Texts& arguments = {}) const;
  void show(Source& out, std::size_t thread, const std::string& how, const prog::Gate* at, sys::MessageId message,
            const std::string& fields) const;
  void show(Source& out, const Part& part) const;

  // In outlets.cpp
  void write_sends(Source& out, Module& module);
  void for_each_instance(Source& out, const Module& module, const std::function<void(const Part&)>& write) const;
  void write_send(Source& out, const Part& part, const Port& port, sys::MessageId message, const std::string& fields);
  void write_room(Source& out, const Part& part, const Port& port) const;

  // In frames.cpp
  std::size_t bus_number(sys::BusId bus);
  void write_transmit(Source& out, sys::MessageId message);
  void write_decoding(Source& out, sys::MessageId message, const std::string& name) const;
  void write_receive(Source& out);

  // In starters.cpp
  static std::string about_polling(const Thread& thread);
  GeneratedFile write_main() const;
  GeneratedFile write_drivers();

  Firmware& firmware_;
  Project& project_;
  const sys::System& system_;
  const codegen::Deployment& deployment_;
  Plan plan_;
  const sys::Binary& written_;
  std::filesystem::path folder_;
  std::string stem_;
  std::string state_; ///< The one variable that holds all of it.
  std::string description_;
  std::string init_;
  std::string receive_;
  std::deque<Part> parts_;
  std::deque<Inlet> inlets_;
  std::vector<Thread> threads_;
  std::vector<sys::BusId> buses_;
  std::map<sys::MessageId, std::string> transmits_;
};

} // namespace archec::c
