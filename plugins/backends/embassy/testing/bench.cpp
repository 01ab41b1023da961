// The tables by which the harness knows the model.
#include "testing/bench.hpp"

#include "code/imports.hpp"
#include "code/words.hpp"
#include "testing/values.hpp"

#include "codegen/case_plan.hpp"

namespace archec::embassy {
namespace {

const std::filesystem::path folder = "model/src/cases";

std::string check_row(const codegen::WatchedCheck& watched) {
  return fmt::format("arche_testing::Check {{ id: {}, place: {}, has_formula: {}, gap: {} }}",
                     string_literal(watched.check.id), spot_text(watched.check.where),
                     codegen::has_formula(watched.check),
                     option_of(watched.is_beyond_code ? string_literal(watched.unwatched) : ""));
}

} // namespace

Bench::Bench(Library& of, const codegen::Lowered& desk)
    : library(of), project(of.project), system(project.system), desk_(desk),
      module_(project.items.add_module("bench", "model::cases")),
      monitors_(project, library.functions, library.components, desk, Site::Desk, folder / "monitors.rs"),
      names_(is_reserved, project.items.all()) {}

Source Bench::start_file(const std::filesystem::path& path, const std::string& about) const {
  return {project.items, folder / path, about};
}

GeneratedFile Bench::finish_file(Source& out) const {
  for (std::size_t line = 0; line < out.size(); ++line)
    for (const Word& word : words_of(out[line])) {
      if (word.text == "Seen" && word.is_free()) out.use("crate::cases::monitors::Seen");
      if ((word.text == "print" || word.text == "fail") && word.before.ends_with(" world.")) out.use("arche::Host");
    }
  // A component may have a function with the name of any of this trait's methods.
  import_names(out, project.items, "arche_testing", {"Instance"});
  return out.finish();
}

std::string Bench::number_of(sys::PartId part) {
  std::string& name = parts_[part];
  if (name.empty()) name = names_.add("PART_" + constant_case(system.parts[part].name));
  return module_ + "::" + name;
}

std::string Bench::gate(const prog::Gate& at) {
  std::string& name = gates_[at];
  if (name.empty())
    name = names_.add((at.sending ? "FROM_" : "TO_") + constant_case(prog::port_name(system, at.part, at.port)));
  number_of(at.part);
  return module_ + "::" + name;
}

std::string Bench::call_into(sys::PartId part, prog::ProcedureId procedure) {
  std::string& name = calls_[{part, procedure}];
  if (name.empty())
    name =
        names_.add(codegen::snake_case(system.parts[part].name + " " + library.components.of(part).name_of(procedure)));
  return module_ + "::" + name;
}

std::string Bench::attempt(sys::PartId part, const prog::Transition& transition) {
  Attempt& known = attempts_[{part, transition.attempt}];
  if (known.transition == nullptr)
    known = {names_.add(constant_case(system.parts[part].name + " " +
                                      library.components.of(part).name_of(transition.attempt))),
             &transition};
  return module_ + "::" + known.constant;
}

std::size_t Bench::value_number(sys::ObservableId id) {
  if (std::ranges::count(values_, id) == 0) values_.push_back(id);
  return static_cast<std::size_t>(std::ranges::find(values_, id) - values_.begin());
}

std::string Bench::part_row(sys::PartId id, std::size_t first_place) {
  const sys::Part& part = system.parts[id];
  return fmt::format("arche_testing::Part {{ name: {}, component: &{}, parent: {}, first_place: {} }}",
                     string_literal(part.name), components_.at(&library.components.of(id)),
                     option_of(part.parent ? inside(number_of(part.parent)) : ""), first_place);
}

std::string Bench::channel_row(const prog::Channel& channel) {
  const sys::Link& link = system.links[channel.link];
  const std::string from = inside(gate(start_of(channel)));
  return fmt::format("arche_testing::Channel {{ name: {}, link: {}, from: {}, to: {}, messages: {}, capacity: {}, "
                     "latency: {}..={}, is_lossy: {} }}",
                     string_literal(channel.name), channel.link.index(), from, inside(gate(end_of(channel))),
                     slice_of(channel.messages, [](sys::MessageId id) { return std::to_string(id.index()); }),
                     channel.is_immediate ? 0 : link.queue, duration_text(link.least_latency),
                     duration_text(link.greatest_latency), link.lossy);
}

void Bench::write_model(Source& out) {
  Texts parts;
  std::size_t places = 0;
  for (const sys::PartId part : system.parts.ids())
    parts.push_back(part_row(part, std::exchange(places, places + system.component_of(part).ports.size())));
  const std::string channels = slice_of(project.program.channels, [&](const auto& each) { return channel_row(each); });
  const std::string incompleteness = system.incompleteness();
  out.use("crate::cases::monitors::Monitors");
  out.line("pub static MODEL: arche_testing::Model = arche_testing::Model {{ parts: {}, channels: {}, checks: {}, "
           "incompleteness: {}, monitors: || Box::new(Monitors::new(0)) }};",
           slice_of(parts), channels, slice_of(checks(), check_row),
           option_of(incompleteness.empty() ? "" : string_literal(incompleteness)));
  out.blank();
}

void Bench::write_constants(Source& out) const {
  for (const auto& [part, name] : parts_) out.line("pub const {}: usize = {};", name, part.index());
  out.blank();
  for (const auto& [at, name] : gates_)
    out.line("pub const {}: arche_testing::Gate = arche_testing::Gate::{}({}, {});", name,
             at.sending ? "sending" : "receiving", parts_.at(at.part), at.port.index());
  out.blank();
}

std::vector<GeneratedFile> Bench::files() {
  Source out = start_file(module_ + ".rs", "Joins the components and the monitors to the harness.");
  for (const auto& [id, component] : library.components.all()) write_component(out, *component);
  write_calls(out);
  for (const sys::MessageId message : codegen::messages_that_pass(project.program)) write_message(out, message);
  for (const auto& [name, type] : in_json_) write_json(out, type);
  write_onlooker(out);
  write_snapshot(out);
  write_model(out);
  write_constants(out);
  return {finish_file(out), monitors_.file()};
}

} // namespace archec::embassy
