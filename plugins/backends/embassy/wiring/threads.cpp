// A thread: the trait of its drivers, the struct that holds its parts, and its Embassy task.
#include "wiring/binary.hpp"

namespace archec::embassy {

void Binary::write_thread(Source& out, const Thread& thread) const {
  const Source::From from(out, thread.plan.written.where);
  head(out, thread.parts, "");
  out.line("static {}: Doorbell = Doorbell::new();", thread.doorbell);
  out.blank();
  write_tasks(out, thread);
  declare_drivers(out, thread);
  declare_thread(out, thread);

  head(out, thread.parts, "");
  out.open("impl<D: {}> {}<D>", thread.trait, thread.type);
  write_thread_start(out, thread);
  for (const Inlet& inlet : inlets_)
    if (&threads_[inlet.part.thread] == &thread) write_take(out, inlet);
  out.close_item();

  head(out, thread.parts, "");
  out.open("impl<D: {}> Thread for {}<D>", thread.trait, thread.type);
  write_sources(out, thread);
  write_periods(out, thread);
  out.close_item();
}

void Binary::write_tasks(Source& out, const Thread& thread) const {
  head(out, thread.parts, fmt::format("The thread `{}`.", thread.plan.written.name));
  out.add("#[embassy_executor::task]");
  out.begin({thread.task, {"start: Time", "drivers: " + thread.placeholder}, "!", "async"});
  out.line("{}(start, drivers).await", thread.run);
  out.end();
  head(out, thread.parts, "The same with any drivers, for a task of your own or another executor. Run it only once.");
  out.begin({thread.run, {"start: Time", "drivers: impl " + thread.trait}, "!", "pub async"});
  out.line("{}.run(&mut {}::start(start, drivers), start, {}).await", thread.doorbell, thread.type,
           duration_text(thread.plan.period));
  out.end();
}

Signature Binary::poll_signature(const Thread& thread) {
  return {"poll", {"&mut self", "now: Time", "view: " + thread.view_type()}};
}

void Binary::declare_drivers(Source& out, const Thread& thread) const {
  head(out, thread.parts, fmt::format("What the thread `{}` leaves to you.", thread.plan.written.name));
  out.open("pub trait {}", thread.trait);
  out.doc(
      fmt::format("It is called every {}: read your sensors, and give commands.", format_duration(thread.plan.period)));
  out.line("{};", poll_signature(thread).text());
  for (const Driver& driver : thread.drivers) {
    const Source::From from(out, driver.where);
    out.blank();
    head(out, {driver.part}, driver.about);
    out.line("{};", driver.signature.text());
  }
  out.close_item();

  head(out, thread.parts, "What its drivers may read between two steps.");
  out.add("#[non_exhaustive]");
  if (thread.parts.empty()) {
    out.line("pub struct {};", thread.view);
    return out.blank();
  }
  out.open("pub struct {}<'a>", thread.view);
  for (const sys::PartId id : thread.parts)
    out.line("pub {}: &'a {},", part_of(id).field, part_of(id).component.type());
  if (thread.monitors()) {
    Texts ids;
    for (const std::size_t check : thread.plan.checks) ids.push_back(system_.checks[check].id);
    out.doc(fmt::format("They judge {}, and log each violation.", joined(ids)));
    out.add("pub monitors: &'a Monitors,");
  }
  out.close_item();
}

void Binary::declare_thread(Source& out, const Thread& thread) const {
  head(out, thread.parts, "");
  out.open("struct {}<D>", thread.type);
  for (const sys::PartId id : thread.parts) {
    const Part& part = part_of(id);
    out.line("{}: {},", part.field, part.component.type());
    if (part.inputs != nullptr) out.line("{}: {},", part.inputs_field, part.inputs->type());
  }
  out.line("io: {}<D>,", thread.io);
  out.close_item();

  head(out, thread.parts, "What a part can reach during its own step.");
  out.open("struct {}<D>", thread.io);
  out.add("drivers: D,");
  if (thread.monitors()) out.add("monitors: Monitors,");
  out.close_item();

  head(out, thread.parts, "What can ask for a step.");
  const auto sources = sources_of(thread);
  if (sources.size() > 2) out.add(R"(#[allow(clippy::enum_variant_names, reason = "they are the model's")])");
  out.open("enum {}", thread.sources);
  for (const auto& [variant, next, taking] : sources) out.line("{},", variant);
  out.close_item();
}

void Binary::write_thread_start(Source& out, const Thread& thread) const {
  Texts fields;
  Texts checks;
  for (const std::size_t check : thread.plan.checks) checks.push_back(library_.monitors.value().name_of(check));
  const bool is_lent = std::ranges::any_of(thread.parts, [&](sys::PartId id) { return part_of(id).uses_io; });
  out.begin({"start", {"now: Time", "drivers: D"}, "Self"});
  out.line("let {}io = {} {{ drivers{} }};", is_lent ? "mut " : "", thread.io,
           thread.monitors() ? ", monitors: Monitors::new(now, &[" + joined(checks) + "])" : "");
  for (const sys::PartId id : thread.parts) {
    const Part& part = part_of(id);
    fields.push_back(fmt::format("{}: {}::start(now, {})", part.field, part.component.type(), ports_of(part, "io")));
    if (part.inputs != nullptr)
      fields.push_back(fmt::format("{}: {}::new(now)", part.inputs_field, part.inputs->type()));
  }
  fields.emplace_back("io");
  if (thread.monitors()) {
    out.line("let mut thread = Self {{ {} }};", joined(fields));
    for (const sys::PartId id : thread.parts) add_all(out, showing(part_of(id), "thread"));
    add_all(out, telling(thread, "step", "time::now()", "thread"));
  }
  out.add(thread.monitors() ? "thread" : "Self { " + joined(fields) + " }");
  out.end();
}

std::vector<std::tuple<std::string, std::string, Texts>> Binary::sources_of(const Thread& thread) const {
  std::vector<std::tuple<std::string, std::string, Texts>> all;
  codegen::Identifiers variants(is_keyword);
  for (const Inlet& inlet : inlets_) {
    if (&threads_[inlet.part.thread] != &thread) continue;
    const std::string variant = add_type_name(variants, inlet.way.name, is_keyword);
    all.emplace_back(variant, fmt::format("{}.next({}::{})", inlet.link, thread.sources, variant),
                     Texts{"self." + inlet.take + "(now);"});
  }
  for (const sys::PartId id : thread.parts) {
    const Part& part = part_of(id);
    if (part.component.lowered().timers.empty()) continue;
    const std::string variant = add_type_name(variants, "timers of " + name_of(id), is_keyword);
    Texts taking = showing(part);
    taking.insert(taking.begin(), fmt::format("_ = self.{}.timeout(now, {});", part.field, ports_of(part)));
    all.emplace_back(
        variant, fmt::format("Next::timer(self.{}.next_due(), {}::{})", part.field, thread.sources, variant), taking);
  }
  return all;
}

void Binary::write_sources(Source& out, const Thread& thread) const {
  Texts nexts;
  std::vector<Arm> arms;
  for (const auto& [variant, next, taking] : sources_of(thread)) {
    nexts.push_back(next);
    arms.push_back({thread.sources + "::" + variant, taking});
  }
  out.line("type Source = {};", thread.sources);
  out.blank();
  out.begin({"next", {"&self"}, "Option<Next<" + thread.sources + ">>"});
  out.line("Next::first([{}])", joined(nexts));
  out.end();
  out.begin({"take", {"&mut self", "source: " + thread.sources, "now: Time"}});
  add_all(out, telling(thread, "time", "now"));
  write_match(out, "source", std::move(arms), true);
  add_all(out, telling(thread, "step", "time::now()"));
  out.end();
}

void Binary::write_flags(Source& out, const Part& part) const {
  for (const Stale& stale : stales_)
    if (stale.part == &part) out.line("{}.set(self.{}.{}());", stale.flag, part.inputs_field, stale.watched->is_stale);
}

void Binary::write_periods(Source& out, const Thread& thread) const {
  Texts seen;
  for (const sys::PartId id : thread.parts) seen.push_back(fmt::format("{0}: &self.{0}", part_of(id).field));
  if (thread.monitors()) seen.emplace_back("monitors: &self.io.monitors");
  out.begin({"begin_period", {"&mut self", "now: Time"}});
  add_all(out, telling(thread, "time", "now"));
  out.line("self.io.drivers.poll(now, {}{});", thread.view, seen.empty() ? "" : " { " + joined(seen) + " }");
  out.end();

  out.begin({"attempt", {"&mut self", "now: Time"}});
  for (const Driver& driver : thread.drivers) {
    if (driver.urge == nullptr) continue;
    const Source::From from(out, driver.where);
    const Part& part = part_of(driver.part);
    const std::string attempt = fmt::format("self.{}.{}(now, {})", part.field,
                                            part.component.name_of(driver.urge->transition->attempt), ports_of(part));
    out.open("if self.io.drivers.{}(now){}", driver.signature.name, thread.monitors() ? " && " + attempt : "");
    add_all(out, thread.monitors() ? showing(part) : Texts{attempt + ";"});
    add_all(out, telling(thread, "step", "time::now()"));
    out.close();
  }
  out.end();

  out.begin({"end_period", {"&mut self", "now: Time"}});
  if (plan_.overhears(thread.plan.seat.thread))
    write_if(out, {thread.doorbell + ".take_miss()"}, [&] { add_all(out, telling(thread, "lose")); });
  for (const sys::PartId id : thread.parts) {
    const Part& part = part_of(id);
    if (part.inputs != nullptr) out.line("self.{}.check(now, &Platform);", part.inputs_field);
    write_flags(out, part);
  }
  out.end();
}

} // namespace archec::embassy
