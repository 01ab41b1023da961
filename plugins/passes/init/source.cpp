#include "source.hpp"

#include "arche/read/readers.hpp"
#include "extension/guarded.hpp"
#include "extension/passes.hpp"
#include "syntax/print.hpp"

#include <archec/reporter.hpp>

#include <fmt/core.h>

namespace archec::init {
namespace {

bool can_be_written(const std::string& name) {
  return !name.empty() && name.find_first_of("`\n\t") == std::string::npos && printable(name) == name;
}

std::string spelled(const std::string& name) { return syntax::print({.op = model::Op::Name, .text = name}); }

Signal member_of(const Signal& whole, const std::string& name, const sys::Type& type) {
  return {whole.name + "." + name, whole.spelled + "." + (syntax::is_plain(name) ? name : "`" + name + "`"), &type};
}

void refuse_errors(const Findings& findings) {
  for (const Diagnostic& found : findings.diagnostics())
    if (found.severity() == Severity::Error) throw Unusable(found.code(), found.where(), found.message(), found.mend());
}

const Listing& replay_in(const Catalogue& plugins) {
  if (const Listing* pass = find_pass(plugins, "replay")) return *pass;
  throw Unusable("missing-plugin", {}, "a project that starts from a bag needs the plugin `replay`",
                 "use an archec that has it");
}

} // namespace

Source::Source(Setting file, Step& step)
    : file_(std::move(file)), step_(step),
      workspace_({.path = file_.text, .named_at = file_.where}, step.plugins, step.sources) {
  Findings findings;
  const std::vector<const sys::System*> systems = workspace_.systems(findings);
  refuse_errors(findings);
  system_ = systems.at(0);
  std::set<sys::MessageId> seen;
  for (const sys::Route& route : system_->routes) {
    const sys::Message& message = system_->messages[route.message];
    if (!message.foreign || !can_be_written(message.name) || !seen.insert(route.message).second) continue;
    is_bag_ = is_bag_ || !route.topic.empty();
    Carried& carried = messages_.emplace_back(Carried{&message, spelled(message.name)});
    for (const sys::Field& field : message.fields)
      if (field.unusable.empty() && can_be_written(field.name))
        add_signals(member_of({message.name, carried.spelled}, field.name, system_->types[field.type]),
                    carried.signals);
  }
  if (messages_.empty())
    throw Unusable("bad-value", file_.where, fmt::format("{} has no CAN messages or topics to start from", file_.text),
                   "`--from` takes a DBC file with messages, or a ROS 2 bag with topics. "
                   "For any other file, run `archec init` and `import` it");
}

void Source::add_signals(const Signal& whole, std::vector<Signal>& signals) const {
  constexpr std::size_t enough = 64;
  if (whole.type->is_number()) signals.push_back(whole);
  if (whole.type->kind != sys::Type::Kind::Struct) return;
  for (const sys::Member& member : whole.type->members)
    if (signals.size() < enough && can_be_written(member.name))
      add_signals(member_of(whole, member.name, system_->types[member.type]), signals);
}

Findings Source::replay(const std::string& requirements, const std::string& only) {
  model::Model model;
  Diagnostics mistakes;
  model.files.push_back(arche::read_model_file(step_.sources.add("<draft>", requirements), mistakes));
  if (mistakes.errors() > 0) throw std::logic_error("a draft cannot be read: " + mistakes.all().front().message());
  model.units.push_back({&model.files.back()});
  for (const model::Unit& unit : workspace_.model().units)
    model.units.push_back({&model.files.emplace_back(*unit.file), unit.prefix, unit.buses});
  Workspace workspace(workspace_.request(), std::move(model), step_.plugins, step_.sources);

  const Listing& pass = replay_in(step_.plugins);
  Options options = step_.plugins.defaults_of(pass);
  options.add("logs", file_);
  options.add("only", {.text = only});
  Findings findings;
  Step replaying{options, workspace, step_.plugins, step_.sources, findings, step_.output, nullptr, step_.jobs};
  guarded(pass, [&] { step_.plugins.load<Pass>(pass).run(replaying); });
  refuse_errors(findings);
  return findings;
}

} // namespace archec::init
