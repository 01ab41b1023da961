// The tables by which the harness knows the model.
#include "testing/bench.hpp"

#include "firmware/signals.hpp"
#include "testing/values.hpp"

#include "codegen/case_plan.hpp"
#include "system/naming.hpp"

namespace archec::c {
namespace {

std::string check_row(const codegen::WatchedCheck& watched) {
  return fmt::format("{{{}, {}, {}, {}}}", string_literal(watched.check.id), spot_of(watched.check.where),
                     codegen::has_formula(watched.check),
                     watched.is_beyond_code ? string_literal(watched.unwatched) : "NULL");
}

} // namespace

std::size_t Bench::value_number(sys::ObservableId id) {
  if (std::ranges::count(values_, id) == 0) values_.push_back(id);
  return static_cast<std::size_t>(std::ranges::find(values_, id) - values_.begin());
}

std::string Bench::part_row(sys::PartId id, std::size_t first_port) {
  const sys::Part& part = system.parts[id];
  const Module& module = firmware.modules.of(id);
  std::string show = "NULL";
  if (const std::string see = seen.function_for(id); !see.empty()) {
    out.begin({.name = show = add_name("show " + part.name), .is_static = true});
    out.line("{}(&arche_test_monitors, &{});", see, self_of(id));
    out.end();
  }
  return fmt::format("{{{0}, &{1}, &{2}, &{2}.clock, {3}, {4}, {5}u, {6}}}", string_literal(part.name),
                     modules_.at(&module), self_of(id), module.timers() > 0 ? self_of(id) + ".timers" : "NULL",
                     index_text(part.parent), first_port, show);
}

std::string Bench::message_row(sys::MessageId id) {
  const sys::Message& message = system.messages[id];
  const bool has_fields = project.types.has_fields(id);
  std::string write = "NULL";
  std::string show = "NULL";
  if (!message.fields.empty()) {
    const Signals signals(out, project, id,
                          has_fields ? "*((const " + project.types.name_of(id) + " *)fields)" : "nothing");
    out.begin(
        {.name = write = add_name("write " + message.name), .parameters = {"const void *fields"}, .is_static = true});
    for (const sys::FieldId field : message.fields.ids())
      if (message.fields[field].unusable.empty())
        write_if(out, signals.is_on_page(field), [&] {
          out.line("arche_json_key({});", string_literal(message.fields[field].name));
          write_json(out, project.types, signals.place_of(field),
                     project.program.types.piece_of(project.program.types.of(id), field.index()));
        });
    out.end();
  }
  if (const std::string see = seen.function_for(id); !see.empty()) {
    out.begin({.name = show = add_name("show " + message.name),
               .parameters = {"arche_passing_t how", "size_t port", "const void *fields"},
               .is_static = true});
    out.line("{}(&arche_test_monitors, how, (arche_place_t)(port + 1u){});", see, has_fields ? ", fields" : "");
    out.end();
  }
  return fmt::format("[{}] = {{{}, {}, {}, {}}}", id.index(), string_literal(message.name),
                     has_fields ? "sizeof(" + project.types.name_of(id) + ")" : "0u", write, show);
}

std::string Bench::channel_row(const prog::Channel& channel) {
  const sys::Link& link = system.links[channel.link];
  const std::string messages = add_name("messages on " + channel.name);
  std::vector<std::size_t> indices;
  indices.reserve(channel.messages.size());
  for (const sys::MessageId message : channel.messages) indices.push_back(message.index());
  write_indices(out, messages, indices);
  return fmt::format("{{{}, {}, {}, {}, {}, {}u, {}, {}, {}}}", string_literal(channel.name),
                     gate_text(start_of(channel)), gate_text(end_of(channel)), messages, index_text(channel.link),
                     channel.is_immediate ? 0 : link.queue, duration_text(link.least_latency),
                     duration_text(link.greatest_latency), link.lossy);
}

std::string Bench::value_row(sys::ObservableId id) {
  const sys::Observable& what = system.observables[id];
  const codegen::Readers& readers = firmware.lowered.readers;
  const auto offset_of = [](const std::string& place) {
    return place.empty() ? "ARCHE_NONE" : "offsetof(arche_seen_t, " + place.substr(1) + ")";
  };
  std::string print = "NULL";
  if (!what.is_event() && !what.state) {
    out.begin({.name = print = add_name("print " + sys::name_of(system, id)),
               .parameters = {"const arche_seen_t *seen"},
               .is_static = true});
    if (readers.may_be_unknown(id))
      write_if(out, {"!" + seen.place_of("*seen", id) + ".known.now"}, [&] {
        out.line(R"(arche_on_print("unknown");)");
        out.line("return;");
      });
    write_print(out, project, firmware.functions, seen.value("*seen", id).text, readers.type_of(id));
    out.end();
  }
  return fmt::format("{{{}, {}, sizeof {}, {}, {}, {}, {}}}", string_literal(sys::name_of(system, id)),
                     offset_of(seen.place_of("", id)), seen.place_of("arche_test_monitors.seen", id),
                     offset_of(seen.is_news("", id)), index_text(what.state ? what.part : sys::PartId()), print,
                     what.is_event());
}

void Bench::write_model(const std::string& runs) {
  const auto only_name = [](const std::string& table) { return table.substr(0, table.find(',')); };
  out.heading("The model");
  Texts parts;
  std::size_t ports = 0;
  for (const sys::PartId part : system.parts.ids())
    parts.push_back(part_row(part, std::exchange(ports, ports + system.component_of(part).ports.size())));
  Texts messages;
  for (const sys::MessageId message : codegen::messages_that_pass(project.program))
    messages.push_back(message_row(message));
  Texts channels;
  for (const prog::Channel& channel : project.program.channels) channels.push_back(channel_row(channel));
  Texts checks;
  std::ranges::transform(firmware.monitors.value().checks(), std::back_inserter(checks), check_row);
  checks.emplace_back("{NULL, NULL, false, NULL}");
  Texts values;
  for (const sys::ObservableId id : values_) values.push_back(value_row(id));
  const std::string incompleteness = system.incompleteness();
  const Texts members{
      "&arche_test_monitors.watch, sizeof(arche_seen_t), arche_test_start_monitors, arche_test_step_monitors",
      only_name(write_table(out, "arche_test_message_t", add_name("messages"), messages)),
      write_table(out, "arche_test_part_t", add_name("parts"), parts),
      write_table(out, "arche_test_channel_t", add_name("channels"), channels),
      only_name(write_table(out, "arche_test_check_t", add_name("checks"), checks)),
      only_name(write_table(out, "arche_test_value_t", add_name("values"), values)),
      incompleteness.empty() ? "NULL" : string_literal(incompleteness),
      runs};
  out.line("const arche_test_model_t arche_test_model = {{{}}};", joined(members));
}

} // namespace archec::c
