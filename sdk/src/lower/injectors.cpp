#include "lower/injectors.hpp"

#include "base/words.hpp"
#include "extension/absent.hpp"
#include "extension/guarded.hpp"
#include "lower/refusal.hpp"
#include "system/naming.hpp"

#include <fmt/core.h>

namespace archec::lower {
namespace {

constexpr const char* bad_fault = "bad-fault";

const Listing* listing_of(std::string_view verb, const std::vector<const Listing*>& listings) {
  const auto found = std::ranges::find(listings, verb, &Listing::name);
  return found != listings.end() ? *found : nullptr;
}

bool is_left_out(const Catalogue& plugins, std::string_view verb) {
  return listing_of(verb, plugins.installed(FaultInjector::kind)) != nullptr &&
         listing_of(verb, plugins.list(FaultInjector::kind)) == nullptr;
}

[[noreturn]] void refuse_verb(const Catalogue& plugins, const sys::System& system, const sys::Fault& fault) {
  if (is_left_out(plugins, fault.verb))
    throw Refusal(fault.where, fmt::format("`plugins.only` leaves out the plugin of `{}`", fault.verb),
                  fmt::format("add `{}` to `plugins.only`", fault.verb), bad_fault);
  std::vector<std::string> names = fault.part ? std::vector<std::string>() : names_in(system.failure_modes);
  for (const Listing* listing : plugins.installed(FaultInjector::kind)) names.push_back(listing->name);
  names.emplace_back(clear_verb);
  throw Refusal(fault.where, fmt::format("there is no fault{} `{}`", fault.part ? "" : " or failure mode", fault.verb),
                mend_for_absent(fault.verb, names), bad_fault);
}

/// With every item of a list, since it tells faults apart.
std::string whole_text(const sys::System& system, sys::TypeId type, const Value& value) {
  if (value.kind() != Value::Kind::List) return sys::value_text(system, type, value);
  std::string text;
  for (const Value& item : value.as_list())
    text += (text.empty() ? "" : ", ") + whole_text(system, sys::types::nothing, item);
  return "[" + text + "]";
}

} // namespace

std::string text_of(const sys::System& system, const sys::Fault& fault) {
  if (fault.mode) return system.failure_modes[fault.mode].name;
  std::string text = fault.verb;
  if (fault.part)
    text += " " + (fault.port ? prog::port_name(system, fault.part, fault.port) : system.parts[fault.part].name);
  for (const sys::FaultArgument& argument : fault.arguments) {
    text += &argument == fault.arguments.data() ? " " : ", ";
    text += (argument.message ? system.messages[argument.message].name + "." : "") + argument.name;
    if (argument.value.value.known())
      text += (argument.name.empty() ? "" : "=") + whole_text(system, argument.value.type, argument.value.value);
  }
  return text;
}

void inject(Catalogue& plugins, Injection& injection) {
  const sys::Fault& fault = injection.fault;
  if (fault.verb == clear_verb && !fault.arguments.empty())
    throw Refusal(fault.arguments[0].where, "`clear` takes nothing after its target", "write `clear [part or port]`",
                  bad_fault);
  if (fault.verb == clear_verb) return injection.end({});

  const Listing* listing = listing_of(fault.verb, plugins.list(FaultInjector::kind));
  if (listing == nullptr) refuse_verb(plugins, injection.system, fault);
  const auto& injector = plugins.load<FaultInjector>(*listing);
  std::optional<Injection::Refused> refused;
  guarded(*listing, [&] {
    try {
      injector.inject(injection);
    } catch (const Injection::Refused& reason) {
      refused = reason;
    }
  });
  if (refused) throw Refusal(refused->where, refused->reason, fmt::format("write `{}`", injector.form()), bad_fault);
}

std::optional<Diagnostic> review(Catalogue& plugins, const sys::System& system, prog::Types& types,
                                 const sys::Fault& fault) {
  if (is_left_out(plugins, fault.verb))
    return Diagnostic(Severity::Hint, bad_fault, fault.where,
                      fmt::format("this was not checked, since `plugins.only` leaves out `{}`", fault.verb));
  try {
    Injection injection(system, types, fault, {});
    inject(plugins, injection);
    return std::nullopt;
  } catch (const Refusal& refusal) {
    return refusal.diagnostic();
  }
}

} // namespace archec::lower
