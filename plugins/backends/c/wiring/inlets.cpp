// A message's way into a part: it waits in a queue until its thread takes it, with the timers, in the order of time.
#include "wiring/binary.hpp"

#include "code/conditions.hpp"

namespace archec::c {
namespace {

Code test(const std::string& text) { return {text, Scalar::Bool, Code::Form::Composite}; }
std::string address_or_nothing(const std::string& place) { return place.empty() ? "" : address_of(place); }

} // namespace

void Binary::tell_monitors(Source& out, std::size_t thread, const std::string& function, const Texts& arguments) const {
  if (!threads_[thread].checks.empty() && !function.empty())
    out.line("{}({});", function, joined({"&" + state(threads_[thread].member) + ".monitors", joined(arguments)}));
}

void Binary::show(Source& out, std::size_t thread, const std::string& how, const prog::Gate* at, sys::MessageId message,
                  const std::string& fields) const {
  if (!plan_.is_shown(thread, message)) return;
  const Seen& seen = firmware_.monitors.value().seen();
  tell_monitors(out, thread, seen.function_for(message),
                {how, at != nullptr ? seen.name_of(at->part, at->port) : "ARCHE_NOWHERE",
                 fields.empty() && project_.types.has_fields(message) ? "NULL" : address_or_nothing(fields)});
}

void Binary::show(Source& out, const Part& part) const {
  if (firmware_.monitors)
    tell_monitors(out, part.thread, firmware_.monitors->seen().function_for(part.id), {"&" + state(part.member)});
}

void Binary::post(Source& out, const Inlet& inlet, sys::MessageId message, const std::string& fields,
                  const std::string& time, const std::string& arrival) {
  out.line("{}({});", inlet.posts.at(message),
           joined({inlet.port.with_fields.contains(message) ? address_of(fields) : "", time, arrival}));
}

void Binary::write_post(Source& out, const Inlet& inlet, sys::MessageId message) const {
  const Source::From from(out, inlet.way.where);
  const std::string inbox = state(inlet.member);
  const bool has_fields = inlet.port.with_fields.contains(message);
  out.begin({.name = inlet.posts.at(message),
             .parameters = {has_fields ? project_.types.fields_parameter(message) : "", "arche_time_t due",
                            "arche_arrival_t arrival"},
             .is_static = true});
  out.line("const uint32_t key = arche_lock();");
  out.line("const bool has_room = {}.queue.length < {}u;", inbox, inlet.way.queue);
  out.open("if (has_room)");
  out.line("{1}arche_post(&{0}.queue, {0}.stamps, {2}u, due, arrival);", inbox,
           inlet.port.type.empty() ? "(void)" : "const uint32_t newest = ", inlet.way.queue);
  inlet.port.fill(out, inbox + ".at[newest]", message, "*msg");
  if (deployment_.is_by_bus(inlet.way, message) && plan_.is_shown(inlet.part.thread, message)) {
    out.reopen("else");
    out.line("{0}.has_missed = {0}.has_missed || (arrival == ARCHE_ARRIVES_UNSEEN);",
             state(threads_[inlet.part.thread].member));
  }
  out.close();
  out.line("arche_unlock(key);");
  if (!inlet.way.lossy)
    write_if(out, {"!has_room"}, [&] { out.line("arche_fail(ARCHE_ERROR_QUEUE, {});", site_of(inlet.way.where)); });
  out.end();
}

void Binary::write_take(Source& out, const Inlet& inlet) const {
  const Source::From from(out, inlet.way.where);
  const Way& way = inlet.way;
  const std::size_t thread = inlet.part.thread;
  std::vector<sys::MessageId> special = way.messages;
  std::erase_if(special, [&](sys::MessageId message) { return !firmware_.inputs && !plan_.is_shown(thread, message); });
  out.begin({.name = inlet.take,
             .parameters = {inlet.port.parameter(), "arche_arrival_t arrival", "arche_time_t now"},
             .is_static = true});
  if (firmware_.inputs && inlet.port.is_tagged) out.line("bool is_accepted = false;");
  inlet.port.for_each(out, "*" + inlet.port.name(), special, [&](sys::MessageId message, const std::string& fields) {
    const bool may_be_damaged = firmware_.inputs && firmware_.codecs.of(message).has_checksum();
    if (plan_.is_shown(thread, message)) {
      write_if(out, test("arrival == ARCHE_ARRIVES_UNSEEN"),
               [&] { show(out, thread, "ARCHE_PUBLISHES", nullptr, message, fields); });
      write_if(out, may_be_damaged ? test("arrival != ARCHE_ARRIVES_DAMAGED") : Code{"true"}, [&] {
        show(out, thread, codegen::passes_on(project_.program, way.to, message) ? "ARCHE_PASSES_ON" : "ARCHE_RECEIVES",
             &way.to, message, fields);
      });
    }
    if (!firmware_.inputs) return;
    out.include(Inputs::header);
    out.line(
        "{}is_accepted = {}({});", inlet.port.is_tagged ? "" : "const bool ", firmware_.inputs->accept(way, message),
        joined({(may_be_damaged ? "(arrival == ARCHE_ARRIVES_DAMAGED) ? NULL : " : "") + address_or_nothing(fields),
                "now"}));
  });
  write_if(out, {firmware_.inputs ? "is_accepted" : "true"}, [&] {
    out.line("{}({});", inlet.port.function, joined({"&" + state(inlet.part.member), "now", inlet.port.name()}));
  });
  show(out, inlet.part);
  out.end();
}

void Binary::write_step(Source& out, const Thread& thread) const {
  const std::string now = state(thread.member) + ".now";
  std::vector<std::function<void()>> steps;
  out.comment("Takes the first step that is due by `until`, and gives whether there was one.");
  out.begin({"bool", thread.step, {"arche_time_t until"}, true});
  out.line("arche_next_t next = arche_none_by(until);");
  for (const Inlet& inlet : inlets_) {
    if (inlet.part.thread != thread.seat.thread || inlet.member.empty()) continue;
    out.line("arche_offer_message(&next, &{0}.queue, {0}.stamps, {1}u);", state(inlet.member), steps.size());
    steps.emplace_back([&, inbox = state(inlet.member)] {
      out.line("const uint32_t oldest = {}.queue.oldest;", inbox);
      out.line(
          "{}({});", inlet.take,
          joined({inlet.port.type.empty() ? "" : "&" + inbox + ".at[oldest]", inbox + ".stamps[oldest].arrival", now}));
      out.line("arche_queue_drop(&{}.queue, {}u);", inbox, inlet.way.queue);
    });
  }
  for (const Part& part : parts_) {
    if (part.thread != thread.seat.thread || part.module.timers() == 0) continue;
    out.line("arche_offer_timer(&next, {}.timers, {}u, {}u);", state(part.member), part.module.timers(), steps.size());
    steps.emplace_back([&] {
      out.line("(void){}(&{}, next.due);", part.module.entry("timeout"), state(part.member));
      show(out, part);
    });
  }
  if (!steps.empty()) {
    out.open("if (next.stimulus != ARCHE_NO_STEP)");
    out.comment("A message from another thread may be dated before this one's latest step.");
    out.line("{0} = (next.due > {0}) ? next.due : {0};", now);
    tell_monitors(out, thread.seat.thread, "arche_monitors_time", {now});
    out.open("switch (next.source)");
    for (std::size_t i = 0; i < steps.size(); ++i) {
      out.begin_case(fmt::format("{}u", i));
      steps[i]();
      out.end_case();
    }
    out.close_switch();
    end_step(out, thread.seat.thread);
    out.close();
  }
  out.line("return next.stimulus != ARCHE_NO_STEP;");
  out.end();
}

void Binary::write_commands(Source& out, const Inlet& inlet) const {
  inlet.part.module.take_commands(out, state(inlet.part.member), inlet.port, [&](const std::string& command) {
    for (const Inlet& inner : inlets_)
      if (inner.way.from == inlet.way.to && &inner != &inlet)
        inlet.port.for_each(out, command, inner.way.messages, [&](sys::MessageId message, const std::string& fields) {
          post(out, inner, message, fields, fmt::format("arche_later(now, {})", duration_text(inner.way.least_latency)),
               "ARCHE_ARRIVES");
        });
    out.line("{}({});", inlet.take, joined({address_or_nothing(command), "ARCHE_ARRIVES_UNSEEN", "now"}));
    end_step(out, inlet.part.thread);
  });
}

void Binary::write_urges(Source& out, const Thread& thread) const {
  for (const Wish& wish : thread.wishes) {
    const Source::From from(out, wish.urge.transition->where);
    const std::string attempt =
        fmt::format("{}(&{}, now)", wish.part->module.name_of(wish.urge.transition->attempt), state(wish.part->member));
    write_if(out, {wish.wanted.name + "(now)"}, [&] {
      if (thread.checks.empty()) return out.line("(void){};", attempt);
      write_if(out, {attempt}, [&] {
        show(out, *wish.part);
        end_step(out, thread.seat.thread);
      });
    });
  }
}

void Binary::write_run(Source& out, const Thread& thread) const {
  const Source::From from(out, thread.written.where);
  const auto step_until = [&](const std::string& time) {
    out.open("while ({}({}))", thread.step, time);
    out.comment("Each pass is a step.");
    out.close();
  };
  write_step(out, thread);
  out.begin({.name = thread.run, .parameters = {"arche_time_t now"}, .is_static = true});
  step_until("now - 1");
  out.line("{}.now = now;", state(thread.member));
  tell_monitors(out, thread.seat.thread, "arche_monitors_time", {"now"});
  out.line("{}(now);", thread.poll.name);
  for (const Inlet& inlet : inlets_)
    if (inlet.part.thread == thread.seat.thread && inlet.way.from == inlet.way.to) write_commands(out, inlet);
  step_until("now");
  write_urges(out, thread);
  if (!thread.urges.empty()) step_until("now");
  if (plan_.overhears(thread.seat.thread)) {
    out.line("const uint32_t key = arche_lock();");
    out.line("const bool has_missed = {}.has_missed;", state(thread.member));
    out.line("{}.has_missed = false;", state(thread.member));
    out.line("arche_unlock(key);");
    write_if(out, {"has_missed"}, [&] { out.line("arche_watch_lose(&{}.monitors.watch);", state(thread.member)); });
  }
  if (firmware_.inputs)
    for (const Inputs::Watched& input : firmware_.inputs->watched())
      if (deployment_.seat(input.at.part) == thread.seat)
        out.line("arche_check_input({}, now);", firmware_.inputs->constant_of(input));
  out.end();
}

} // namespace archec::c
