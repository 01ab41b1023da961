#include "library/inputs.hpp"

#include "codegen/fields.hpp"

namespace archec::embassy {

using codegen::snake_case;

Inputs::Inputs(Project& project, const Codecs& codecs, sys::PartId part, std::span<const codegen::Way> ways)
    : project_(project), codecs_(codecs), part_(part) {
  const sys::System& system = project.system;
  std::vector<codegen::WatchedInput> watched = codegen::watched_inputs(system, ways);
  std::erase_if(watched, [&](const codegen::WatchedInput& input) { return input.at.part != part; });
  codegen::Identifiers names(is_keyword);
  for (const codegen::WatchedInput& input : watched) {
    const std::string stem = snake_case(input.name.substr(system.parts[part].name.size()));
    watched_.push_back({input, names.add("silence_at_" + stem), names.add("is_" + stem, "_stale")});
  }
  for (const codegen::Way& way : ways) {
    if (way.to.sending || way.to.part != part) continue;
    for (const sys::MessageId message : way.messages) {
      add(way, message, names);
      accepted_.back().silence = codegen::silence_for(watched, way, message);
    }
  }
  if (!accepted_.empty()) type_ = project.items.add_type(system.parts[part].name + " inputs", "model::inputs");
}

void Inputs::add(const codegen::Way& way, sys::MessageId id, codegen::Identifiers& names) {
  const sys::Message& message = project_.system.messages[id];
  const std::string stem = names.add(snake_case(way.name + " " + message.name));
  Accepted& input = accepted_.emplace_back(Accepted{&way, id, stem, names.add("accept_" + stem)});
  for (const sys::FieldId field : message.fields.ids())
    if (codegen::is_counter(message.fields[field]))
      input.counters[field] = names.add(stem + "_" + snake_case(message.fields[field].name));
}

const std::string& Inputs::accept(const codegen::Way& way, sys::MessageId message) const {
  const auto is_it = [&](const Accepted& each) { return each.way == &way && each.message == message; };
  return std::ranges::find_if(accepted_, is_it)->method;
}

void Inputs::define(Source& out) const {
  if (type_.empty()) return;
  const Source::From from(out, project_.system.parts[part_].where);
  define_struct(out);
  write_silences(out);
  for (const Accepted& input : accepted_) write_accept(out, input);
  out.close_item();
}

/// It leaves the `impl` open.
void Inputs::define_struct(Source& out) const {
  Texts values;
  const auto add_field = [&](const std::string& name, const std::string& type, const std::string& making) {
    out.line("{}: {},", name, type);
    values.push_back(fmt::format("{}: {}::{}", name, type, making));
  };
  out.doc(fmt::format("The checks of what comes to `{}`.", project_.system.parts[part_].name));
  out.add("#[derive(Clone, Debug)]");
  out.open("pub struct {}", type_);
  for (const Watched& each : watched_)
    add_field(each.field, "Silence",
              fmt::format("new({}, {}, now)", string_literal(each.input.name), duration_text(each.input.limit)));
  for (const Accepted& input : accepted_) {
    add_field(input.field, "Acceptance", "default()");
    for (const auto& [field, name] : input.counters) add_field(name, "Counter", "default()");
  }
  out.close_item();
  out.open("impl {}", type_);
  out.doc("Silences count from `now`.");
  out.begin({"new", {"now: Time"}, "Self", "pub"});
  out.line("Self {{ {} }}", joined(values));
  out.end();
}

void Inputs::write_silences(Source& out) const {
  out.doc("Looks for silences that are too long. Call it often.");
  out.begin({"check", {"&mut self", "now: Time", "tally: &impl Tally"}, "", "pub"});
  for (const Watched& each : watched_) out.line("self.{}.test(now, tally);", each.field);
  out.end();
  for (const Watched& each : watched_) {
    out.doc(fmt::format("Whether `{}` was found silent for more than {}, and nothing has been accepted since.",
                        each.input.name, format_duration(each.input.limit)));
    out.begin({each.is_stale, {"&self"}, "bool", "pub const"});
    out.line("self.{}.is_stale()", each.field);
    out.end();
  }
}

void Inputs::write_finding(Source& out, const Accepted& input) const {
  const sys::Message& message = project_.system.messages[input.message];
  const Signals signals(project_, input.message, "message");
  const std::vector<Signals::Page> pages = signals.pages(codegen::is_counter);
  out.line("let {}finding = Finding::of_ranges(message.is_in_range());", pages.empty() ? "" : "mut ");
  for (const Signals::Page& page : pages)
    write_if(out, page.condition, [&] {
      for (const sys::FieldId field : page.fields)
        out.line("finding = finding.max(self.{}.follow({}, {}));", input.counters.at(field),
                 cast(signals.raw_of(signals.piece_of(field)), Scalar::U64).text,
                 range_text(message.fields[field].counter.value_or(Range()), Scalar::U64));
    });
}

void Inputs::write_accept(Source& out, const Accepted& input) const {
  const Source::From from(out, input.way->where);
  const Codec& codec = codecs_.of(input.message);
  const std::string type = project_.types.name_of(input.message);
  const std::string name = input.way->name + " " + project_.system.messages[input.message].name;
  const auto settling = [&](const char* finding) {
    return fmt::format("self.{}.settle({}, {}, now, tally)", input.field, finding, string_literal(name));
  };
  const std::string silence = input.silence ? "self." + watched_[*input.silence].field : "";
  out.doc(
      fmt::format("`{}`{}", name, codec.has_checksum() ? ". Give `None` for a frame whose checksum is wrong." : ""));
  out.begin({input.method,
             {"&mut self", "message: " + (codec.has_checksum() ? "Option<" + type + ">" : type), "now: Time",
              "tally: &impl Tally"},
             "bool",
             "pub"});
  if (input.silence) out.line("{}.test(now, tally);", silence);
  if (codec.has_checksum()) {
    out.open("let Some(message) = message else");
    out.line("return {};", settling("Finding::Damaged"));
    out.close(";");
  }
  if (codec.tests_ranges()) write_finding(out, input);
  const std::string verdict = settling(codec.tests_ranges() ? "finding" : "Finding::Sound");
  if (input.silence) {
    out.line("let is_accepted = {};", verdict);
    write_if(out, {"is_accepted"}, [&] { out.line("{}.hear(now);", silence); });
  }
  out.add(input.silence ? "is_accepted" : verdict);
  out.end();
}

GeneratedFile inputs_file(const Project& project, const std::deque<Inputs>& all) {
  Source out(
      project.items, "model/src/inputs.rs",
      "The checks of each part's inputs. A generated binary makes them. In your own receive code, hand a message "
      "to its component only if its `accept_` method gives true.");
  for (const Inputs& inputs : all) inputs.define(out);
  return out.finish();
}

} // namespace archec::embassy
