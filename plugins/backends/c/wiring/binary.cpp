// What a binary has, and what its wiring offers to its platform and its user.
#include "wiring/binary.hpp"

#include "code/conditions.hpp"

namespace archec::c {

Binary::Binary(Firmware& firmware, std::size_t index, std::string name)
    : firmware_(firmware), project_(firmware.project), system_(project_.system), deployment_(firmware.deployment),
      plan_(deployment_, firmware.lowered, index), written_(plan_.written()), folder_(std::move(name)),
      stem_(stem_of(written_.name)), state_(add_name("all")), description_(add_name("binary")),
      init_(add_name("start")), receive_(add_name("receive")) {
  codegen::Identifiers members(is_reserved_inside);
  for (const auto& [id, thread] : plan_.parts()) {
    Module& module = firmware.modules.of(id);
    const std::string stem = stem_of(system_.parts[id].name);
    parts_.push_back({id, module, thread, members.add(stem), {module.type() + " *", add_name(stem)}});
  }
  for (const Plan::Thread& thread : plan_.threads()) add_thread(thread, members);
  for (const Plan::Inlet& inlet : plan_.inlets()) add_inlet(inlet, members);
}

void Binary::add_thread(const Plan::Thread& planned, codegen::Identifiers& members) {
  const std::string stem = codegen::snake_case(planned.written.name);
  Thread thread{planned,
                members.add(stem + "_thread"),
                add_name("step_" + stem),
                add_name("run_" + stem),
                {.name = add_name("poll_" + stem), .parameters = {"arche_time_t now"}}};
  for (const Plan::Urge& urge : planned.urges) {
    const std::string words = "wants " + system_.parts[urge.part].name + " " + urge.transition->name;
    thread.wishes.push_back(
        {urge, part_of(urge.part), {"bool", add_name(codegen::snake_case(words)), {"arche_time_t now"}}});
  }
  if (!thread.checks.empty()) thread.monitors = {"arche_monitors_t *", add_name(stem + "_monitors")};
  threads_.push_back(std::move(thread));
}

void Binary::add_inlet(const Plan::Inlet& planned, codegen::Identifiers& members) {
  const Way& way = planned.way;
  const Part& part = *part_of(way.to.part);
  const std::string stem = codegen::snake_case(way.name);
  Inlet inlet{way, part, *part.module.port(way.to.port, false)};
  for (const sys::MessageId message : planned.posted)
    inlet.posts[message] = add_name(fmt::format("post_{}_{}", stem, project_.types.stem_of(message)));
  inlet.take = add_name("take_" + stem);
  if (!inlet.posts.empty()) inlet.member = members.add(stem);
  inlets_.push_back(std::move(inlet));
}

const Binary::Part* Binary::part_of(sys::PartId id) const {
  const auto found = std::ranges::find(parts_, id, &Part::id);
  return found != parts_.end() ? &*found : nullptr;
}

std::vector<Module*> Binary::modules() const {
  std::vector<Module*> all;
  for (const Part& part : parts_)
    if (std::ranges::count(all, &part.module) == 0) all.push_back(&part.module);
  return all;
}

std::vector<GeneratedFile> Binary::files() {
  Source header(folder_ / "wiring.h", fmt::format("The binary {}, for its platform and its drivers.", written_.name));
  Source out(folder_ / "wiring.c",
             fmt::format("Joins the parts of {} to each other and to the buses. Messages wait in a queue for each "
                         "link, and each thread takes its parts' steps in the order of their times.",
                         written_.name));
  const Source::From from(out, written_.where);
  const Source::From header_from(header, written_.where);
  header.include("arche_platform.h");
  out.include(header.path());
  out.include("arche_inbox.h");
  write_state(out);
  for (const Inlet& inlet : inlets_)
    for (const auto& [message, name] : inlet.posts) write_post(out, inlet, message);
  for (Module* module : modules()) write_sends(out, *module);
  write_receive(out);
  for (const Inlet& inlet : inlets_) write_take(out, inlet);
  for (const Thread& thread : threads_) write_run(out, thread);
  write_init(out);
  write_description(out);
  write_for_users(out, header);
  return {header.finish(), out.finish(), write_main(), write_drivers()};
}

void Binary::write_state(Source& out) const {
  if (threads_.empty()) return;
  out.open("static {}", project_.tagged(state_));
  for (const Part& part : parts_) out.line("{} {};", part.module.type(), part.member);
  for (const Inlet& inlet : inlets_) {
    if (inlet.member.empty()) continue;
    out.open("{}", project_.tagged(stem_ + "_" + inlet.member));
    out.line("arche_queue_t queue;");
    out.line("arche_stamp_t stamps[{}];", inlet.way.queue);
    if (!inlet.port.type.empty()) out.line("{} at[{}];", inlet.port.type, inlet.way.queue);
    out.close(" " + inlet.member + ";");
  }
  for (const Thread& thread : threads_) {
    out.open("{}", project_.tagged(stem_ + "_" + thread.member));
    out.line("arche_time_t now; /* Of its latest step. */");
    if (!thread.checks.empty()) out.line("arche_monitors_t monitors;");
    if (plan_.overhears(thread.seat.thread))
      out.line("bool has_missed; /* A frame that the monitors read has found its queue full. */");
    out.close(" " + thread.member + ";");
  }
  out.close(" " + state_ + ";");
  out.blank();
}

void Binary::write_init(Source& out) {
  out.begin({.name = init_, .parameters = {"arche_time_t now"}, .is_static = true});
  if (firmware_.inputs && !inlets_.empty()) out.line("arche_inputs_init(now, arche_platform_log);");
  for (const Thread& thread : threads_) {
    out.line("{}.now = now;", state(thread.member));
    if (thread.checks.empty()) continue;
    Texts wanted;
    for (std::size_t i = 0; i < system_.checks.size(); ++i)
      wanted.push_back(truth_text(std::ranges::count(thread.checks, i) > 0));
    out.line("static const bool {}_wants[{}] = {{{}}};", thread.member, wanted.size(), joined(wanted));
    tell_monitors(out, thread.seat.thread, "arche_monitors_init",
                  {"now", thread.member + "_wants", "arche_platform_log"});
  }
  for (const Part& part : parts_) {
    out.line("{}(&{}, now);", part.module.entry("init"), state(part.member));
    show(out, part);
  }
  for (const Thread& thread : threads_) end_step(out, thread.seat.thread);
  out.end();
}

void Binary::write_description(Source& out) {
  out.begin({"const arche_binary_t *", description_});
  if (!buses_.empty()) {
    out.open("static const arche_bus_t buses[{}] =", buses_.size());
    for (const sys::BusId id : buses_) {
      const sys::Bus& bus = system_.buses[id];
      out.line("{{{}, {}}},", string_literal(bus.name),
               bus.channels.empty() ? "NULL" : string_literal(bus.channels[0]));
    }
    out.close(";");
  }
  if (!threads_.empty()) {
    out.open("static const arche_thread_t threads[{}] =", threads_.size());
    for (const Thread& thread : threads_)
      out.line("{{{}, {}, {}}},", string_literal(thread.written.name), duration_text(thread.period), thread.run);
    out.close(";");
  }
  out.line("static const arche_binary_t binary = {{{}, {}, {}u, {}, {}u, {}, {}}};", string_literal(written_.name),
           buses_.empty() ? "NULL" : "buses", buses_.size(), threads_.empty() ? "NULL" : "threads", threads_.size(),
           init_, receive_);
  out.line("return &binary;");
  out.end();
}

void Binary::write_for_users(Source& source, Source& header) {
  const auto offer = [&](const Signature& function, const std::string& about, const std::function<void()>& body) {
    header.declare(function, about);
    source.begin(function);
    body();
    source.end();
  };
  header.declare({"const arche_binary_t *", description_}, "What arche_platform_run takes.");
  for (const Part& part : parts_) {
    header.include(part.module.header());
    offer(part.accessor,
          fmt::format("The part {}. Only the thread `{}` may read it; anything may give it a command, if it takes any.",
                      system_.parts[part.id].name, threads_[part.thread].written.name),
          [&] { source.line("return &{};", state(part.member)); });
  }
  for (const Inlet& inlet : inlets_)
    for (const auto& [message, name] : inlet.posts)
      if (deployment_.is_by_hand(inlet.way, message))
        offer({.name = add_name("deliver" + name.substr((stem_ + "_post").size())),
               .parameters = {project_.types.fields_parameter(message), "arche_time_t now"}},
              fmt::format("No bus brings {} on {}, so call this for each. An interrupt may.",
                          system_.messages[message].name, inlet.way.name),
              [&] {
                post(source, inlet, message, project_.types.has_fields(message) ? "*msg" : "", "now", "ARCHE_ARRIVES");
              });
  for (const Thread& thread : threads_) {
    if (thread.checks.empty()) continue;
    Texts ids;
    for (const std::size_t check : thread.checks) ids.push_back(system_.checks[check].id);
    header.include(Monitors::header);
    offer(thread.monitors,
          fmt::format("The thread `{}` monitors {}, and logs each violation. Only it may use these.",
                      thread.written.name, joined(ids)),
          [&] { source.line("return &{}.monitors;", state(thread.member)); });
  }
  if (firmware_.inputs) write_stale_inputs(source, header);
  if (!threads_.empty()) header.heading("You supply these, in drivers.c.");
  for (const Thread& thread : threads_) {
    header.declare(thread.poll, about_polling(thread));
    for (const Wish& wish : thread.wishes) header.declare(wish.wanted, wish.urge.about);
  }
}

void Binary::write_stale_inputs(Source& source, Source& header) {
  Texts constants;
  Texts notes;
  Texts shared;
  for (const Inputs::Watched& input : firmware_.inputs.value().watched()) {
    if (part_of(input.at.part) == nullptr) continue;
    constants.push_back(project_.names.add(fmt::format("{}_IN_{}", codegen::upper_case(stem_), constants.size())));
    notes.push_back(fmt::format("{}, after {}", input.name, format_duration(input.limit)));
    shared.push_back(firmware_.inputs.value().constant_of(input));
  }
  if (constants.empty()) return;
  const std::string type = project_.names.add(stem_ + "_input", "_t");
  const Signature stale{"bool", add_name("input_stale"), {type + " input"}};
  header.heading("The inputs that can be stale. arche_inputs.h has each by its name too.");
  header.enumeration(type, constants, notes);
  header.declare(stale,
                 "Whether it was found silent for too long, and nothing has been accepted since. Anything may ask.");
  source.begin(stale);
  source.line("static const arche_input_t inputs[{}] = {{{}}};", shared.size(), joined(shared));
  source.line("return arche_input_stale(inputs[input]);");
  source.end();
}

} // namespace archec::c
