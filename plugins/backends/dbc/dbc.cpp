#include "base/encoding.hpp"
#include "base/words.hpp"
#include "extension/backend.hpp"
#include "text.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

namespace archec::dbc_writer {
namespace {

/// Those that have routes. A bus that names no medium is one if a route on it has an id, as it is for replay.
std::vector<sys::BusId> can_buses(const sys::System& system, Findings& findings) {
  std::vector<sys::BusId> buses;
  for (const sys::BusId id : system.buses.ids()) {
    const sys::Bus& bus = system.buses[id];
    const auto routes = static_cast<std::uint64_t>(std::ranges::count(system.routes, id, &sys::Route::bus));
    if (routes == 0) continue;
    const bool has_ids =
        std::ranges::any_of(system.routes, [&](const sys::Route& route) { return route.bus == id && route.id; });
    if (bus.medium == "can" || bus.medium == "can-fd" || (bus.medium.empty() && has_ids))
      buses.push_back(id);
    else
      findings.add({Severity::Hint, "not-a-can-bus", bus.where,
                    fmt::format("`{}` is not a `can` or `can-fd` bus, so no DBC file has its {}", bus.name,
                                counted(routes, "route"))});
  }
  return buses;
}

GeneratedFile file_of(const sys::System& system, sys::BusId bus, const std::string& name, Findings& findings) {
  const Location where = system.buses[bus].where;
  Losses losses(name, findings);
  Windows1252 text = to_windows_1252(text_of(network_of(system, bus, losses)));
  losses.sum_up(where);
  if (!text.first_missing.empty())
    findings.add({Severity::Warning, "left-out-of-dbc", where,
                  fmt::format("{} is in Windows-1252, so it has `{}` for `{}`, and likewise for any other character "
                              "outside that",
                              name, to_windows_1252(text.first_missing).bytes, text.first_missing)});
  // People edit these files in other tools, and a source is not overwritten then.
  return {.path = name, .text = boost::replace_all_copy(text.bytes, "\n", "\r\n"), .kind = GeneratedFile::Kind::Source};
}

class Dbc final : public Backend {
public:
  std::vector<GeneratedFile> generate(const Generation& request) const override {
    const sys::System& system = request.program.system;
    Findings& findings = request.step.findings;
    const std::vector<sys::BusId> buses = can_buses(system, findings);
    if (buses.empty())
      findings.add(Diagnostic(Severity::Warning, "nothing-to-write", {},
                              "no message is routed on a CAN bus, so there is no DBC file")
                       .suggest("add `deployment { bus body: can; route MESSAGE on body { id 0x100 } }`"));
    std::vector<std::string> names;
    names.reserve(buses.size());
    for (const sys::BusId bus : buses) names.push_back(system.buses[bus].name);
    names = file_names(names);
    std::vector<GeneratedFile> files;
    files.reserve(buses.size());
    for (std::size_t i = 0; i < buses.size(); ++i) files.push_back(file_of(system, buses[i], names[i], findings));
    return files;
  }
};

} // namespace
} // namespace archec::dbc_writer

ARCHEC_PLUGIN(archec::dbc_writer::Dbc)
