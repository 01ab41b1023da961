#include "firmware/inputs.hpp"

#include "firmware/signals.hpp"

namespace archec::c {
namespace {

const Signature init{.name = "arche_inputs_init", .parameters = {"arche_time_t now", "arche_input_log_t tell"}};
const Signature check{.name = "arche_check_input", .parameters = {"arche_input_t input", "arche_time_t now"}};
const Signature stale{"bool", "arche_input_stale", {"arche_input_t input"}};

} // namespace

Inputs::Inputs(Project& project, const Codecs& codecs, std::span<const codegen::Way> ways)
    : project_(project), codecs_(codecs), watched_(watched_inputs(project.system, ways)) {
  for (const codegen::Way& way : ways) {
    if (way.to.sending) continue;
    for (const sys::MessageId message : way.messages) {
      const std::string name =
          fmt::format("arche_accept_{}_{}", codegen::snake_case(way.name), project.types.stem_of(message));
      accepted_.push_back(
          {&way,
           message,
           {"bool", project.names.add(name), {project.types.fields_parameter(message), "arche_time_t now"}},
           counters_});
      counters_ +=
          static_cast<std::size_t>(std::ranges::count_if(project.system.messages[message].fields, codegen::is_counter));
    }
  }
  for (const Watched& input : watched_)
    constants_[input.name] = project.names.add("ARCHE_IN_" + codegen::upper_case(codegen::snake_case(input.name)));
}

const std::string& Inputs::accept(const codegen::Way& way, sys::MessageId message) const {
  const auto is_it = [&](const Accepted& each) { return each.way == &way && each.message == message; };
  return std::ranges::find_if(accepted_, is_it)->function.name;
}

std::vector<GeneratedFile> Inputs::files() const {
  if (accepted_.empty()) return {};
  Source out("arche_inputs.c", "The checks of each input. arche_inputs.h says how to use them.");
  out.include(header);
  out.include("arche_guard.h");
  write_state(out);
  if (!watched_.empty()) write_silences(out);
  for (const Accepted& input : accepted_) write_accept(out, input);
  return {write_header(), out.finish()};
}

GeneratedFile Inputs::write_header() const {
  Source out(
      header,
      "The checks of each input. A generated binary's wiring makes them; in your own receive code, hand a "
      "message to its module only if its arche_accept_ gives true. What they find is counted in arche_errors.\n\n"
      "Call those of one port from one thread, and not from an interrupt.");
  out.include(Types::header);
  out.comment("Is told of each jump and each silence, and of a rejection once until that input is accepted again.");
  out.line("typedef void (*arche_input_log_t)(arche_time_t when, const char *input, const char *event);");
  out.declare(init, "Before any other. Silences count from `now`. `tell` may be NULL.");
  if (!watched_.empty()) {
    Texts constants;
    Texts notes;
    for (const Watched& input : watched_) {
      constants.push_back(constant_of(input));
      notes.push_back(fmt::format("{}, after {}", input.name, format_duration(input.limit)));
    }
    out.heading("The inputs that can be stale");
    out.enumeration("arche_input_t", constants, notes);
    out.declare(check, "Call it often for each. An arche_accept_ also tests its own input.");
    out.declare(stale,
                "Whether it was found silent for too long, and nothing has been accepted since. Anything may ask.");
  }
  out.heading("Whether a message is sound. For a frame whose checksum is wrong, give NULL, so that this is logged.");
  for (const Accepted& input : accepted_) {
    const Source::From from(out, input.way->where);
    out.declare(input.function);
  }
  return out.finish();
}

void Inputs::write_state(Source& out) const {
  out.open("typedef struct");
  out.line("arche_input_log_t tell;");
  out.line("arche_acceptance_t acceptances[{}];", accepted_.size());
  if (counters_ > 0) out.line("arche_counter_t counters[{}];", counters_);
  if (!watched_.empty()) out.line("arche_silence_t silences[{}];", watched_.size());
  out.close(" arche_inputs_t;");
  out.blank();
  out.line("static arche_inputs_t arche_inputs;");
  out.blank();

  out.begin(init);
  out.line("const arche_inputs_t fresh = {{0}};");
  out.line("arche_inputs = fresh;");
  out.line("arche_inputs.tell = tell;");
  for (const Watched& input : watched_) out.line("arche_hear(&arche_inputs.silences[{}], now);", constant_of(input));
  out.end();

  out.begin({.name = "arche_log_input",
             .parameters = {"arche_time_t when", "const char *input", "const char *event"},
             .is_static = true});
  write_if(out, {"(event != NULL) && (arche_inputs.tell != NULL)"},
           [&] { out.line("arche_inputs.tell(when, input, event);"); });
  out.end();
}

void Inputs::write_silences(Source& out) const {
  out.begin({.name = "arche_test_silence", .parameters = check.parameters, .is_static = true});
  out.open("static const {}", project_.tagged("arche_input_limit"));
  out.line("const char *name;");
  out.line("arche_time_t limit;");
  out.reopen(fmt::format("inputs[{}] =", watched_.size()));
  for (const Watched& input : watched_) out.line("{{{}, {}}},", string_literal(input.name), duration_text(input.limit));
  out.close(";");
  write_if(out, {"arche_falls_silent(&arche_inputs.silences[input], now, inputs[input].limit)"},
           [&] { out.line(R"(arche_log_input(now, inputs[input].name, "is stale");)"); });
  out.end();

  out.begin(check);
  out.line("arche_test_silence(input, now);");
  out.end();
  out.begin(stale);
  out.line("return arche_is_stale(&arche_inputs.silences[input]);");
  out.end();
}

void Inputs::write_findings(Source& out, const Accepted& input) const {
  const sys::Message& message = project_.system.messages[input.message];
  const Signals signals(out, project_, input.message, "*msg");
  out.line("arche_finding_t finding = ARCHE_INPUT_DAMAGED;");
  out.open("if (msg != NULL)");
  out.line("finding = {}(msg) ? ARCHE_INPUT_SOUND : ARCHE_INPUT_OUT_OF_RANGE;", codecs_.of(input.message).in_range());
  std::size_t counter = input.first_counter;
  signals.for_each_field(codegen::is_counter, [&](sys::FieldId field) {
    const Range cycle = message.fields[field].counter.value_or(Range());
    out.line("finding = arche_follow_counter(&arche_inputs.counters[{}], {}, {}, {}, finding);", counter++,
             passed(out, signals.raw_of(signals.piece_of(field)), Scalar::U64).text,
             literal(cycle.low, Scalar::U64).text, literal(cycle.high, Scalar::U64).text);
  });
  out.close();
}

void Inputs::write_accept(Source& out, const Accepted& input) const {
  const Source::From from(out, input.way->where);
  const std::optional<std::size_t> silence = silence_for(watched_, *input.way, input.message);
  const bool has_fields = project_.types.has_fields(input.message);
  out.begin(input.function);
  out.line("arche_acceptance_t *const acceptance = &arche_inputs.acceptances[{}];", &input - accepted_.data());
  if (silence) out.line("arche_test_silence({}, now);", constant_of(watched_[*silence]));
  if (has_fields) write_findings(out, input);
  out.line("const bool is_accepted = arche_settle_input(acceptance, {});",
           has_fields ? "finding" : "ARCHE_INPUT_SOUND");
  out.line("arche_log_input(now, {}, acceptance->news);",
           string_literal(fmt::format("{} {}", input.way->name, project_.system.messages[input.message].name)));
  if (silence)
    write_if(out, {"is_accepted"},
             [&] { out.line("arche_hear(&arche_inputs.silences[{}], now);", constant_of(watched_[*silence])); });
  out.line("return is_accepted;");
  out.end();
}

} // namespace archec::c
