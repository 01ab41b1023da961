// A message's way into a part: it waits in a link until its thread takes it.
#include "wiring/binary.hpp"

namespace archec::embassy {

void Binary::post(Source& out, const Inlet& inlet, sys::MessageId message, const std::string& fields,
                  Nanoseconds latency, const char* arrival) {
  out.line("{}.post({}, {}, Arrival::{});", inlet.link, inlet.port.wrap(message, fields),
           latency == 0 ? "now" : "later(now, " + duration_text(latency) + ")", arrival);
}

void Binary::write_link(Source& out, const Inlet& inlet) const {
  const Source::From from(out, inlet.way.where);
  const std::string& doorbell = threads_[inlet.part.thread].doorbell;
  head(out, {inlet.part.id}, fmt::format("What waits on `{}`.", inlet.way.name));
  out.line("pub(crate) static {}: Link<{}, {}> = {};", inlet.link, inlet.port.type,
           inlet.plan.takes_commands() ? codegen::most_commands : inlet.way.queue,
           inlet.way.lossy ? "Link::lossy(&" + doorbell + ")"
                           : fmt::format("Link::new(&{}, {})", doorbell, site_text(inlet.way.where)));
  out.blank();
}

/// Of the parameter `message`, which is of the port's type, or else the one message.
void Binary::write_fitting(Source& out, const Port& port, std::span<const sys::MessageId> messages) const {
  std::vector<sys::MessageId> unfit;
  std::ranges::copy_if(messages, std::back_inserter(unfit),
                       [&](sys::MessageId id) { return library_.codecs.of(id).can_be_unfit(); });
  if (unfit.empty()) return;
  const std::string io = project_.is_defensive ? "io" : "&Platform";
  Texts arms;
  for (const sys::MessageId message : unfit)
    arms.push_back(port.wrap(message, "fields") + " => " + port.wrap(message, "fields.fitted(" + io + ")"));
  if (unfit.size() < port.messages.size()) arms.emplace_back("other => other");
  const std::string fitted = port.is_enum ? "match message { " + joined(arms) + " }" : "message.fitted(" + io + ")";
  if (!project_.is_defensive) return out.line("let message = {};", fitted);
  out.line("let fitted = Platform::if_fitting(|io| {});", fitted);
  out.add("let Some(message) = fitted else { return false };");
}

void Binary::write_command(Source& out, const Inlet& inlet) const {
  const Source::From from(out, inlet.way.where);
  std::vector<const Inlet*> inner;
  for (const Inlet& other : inlets_)
    if (other.way.from == inlet.way.to && &other != &inlet) inner.push_back(&other);
  head(out, {inlet.part.id},
       fmt::format("For the driver of the open port `{}`; an interrupt may call it. A message that finds {} waiting is "
                   "a run-time error, for which this "
                   "gives false. {}",
                   inlet.way.name, codegen::most_commands,
                   project_.is_defensive
                       ? "It also does for a field that its bits could not hold, which is counted as out of range."
                       : "A field that its bits could not hold is one too, and becomes the nearest that they can."));
  out.begin({inlet.command, {"message: " + inlet.port.type}, "bool", "pub"});
  write_fitting(out, inlet.port, inlet.port.messages);
  out.add("let now = time::now();");
  const std::string posting = inlet.link + ".try_post(message, now, Arrival::Commanded)";
  if (!inner.empty()) write_if(out, {"!" + posting}, [&] { out.add("return false;"); });
  for (const Inlet* other : inner)
    inlet.port.for_each(out, "message", other->way.messages, [&](sys::MessageId message, const std::string& fields) {
      post(out, *other, message, fields, other->way.least_latency);
    });
  out.add(inner.empty() ? posting : "true");
  out.end();
}

void Binary::write_delivery(Source& out, const Inlet& inlet, sys::MessageId message) const {
  const Source::From from(out, inlet.way.where);
  head(out, {inlet.part.id},
       fmt::format("No bus brings `{}` on `{}`, so call this for each. An interrupt may. It gives whether the message "
                   "was taken.",
                   system_.messages[message].name, inlet.way.name));
  out.begin({inlet.deliveries.at(message), {"message: " + types_.name_of(message)}, "bool", "pub"});
  write_fitting(out, {.types = &types_, .messages = {message}}, {&message, 1});
  out.line("{}.try_post({}, time::now(), Arrival::Plain)", inlet.link, inlet.port.wrap(message, "message"));
  out.end();
}

void Binary::write_stale(Source& out, const Stale& stale) const {
  const codegen::WatchedInput& input = stale.watched->input;
  const Source::From from(out, system_.port_at({input.at.part, input.at.port}).where);
  head(out, {stale.part->id}, "");
  out.line("static {}: Shared<bool> = Shared::new(false);", stale.flag);
  out.blank();
  head(out, {stale.part->id},
       fmt::format(
           "Whether `{}` was found silent for more than {}, and nothing has been accepted since. Anything may ask.",
           input.name, format_duration(input.limit)));
  out.begin({stale.function, {}, "bool", "pub"});
  out.line("{}.get()", stale.flag);
  out.end();
}

void Binary::write_showing(Source& out, const Inlet& inlet) const {
  const std::size_t thread = inlet.part.thread;
  const prog::Gate& at = inlet.way.to;
  std::vector<sys::MessageId> shown = inlet.way.messages;
  std::erase_if(shown, [&](sys::MessageId message) { return !plan_.is_shown(thread, message); });
  inlet.port.for_each(out, "posted.message", shown, [&](sys::MessageId message, const std::string& fields) {
    const bool may_be_damaged = project_.is_defensive && library_.codecs.of(message).has_checksum();
    const char* const how = codegen::passes_on(project_.program, at, message) ? "PassesOn" : "Receives";
    write_if(out, {"posted.is_unseen()"},
             [&] { out.add(showing(thread, "self.io", "Publishes", nullptr, message, fields)); });
    write_if(out, {may_be_damaged ? "posted.is_whole()" : "true"},
             [&] { out.add(showing(thread, "self.io", how, &at, message, fields)); });
  });
}

void Binary::write_accepting(Source& out, const Inlet& inlet) const {
  const std::size_t first = out.size();
  inlet.port.for_each(
      out, "posted.message", inlet.way.messages,
      [&](sys::MessageId message, const std::string& fields) {
        const bool may_be_damaged = library_.codecs.of(message).has_checksum();
        out.line("self.{}.{}({}, now, &Platform)", inlet.part.inputs_field,
                 inlet.part.inputs->accept(inlet.way, message),
                 may_be_damaged ? "posted.is_whole().then_some(" + fields + ")" : fields);
      },
      "false");
  out[first].insert(out.indentation(), "let is_accepted = ");
  out[out.size() - 1] += ";";
}

void Binary::write_take(Source& out, const Inlet& inlet) const {
  const Source::From from(out, inlet.way.where);
  const Part& part = inlet.part;
  head(out, {part.id}, fmt::format("Takes the oldest message on `{}`.", inlet.way.name));
  out.begin({inlet.take, {"&mut self", "now: Time"}});
  out.line("let Some(posted) = {}.take() else {{ return }};", inlet.link);
  write_showing(out, inlet);
  if (part.inputs != nullptr) write_accepting(out, inlet);
  write_flags(out, part);
  write_if(out, {part.inputs != nullptr ? "is_accepted" : "true"},
           [&] { out.line("self.{}.{}(now, posted.message, {});", part.field, inlet.port.function, ports_of(part)); });
  add_all(out, showing(part));
  out.end();
}

} // namespace archec::embassy
