// What a binary has, and what each piece is called.
#include "wiring/binary.hpp"

namespace archec::embassy {

using codegen::snake_case;

void add_all(Source& out, const Texts& lines) {
  for (const std::string& line : lines) out.add(line);
}

Binary::Binary(Library& library, std::size_t index, std::string folder, std::string package)
    : library_(library), project_(library.project), types_(project_.types), system_(project_.system),
      deployment_(library.deployment), plan_(deployment_, library.lowered, index), folder_(std::move(folder)),
      package_(std::move(package)), names_(is_reserved, project_.items.all()) {
  for (const char* own : {"BINARY", "start", "fields", "frame", "message", "now", "posted", "spawner"}) names_.add(own);
  for (const Plan::Thread& thread : plan_.threads()) add_thread(thread);
  codegen::Identifiers fields(is_keyword);
  for (const char* own : {"io", "monitors"}) fields.add(own);
  for (const Plan::Part& part : plan_.parts()) add_part(part, fields);
  for (Thread& thread : threads_) add_drivers(thread);
  for (const Plan::Inlet& inlet : plan_.inlets()) add_inlet(inlet);
  add_buses();
}

void Binary::add_thread(const Plan::Thread& plan) {
  const std::string stem = snake_case(plan.written.name);
  const auto type = [&](const char* role) { return add_type_name(names_, stem + role); };
  threads_.push_back({.plan = plan,
                      .stem = names_.add(stem + "_drivers"),
                      .doorbell = names_.add(constant_case(stem + " thread")),
                      .type = type(" thread"),
                      .io = type(" io"),
                      .view = type(" view"),
                      .sources = type(" source"),
                      .trait = type(" drivers"),
                      .placeholder = type(" board"),
                      .run = names_.add("run_" + stem),
                      .task = names_.add(stem + "_task")});
}

void Binary::add_part(const Plan::Part& plan, codegen::Identifiers& fields) {
  const std::string name = name_of(plan.id);
  const Inputs* inputs = library_.inputs_of(plan.id);
  const Part& part = parts_.emplace_back(Part{plan.id, library_.components.of(plan.id), inputs, plan.thread,
                                              fields.add(identifier(name)), fields.add(snake_case(name) + "_inputs"),
                                              add_type_name(names_, name + " ports")});
  threads_[plan.thread].parts.push_back(plan.id);
  if (inputs == nullptr) return;
  for (const Inputs::Watched& watched : inputs->watched())
    stales_.push_back({&part, &watched, names_.add(constant_case(watched.input.name + " is stale")),
                       names_.add("is_" + snake_case(watched.input.name), "_stale")});
}

void Binary::add_drivers(Thread& thread) {
  codegen::Identifiers methods(is_keyword);
  methods.add("poll");
  const std::set<prog::Gate> outlets = deployment_.outlets();
  for (Part& part : parts_) {
    if (&threads_[part.thread] != &thread) continue;
    const auto add = [&](const std::string& name, Signature signature, Driver driver) {
      signature.name = methods.add(snake_case(name_of(part.id) + " " + name));
      driver.signature = std::move(signature);
      driver.part = part.id;
      thread.drivers.push_back(std::move(driver));
      part.uses_io = true;
    };
    for (const Port& port : part.component.ports()) {
      const sys::Port& written = system_.port_at({part.id, port.id});
      if (port.sending && outlets.contains({part.id, port.id, true}))
        add("output " + written.name, Component::send_signature(port),
            {.about = fmt::format("Takes what leaves `{}` by no bus.", prog::port_name(system_, part.id, port.id)),
             .where = written.where,
             .output = &port});
      for (const sys::MessageId message :
           port.sending ? codegen::sent_at(part.component.lowered(), port.id) : std::vector<sys::MessageId>())
        part.uses_io = part.uses_io || plan_.is_shown(part.thread, message);
    }
    for (const Component::Hook& hook : part.component.hooks())
      add(hook.signature.name, hook.signature,
          {.about = hook.about,
           .where = hook.procedure ? part.component.lowered().procedures[hook.procedure].where : Location(),
           .hook = &hook});
  }
  for (const Plan::Urge& urge : thread.plan.urges)
    thread.drivers.push_back(
        {.signature = {methods.add(snake_case(name_of(urge.part) + " wants " + urge.transition->name)),
                       {"&mut self", "now: Time"},
                       "bool"},
         .about = urge.about,
         .where = urge.transition->where,
         .part = urge.part,
         .urge = &urge});
}

void Binary::add_inlet(const Plan::Inlet& plan) {
  const codegen::Way& way = plan.way;
  const Part& part = part_of(way.to.part);
  const std::string stem = snake_case(way.name);
  Inlet& inlet = inlets_.emplace_back(Inlet{plan, way, part, *part.component.port(way.to.port, false),
                                            names_.add(constant_case(stem)), names_.add("take_" + stem)});
  if (plan.takes_commands()) inlet.command = names_.add("command_" + stem);
  for (const sys::MessageId message : plan.posted) {
    if (deployment_.is_by_hand(way, message))
      inlet.deliveries[message] = names_.add("deliver_" + snake_case(stem + " " + system_.messages[message].name));
    if (deployment_.is_by_bus(way, message) && !unpackings_.contains(message))
      unpackings_[message] = names_.add("unpack_" + snake_case(system_.messages[message].name));
  }
}

void Binary::add_buses() {
  for (const sys::BusId bus : system_.buses.ids())
    if (!parts_on(bus).empty())
      buses_[bus] = {names_.add(constant_case(system_.buses[bus].name + " bus")),
                     names_.add("hear_" + snake_case(system_.buses[bus].name))};
}

Binary::Parts Binary::all_parts() const {
  Parts all;
  std::ranges::transform(parts_, std::back_inserter(all), &Part::id);
  return all;
}

void Binary::head(Source& out, const Parts& parts, const std::string& about) const {
  Texts paths;
  for (const sys::PartId part : parts) paths.push_back(name_of(part));
  out.doc(joined({joined(paths), about}, "\n\n"));
}

Source Binary::source(const std::string& path, const std::string& about, bool yours) const {
  return {project_.items, std::filesystem::path(folder_) / path, about, yours};
}

std::vector<GeneratedFile> Binary::files(const Excerpt& excerpt) {
  std::vector<GeneratedFile> all = write_package();
  all.insert(all.end(), {write_root(), write_app(), write_main(), write_drivers(), write_executor_test(excerpt)});
  return all;
}

GeneratedFile Binary::write_app() {
  Source out = source(
      "src/app.rs",
      fmt::format("Joins the parts of `{}` to each other and to the buses. Messages wait in a channel for each link, "
                  "and a task for each thread takes its parts' steps in the order of their times.\n\n"
                  "Each item stands under the paths of the parts that it serves.",
                  plan_.written().name));
  const Source::From from(out, plan_.written().where);
  write_description(out);
  write_start(out);
  for (const Inlet& inlet : inlets_) {
    write_link(out, inlet);
    if (!inlet.command.empty()) write_command(out, inlet);
    for (const auto& [message, name] : inlet.deliveries) write_delivery(out, inlet, message);
  }
  for (const Stale& stale : stales_) write_stale(out, stale);
  for (const auto& [bus, names] : buses_) write_bus(out, bus);
  for (const auto& [message, name] : unpackings_) write_unpacking(out, message);
  for (const Thread& thread : threads_) write_thread(out, thread);
  for (const Part& part : parts_) write_ports(out, part);
  if (std::ranges::any_of(threads_, &Thread::monitors))
    for (const char* path : {"arche::monitor::Monitoring", "model::monitors::Check", "model::monitors::Monitors"})
      out.use(path);
  return out.finish();
}

void Binary::write_description(Source& out) const {
  Texts buses;
  for (const auto& [bus, names] : buses_) buses.push_back("&" + names.first);
  Texts threads;
  for (const Thread& thread : threads_) threads.push_back("&" + thread.doorbell);
  head(out, all_parts(), "What a platform must know of this binary.");
  out.line("pub static BINARY: Binary = Binary {{ name: {}, buses: &[{}], threads: &[{}] }};",
           string_literal(plan_.written().name), joined(buses), joined(threads));
  out.blank();
}

void Binary::write_start(Source& out) const {
  Texts parameters{"spawner: Spawner"};
  for (const Thread& thread : threads_) {
    out.use("crate::drivers::" + thread.placeholder);
    parameters.push_back(thread.stem + ": " + thread.placeholder);
  }
  head(out, all_parts(), "Starts a task for each thread. It fails only if it has been called before.");
  out.begin({"start", std::move(parameters), "Result<(), SpawnError>", "pub"});
  if (!threads_.empty()) out.add("let now = time::now();");
  for (const Thread& thread : threads_) out.line("spawner.spawn({}(now, {})?);", thread.task, thread.stem);
  out.add("Ok(())");
  out.end();
}

} // namespace archec::embassy
