#include "monitors/monitors.hpp"

#include "code/conditions.hpp"

namespace archec::c {
namespace {

using monitor::Method;

constexpr const char* all = "arche_monitors_t *monitors";
const Signature init{.name = "arche_monitors_init",
                     .parameters = {all, "arche_time_t now", "const bool wanted[]", "arche_monitor_log_t tell"}};
const Signature passing{.name = "arche_monitors_time", .parameters = {all, "arche_time_t now"}};
const Signature step{.name = "arche_monitors_step", .parameters = {all, "arche_time_t ended"}};
const Signature ending{.name = "arche_monitors_end", .parameters = {all, "arche_time_t now"}};
const Signature result{
    "arche_result_t", "arche_monitors_result", {"const arche_monitors_t *monitors", "arche_check_t check"}};

constexpr const char* usage =
    "The model's requirements, chains and contracts as monitors. All their memory is one arche_monitors_t, which must "
    "not be moved. Use each from one thread, and not from an interrupt.\n\n"
    "For each step of the run, its start too: call _time, then an arche_see_ function for each thing that the step "
    "shows, then _step. A check is only as sound as what it is shown, so leave out of `wanted` any that reads "
    "something "
    "that you cannot show.";

std::string number(std::size_t value) { return fmt::format("{}u", value); }

} // namespace

Monitors::Monitors(Project& project, Functions& functions, const Modules& modules, const codegen::Readers& readers,
                   const std::deque<codegen::WatchedCheck>& checks)
    : project_(project), checks_(checks), seen_(project, modules, readers),
      code_(project, functions, readers, seen_, "arche") {
  codegen::Identifiers members(is_reserved_inside);
  for (const char* own : {"watch", "seen", "waiting"}) members.add(own);
  for (const codegen::WatchedCheck& check : checks) {
    const std::string stem = stem_of(check.check.id);
    constants_.push_back(project.names.add("ARCHE_CHECK_" + codegen::upper_case(stem)));
    for (const codegen::Monitor& monitor : check.monitors)
      monitors_.push_back(
          {constants_.size() - 1, monitor, members.add(stem), project.names.add("arche_watch_for_" + stem),
           seen_.sightings().needed_by(monitor.property).empty() ? ""
                                                                 : project.names.add("arche_has_values_for_" + stem)});
  }
}

std::vector<GeneratedFile> Monitors::files() {
  Source out("arche_monitors.c", "The monitors. arche_monitors.h says how to use them.");
  out.include(header);
  code_.write_all(out);
  for (const Named& named : monitors_) {
    const Source::From from(out, checks_[named.check].check.where);
    if (!named.was_shown.empty()) write_was_shown(out, named);
    write_adding(out, named);
  }
  seen_.define_functions(out);
  write_entries(out);
  return {write_header(), out.finish()};
}

GeneratedFile Monitors::write_header() const {
  Source out(header, usage);
  out.include(Types::header);
  out.include("arche_passings.h");
  Texts constants = constants_;
  Texts notes;
  std::ranges::transform(checks_, std::back_inserter(notes), &codegen::WatchedCheck::about);
  constants.emplace_back("ARCHE_CHECKS");
  notes.emplace_back("How many there are.");
  out.enumeration("arche_check_t", constants, notes);
  seen_.declare_types(out);
  out.open("typedef struct");
  out.line("arche_watch_t watch;");
  out.line("arche_seen_t seen;");
  seen_.declare_waiting(out);
  for (const Named& named : monitors_) declare_memory(out, named);
  out.close(" arche_monitors_t;");

  out.declare(init, "The run starts at `now`. `wanted` says for each check whether to monitor it; NULL means all. "
                    "`tell` may be NULL.");
  out.declare(passing, "No step comes before `now`, so the deadlines before it run out. Call it in a silence too.");
  out.declare(step, "Judges what has been shown since the last. `ended` is the time that _time was given, or else when "
                    "the step really ended; if that is past a deadline, the check cannot pass.");
  out.declare(ending, "The run has ended with the instant `now`. Only then can a check pass.");
  out.declare(result);
  seen_.declare_functions(out);
  return out.finish();
}

void Monitors::declare_memory(Source& out, const Named& named) const {
  const codegen::Monitor& monitor = named.monitor;
  out.open("{}", project_.tagged("arche_memory_" + named.member));
  out.line("arche_monitor_t monitor;");
  out.line("arche_cell_t cells[{}];", monitor.circuit.gates.size());
  if (monitor.method == Method::Window && monitor.property.claim.bound)
    out.line("arche_time_t times[ARCHE_MONITOR_TRIGGERS];");
  if (monitor.future) {
    out.include("arche_progression.h");
    out.line("arche_claims_t claims;");
    out.line("int64_t words[ARCHE_DEBT_WORDS({}u) * ({}u + ARCHE_MONITOR_CLAIMS + ARCHE_SPARE_DEBTS)];",
             monitor.future->terms(), monitor.future->nodes().size() + 1);
  }
  if (monitor.future && !monitor.captures.empty()) {
    out.line("arche_reading_t kept[(ARCHE_MONITOR_CLAIMS + 1u) * {}u];", monitor.captures.size());
    out.line("arche_cell_t own_cells[(ARCHE_MONITOR_CLAIMS + 1u) * {}u];", monitor.circuit.gates.size());
  }
  out.close(" " + named.member + ";");
}

void Monitors::write_was_shown(Source& out, const Named& named) const {
  Texts known;
  for (const sys::ObservableId id : seen_.sightings().needed_by(named.monitor.property))
    known.push_back(seen_.place_of("*seen", id) + ".known.ever");
  out.begin({"bool", named.was_shown, {"const arche_seen_t *seen"}, true});
  out.line("return {};", joined(known, " && "));
  out.end();
}

std::string Monitors::write_readers(Source& out, const std::string& name, std::span<const std::size_t> readers) const {
  Texts functions;
  for (const std::size_t reader : readers) functions.push_back(code_.function(reader));
  if (!readers.empty())
    out.line("static const arche_reader_t {}[{}] = {{{}}};", name, readers.size(), joined(functions));
  return readers.empty() ? "NULL" : name;
}

void Monitors::write_future(Source& out, const codegen::Monitor& monitor) const {
  constexpr std::array kinds{"LEAF", "NEGATED_LEAF", "AND", "OR", "NEXT", "REST_OF_STEP", "UNTIL", "RELEASE"};
  const monitor::Progression& future = monitor.future.value();
  out.open("static const arche_node_t nodes[{}] =", future.nodes().size());
  for (const monitor::Progression::Node& node : future.nodes())
    out.line("{{{}, ARCHE_NODE_{}, {}u, {}u, {}u}},", limit_text(node.length),
             kinds.at(static_cast<std::size_t>(node.kind)), node.left, node.right, node.term);
  out.close(";");
  const std::string keepers = write_readers(out, "keepers", monitor.captures);
  out.line("static const arche_future_t future = {{nodes, {}u, {}u, {}, {}u, {}, {}, {}}};", future.nodes().size(),
           future.terms(), keepers, monitor.captures.size(), limit_text(future.shortest_length()),
           limit_text(future.all_lengths()), future.counts_steps());
}

std::string Monitors::property_text(Source& out, const Named& named) const {
  constexpr std::array methods{"&arche_invariant", "&arche_window", "&arche_progression"};
  const codegen::Monitor& monitor = named.monitor;
  const bool is_window = monitor.method == Method::Window;
  const std::string circuit = code_.write_circuit(out, monitor.circuit, "gates");
  const std::string clock_tests = write_readers(out, "clock_tests", monitor.clock_tests);
  if (monitor.future) write_future(out, monitor);
  return designated({{"id", string_literal(checks_[named.check].check.id)},
                     {"check", "(size_t)" + constants_[named.check]},
                     {"method", methods.at(static_cast<std::size_t>(monitor.method))},
                     {"circuit", circuit},
                     {"future", monitor.future ? "&future" : ""},
                     {"clock_tests", monitor.clock_tests.empty() ? "" : clock_tests},
                     {"clock_test_count", number(monitor.clock_tests.size())},
                     {"was_shown", named.was_shown},
                     {"length", is_window ? limit_text(monitor.length())
                                          : (monitor.future ? limit_text(monitor.future->shortest_length()) : "")},
                     {"trigger", number(monitor.trigger.value_or(0))},
                     {"claim", number(monitor.claim)},
                     {"has_trigger", truth_text(monitor.trigger.has_value())},
                     {"trigger_is_event", truth_text(monitor.trigger_is_event)},
                     {"is_only_at_start", truth_text(monitor.is_only_at_start())},
                     {"reads_clock", truth_text(monitor.reads_clock)},
                     {"counts_each", truth_text(monitor.counts_each)},
                     {"needs_every_answer", truth_text(monitor.property.needs_every_answer)},
                     {"awaits", truth_text(is_window && monitor.awaits())},
                     {"is_partial", truth_text(!checks_[named.check].unwatched.empty())}});
}

void Monitors::write_adding(Source& out, const Named& named) const {
  const codegen::Monitor& monitor = named.monitor;
  const std::string own = "monitors->" + named.member;
  out.comment(joined({checks_[named.check].check.id, checks_[named.check].check.title}, ": "));
  out.begin({.name = named.adding, .parameters = {all}, .is_static = true});
  out.line("static const arche_property_t property = {};", property_text(out, named));
  if (monitor.future)
    out.line("arche_claims_init(&{0}.claims, &future, {0}.words, {1});", own,
             monitor.captures.empty() ? "NULL, NULL" : fmt::format("{0}.kept, {0}.own_cells", own));
  out.line("arche_watch_add(&monitors->watch, &{0}.monitor, &property, {0}.cells, {1}, {2});", own,
           monitor.method == Method::Window && monitor.property.claim.bound ? own + ".times" : "NULL",
           monitor.future ? "&" + own + ".claims" : "NULL");
  out.end();
}

void Monitors::write_entries(Source& out) const {
  out.begin(init);
  out.line("static const arche_seen_t nothing = {{0}};");
  out.line("monitors->seen = nothing;");
  seen_.write_forgetting(out);
  out.line("arche_watch_init(&monitors->watch, &monitors->seen, now);");
  out.line("monitors->watch.tell = tell;");
  for (const Named& named : monitors_)
    write_if(out, {fmt::format("(wanted == NULL) || wanted[{}]", constants_[named.check])},
             [&] { out.line("{}(monitors);", named.adding); });
  out.end();
  out.begin(step);
  out.line("monitors->watch.acted_at = ended - monitors->watch.start;");
  seen_.write_step(out);
  out.end();
  for (const auto& [head, code] : {std::pair(&passing, "arche_watch_time(&monitors->watch, now);"),
                                   std::pair(&ending, "arche_watch_end(&monitors->watch, now, false);"),
                                   std::pair(&result, "return arche_watch_result(&monitors->watch, (size_t)check);")}) {
    out.begin(*head);
    out.put(code);
    out.end();
  }
}

} // namespace archec::c
