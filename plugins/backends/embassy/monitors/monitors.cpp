#include "monitors/monitors.hpp"

#include "code/conditions.hpp"
#include "code/imports.hpp"
#include "monitors/reader_code.hpp"
#include "monitors/tables.hpp"

namespace archec::embassy {
namespace {

constexpr const char* usage =
    "The model's requirements, chains and contracts as monitors.\n\n"
    "`arche::monitor::Monitoring` says how to feed them. A check is only as sound as what it is shown, so leave out of "
    "`wanted` any that reads something that you cannot show.";

struct Limit {
  const char* name;
  std::size_t in_firmware;
  std::size_t on_desk;
};

constexpr std::array limits{Limit{"triggers", 8, 16384}, Limit{"claims", 8, 1024}, Limit{"ways", 4, 32},
                            Limit{"passings", 6, 1024}};

} // namespace

Monitors::Monitors(Project& project, const Functions& functions, const Components& components,
                   const codegen::Lowered& lowered, Site site, std::filesystem::path path)
    : project_(project), functions_(functions), readers_(lowered.readers), checks_(lowered.checks.value()), site_(site),
      path_(std::move(path)), seen_(project, components, readers_, site) {
  codegen::Identifiers variants(is_keyword);
  codegen::Identifiers constants(is_keyword);
  for (const codegen::WatchedCheck& check : checks_) {
    variants_.push_back(add_type_name(variants, check.check.id, is_keyword));
    for (const codegen::Monitor& monitor : check.monitors)
      properties_.push_back({variants_.size() - 1, monitor, constants.add(constant_case(check.check.id), "_PROPERTY")});
  }
}

GeneratedFile Monitors::file() {
  Source out(project_.items, path_, site_ == Site::Firmware ? usage : "The monitors that watch the cases.");
  for (const char* lint : {"nonminimal_bool", "overly_complex_bool_expr"})
    out.add_to_head(fmt::format(R"(#![allow(clippy::{}, reason = "a formula is not rewritten")])", lint));
  declare_limits(out);
  if (site_ == Site::Firmware) declare_checks(out);
  seen_.declare_places(out);
  declare_monitors(out);
  implement_monitoring(out);
  seen_.declare(out);
  declare_properties(out);
  implement_readers(out);
  import_names(out, project_.items, "arche::monitor");
  return out.finish();
}

void Monitors::declare_limits(Source& out) const {
  const std::string prefix = site_ == Site::Firmware ? "ARCHE_MONITOR_" : "ARCHE_TEST_MONITOR_";
  Texts members;
  for (const Limit& limit : limits)
    members.push_back(fmt::format("{}: monitor::Limits::setting(option_env!(\"{}{}\"), {})", limit.name, prefix,
                                  codegen::upper_case(limit.name),
                                  site_ == Site::Firmware ? limit.in_firmware : limit.on_desk));
  out.doc("To change one, set its variable when you build, or under `[env]` in `.cargo/config.toml`.");
  out.line("pub const LIMITS: monitor::Limits = monitor::Limits {{ {} }};", joined(members));
  out.line("const _: () = assert!(LIMITS.are_usable(), \"each {}* must be a number above 0, TRIGGERS above 1\");",
           prefix);
  out.blank();
}

void Monitors::declare_checks(Source& out) const {
  out.add("#[derive(Clone, Copy, Debug, PartialEq, Eq)]");
  out.open("pub enum Check");
  for (std::size_t i = 0; i < checks_.size(); ++i) {
    const Source::From from(out, checks_[i].check.where);
    out.doc(checks_[i].about());
    out.line("{},", variants_[i]);
  }
  out.close_item();
  Texts all;
  for (const std::string& variant : variants_) all.push_back("Self::" + variant);
  out.open("impl Check");
  out.line("pub const ALL: [Self; {}] = [{}];", all.size(), joined(all));
  out.blank();
  out.doc("As the model and the log have it.");
  out.begin({"id", {"self"}, "&'static str", "pub const"});
  out.open("match self");
  for (std::size_t i = 0; i < checks_.size(); ++i) out.line("{} => {},", all[i], string_literal(checks_[i].check.id));
  out.close();
  out.end();
  out.close_item();
  out.open("impl From<Check> for usize");
  out.begin({"from", {"check: Check"}, "Self"});
  out.add("check as Self");
  out.end();
  out.close_item();
}

void Monitors::declare_monitors(Source& out) const {
  const std::string arrays =
      fmt::format("monitor::Fixed<{}, {{ NEEDS.cells }}, {{ NEEDS.words }}, {{ NEEDS.claims }}, {{ NEEDS.kept }}>",
                  properties_.size());
  out.add("const NEEDS: monitor::Needs = monitor::Needs::of_all(PROPERTIES, &LIMITS);");
  out.blank();
  out.doc("The monitors of one run, with all their memory.");
  out.open("pub struct Monitors");
  out.line("watch: monitor::Watch<{}>,", site_ == Site::Firmware ? arrays : "arche_testing::Heap");
  out.add("seen: Seen,");
  for (const Seen::Member& member : seen_.waiting()) out.line("{}: {},", member.name, member.type);
  out.close_item();
  out.open("impl Monitors");
  write_new(out);
  seen_.write_seeing(out);
  out.close_item();
}

void Monitors::write_new(Source& out) const {
  out.doc("The run starts at `now`.");
  if (site_ == Site::Firmware) {
    out.begin({"new", {"now: Time", "wanted: &[Check]"}, "Self", "pub"});
    out.add("let is_wanted = |number| wanted.iter().any(|&check| usize::from(check) == number);");
    out.add("let watch = monitor::Watch::new(monitor::Fixed::default(), PROPERTIES, LIMITS, now, &is_wanted);");
  } else {
    out.begin({"new", {"now: Time"}, "Self", "pub"});
    out.add("let store = arche_testing::Heap::new(PROPERTIES.len(), NEEDS);");
    out.add("let watch = monitor::Watch::new(store, PROPERTIES, LIMITS, now, &|_| true);");
  }
  Texts members{"watch", "seen: Seen::NOTHING"};
  for (const Seen::Member& member : seen_.waiting()) members.push_back(member.name + ": " + member.first_value);
  out.line("Self {{ {} }}", joined(members));
  out.end();
}

void Monitors::implement_monitoring(Source& out) const {
  out.open("impl monitor::Monitoring for Monitors");
  out.add("type Seen = Seen;");
  out.line("type Check = {};", site_ == Site::Firmware ? "Check" : "usize");
  out.blank();
  out.begin({"parts", {"&self"}, "(&monitor::Watch, &Seen)"});
  out.add("(&self.watch, &self.seen)");
  out.end();
  out.begin({"parts_mut", {"&mut self"}, "(&mut monitor::Watch, &Seen)"});
  out.add("(&mut self.watch, &self.seen)");
  out.end();
  seen_.write_turns(out);
  out.close_item();
}

void Monitors::declare_properties(Source& out) const {
  Texts all;
  for (const Named& named : properties_) all.push_back("&" + named.constant);
  out.line("const PROPERTIES: &[&monitor::Property] = &[{}];", joined(all));
  out.blank();
  for (const auto& [check, monitor, constant] : properties_) {
    const Source::From from(out, checks_[check].check.where);
    out.comment(checks_[check].check.title);
    out.line("const {}: monitor::Property = {};", constant, property_text(checks_[check], check, monitor));
    out.blank();
  }
}

void Monitors::implement_readers(Source& out) const {
  ReaderCode code(project_, functions_, readers_, seen_);
  code.write_all(out);
  out.open("impl monitor::Readers for Seen");
  out.begin({"read",
             {"&self", "reader: usize", "now: Time", "kept: monitor::Kept<'_>", "io: &monitor::Hush"},
             "monitor::Reading"});
  code.write_dispatch(out, "self");
  out.end();
  write_needed_values(out);
  out.close_item();
}

void Monitors::write_needed_values(Source& out) const {
  Texts arms;
  for (std::size_t i = 0; i < properties_.size(); ++i) {
    std::vector<Code> known;
    for (const sys::ObservableId id : seen_.sightings().needed_by(properties_[i].monitor.property))
      known.push_back({seen_.place_of("self", id) + ".was_ever_known"});
    if (!known.empty()) arms.push_back(fmt::format("{} => {},", i, all_of(known).text));
  }
  if (arms.empty()) return;
  out.begin({"has_values_for", {"&self", "property: usize"}, "bool"});
  out.open("match property");
  for (const std::string& arm : arms) out.add(arm);
  out.add("_ => true,");
  out.close();
  out.end();
}

} // namespace archec::embassy
