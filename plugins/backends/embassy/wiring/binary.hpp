// One binary of the deployment, as a crate. Its `app.rs` joins its parts to each other and to the buses.
#pragma once

#include "library/library.hpp"
#include "wiring/excerpt.hpp"

#include "codegen/binary_plan.hpp"

namespace archec::embassy {

class Binary {
public:
  /// `folder` is also its program's name, and `package` is its crate's.
  Binary(Library& library, std::size_t index, std::string folder, std::string package);
  Binary(const Binary&) = delete;
  Binary& operator=(const Binary&) = delete;

  const codegen::BinaryPlan& plan() const { return plan_; }
  /// Its test on the executor follows the excerpt.
  std::vector<GeneratedFile> files(const Excerpt& excerpt);

private:
  using Plan = codegen::BinaryPlan;
  using Parts = std::vector<sys::PartId>;

  /// A method of a thread's drivers.
  struct Driver {
    Signature signature;
    std::string about;
    Location where;
    sys::PartId part;
    const Port* output = nullptr; ///< One of these three says what it is for.
    const Component::Hook* hook = nullptr;
    const Plan::Urge* urge = nullptr;
  };
  struct Part {
    sys::PartId id;
    Component& component;
    const Inputs* inputs;
    std::size_t thread;
    std::string field; ///< These two are of its thread.
    std::string inputs_field;
    std::string ports;    ///< The struct that implements its component's trait.
    bool uses_io = false; ///< That struct holds its thread's drivers and monitors.
  };
  struct Inlet {
    const Plan::Inlet& plan;
    const codegen::Way& way;
    const Part& part;
    const Port& port;
    std::string link;
    std::string take;
    std::string command;                              ///< Empty unless it is an open port.
    std::map<sys::MessageId, std::string> deliveries; ///< For those that no bus brings.
  };
  struct Thread {
    const Plan::Thread& plan;
    Parts parts;
    std::string stem;
    std::string doorbell;
    std::string type;
    std::string io;
    std::string view;
    std::string sources;
    std::string trait;
    std::string placeholder; ///< The struct in `drivers.rs`.
    std::string run;
    std::string task;
    std::deque<Driver> drivers;

    bool monitors() const { return !plan.checks.empty(); }
    std::string view_type() const { return parts.empty() ? view : view + "<'_>"; }
  };
  struct Stale {
    const Part* part;
    const Inputs::Watched* watched;
    std::string flag;
    std::string function;
  };

  // In binary.cpp
  void add_thread(const Plan::Thread& plan);
  void add_part(const Plan::Part& plan, codegen::Identifiers& fields);
  void add_drivers(Thread& thread);
  void add_inlet(const Plan::Inlet& plan);
  void add_buses();
  const Part& part_of(sys::PartId id) const { return *std::ranges::find(parts_, id, &Part::id); }
  std::string name_of(sys::PartId part) const { return system_.parts[part].name; }
  Parts all_parts() const;
  /// The documentation of an item: the paths of its parts, and then what it is.
  void head(Source& out, const Parts& parts, const std::string& about) const;
  Source source(const std::string& path, const std::string& about, bool yours = false) const;
  GeneratedFile write_app();
  void write_description(Source& out) const;
  void write_start(Source& out) const;

  // In inlets.cpp
  void write_link(Source& out, const Inlet& inlet) const;
  void write_command(Source& out, const Inlet& inlet) const;
  void write_delivery(Source& out, const Inlet& inlet, sys::MessageId message) const;
  void write_fitting(Source& out, const Port& port, std::span<const sys::MessageId> messages) const;
  void write_stale(Source& out, const Stale& stale) const;
  void write_take(Source& out, const Inlet& inlet) const;
  void write_showing(Source& out, const Inlet& inlet) const;
  void write_accepting(Source& out, const Inlet& inlet) const;
  static void post(Source& out, const Inlet& inlet, sys::MessageId message, const std::string& fields,
                   Nanoseconds latency, const char* arrival = "Plain");

  // In outlets.cpp
  void write_ports(Source& out, const Part& part) const;
  bool is_heeded(const Part& part, const Port& port, sys::MessageId message) const;
  void write_send(Source& out, const Part& part, const Port& port, sys::MessageId message,
                  const std::string& fields) const;
  void write_room(Source& out, const Part& part, const Port& port) const;
  /// The `&mut impl Ports` for a step of the part, given where its thread's `io` is.
  static std::string ports_of(const Part& part, const std::string& io = "self.io");

  // In frames.cpp
  /// The inlets to which frames bring it.
  std::vector<const Inlet*> hearers_of(sys::MessageId message) const;
  Parts parts_on(sys::BusId bus) const;
  void write_bus(Source& out, sys::BusId id) const;
  void write_unpacking(Source& out, sys::MessageId message) const;
  void write_transmit(Source& out, sys::MessageId message, const std::string& fields) const;

  // In threads.cpp
  void write_thread(Source& out, const Thread& thread) const;
  static Signature poll_signature(const Thread& thread);
  void declare_drivers(Source& out, const Thread& thread) const;
  void declare_thread(Source& out, const Thread& thread) const;
  void write_thread_start(Source& out, const Thread& thread) const;
  void write_sources(Source& out, const Thread& thread) const;
  void write_periods(Source& out, const Thread& thread) const;
  void write_tasks(Source& out, const Thread& thread) const;
  void write_flags(Source& out, const Part& part) const;
  /// Each source of steps: its variant, what gives its next step, and the statements that take that.
  std::vector<std::tuple<std::string, std::string, Texts>> sources_of(const Thread& thread) const;

  // In showing.cpp. They give nothing for a thread whose monitors do not read it. `io` is where the thread's is.
  std::string showing(std::size_t thread, const std::string& io, const std::string& how, const prog::Gate* at,
                      sys::MessageId message, const std::string& fields) const;
  Texts showing(const Part& part, const std::string& self = "self") const;
  static Texts telling(const Thread& thread, const std::string& method, const std::string& argument = "",
                       const std::string& self = "self");

  // In starters.cpp
  GeneratedFile write_root() const;
  GeneratedFile write_main() const;
  GeneratedFile write_drivers() const;
  /// They do the least that the model allows. In the `test` of an excerpt they note what they are shown, and want
  /// nothing.
  void write_placeholders(Source& out, const Thread& thread, const Excerpt* test = nullptr) const;
  void write_stand_in(Source& out, const Driver& driver) const;
  std::vector<GeneratedFile> write_package() const;

  // In executor_test.cpp
  GeneratedFile write_executor_test(const Excerpt& excerpt) const;
  void write_looking(Source& out, const Thread& thread, const Excerpt& excerpt) const;
  std::string label_of(sys::PartId part, std::uint32_t variable) const;
  std::string expecting(const Recording::Change& change) const;
  void write_script(Source& out, const Excerpt& excerpt) const;
  using Waiting = std::vector<const Excerpt::Input*>;
  std::optional<Waiting> after_frame(Waiting waiting) const;
  const sys::Field* misread_in_frame(const Excerpt::Input& input) const;
  Waiting write_giving(Source& out, const Waiting& waiting) const;
  std::string expecting(Source& out, const Excerpt::Output& output) const;
  std::string text_of(Source& out, const prog::Expr& fields) const;

  Library& library_;
  Project& project_;
  Types& types_;
  const sys::System& system_;
  const codegen::Deployment& deployment_;
  Plan plan_;
  std::string folder_;
  std::string package_;
  codegen::Identifiers names_; ///< Of the items in `app.rs`.

  std::deque<Part> parts_;
  std::deque<Inlet> inlets_;
  std::deque<Thread> threads_;
  std::vector<Stale> stales_;
  std::map<sys::BusId, std::pair<std::string, std::string>> buses_; ///< Each one's static, and what unpacks its frames.
  std::map<sys::MessageId, std::string> unpackings_;
};

/// Adds each of those lines.
void add_all(Source& out, const Texts& lines);

} // namespace archec::embassy
