#include "targets.hpp"

#include "tools/build.hpp"
#include "wiring/binary.hpp"

#include "base/words.hpp"

namespace archec::c {
namespace {

/// The target's own folders, and the words that a Makefile has a use for.
bool is_taken(std::string_view name) {
  return std::ranges::count(std::array{"platform", "build", "sources", "clean", "Makefile"}, name) > 0;
}

std::deque<Binary> binaries_of(Firmware& firmware) {
  std::deque<Binary> binaries;
  codegen::Identifiers folders(is_taken);
  for (const sys::Binary& binary : firmware.project.system.binaries) {
    const bool is_plain =
        std::ranges::all_of(binary.name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
    binaries.emplace_back(firmware, binaries.size(),
                          folders.add(is_plain ? binary.name : codegen::snake_case(binary.name)));
  }
  return binaries;
}

/// What is not monitored must not pass for monitored.
void tell_what_is_unmonitored(const Monitors& monitors, const std::deque<Binary>& binaries, Findings& findings) {
  Texts unseen;
  for (std::size_t i = 0; i < monitors.checks().size(); ++i) {
    const codegen::WatchedCheck& check = monitors.checks()[i];
    if (!check.unwatched.empty() && check.check.skipped.empty())
      findings.add(Diagnostic(check.is_beyond_code ? Severity::Warning : Severity::Hint, "not-monitored",
                              check.check.where,
                              fmt::format("{}{} has no monitor: {}", check.monitors.empty() ? "" : "a piece of ",
                                          check.check.id, check.unwatched)));
    if (!check.monitors.empty() && !binaries.empty() &&
        std::ranges::none_of(binaries, [&](const Binary& binary) { return binary.monitors(i); }))
      unseen.push_back(check.check.id);
  }
  if (!unseen.empty())
    findings.add(Diagnostic(Severity::Hint, "not-monitored", {},
                            fmt::format("no binary monitors {}, since no one thread sees all that {}", listed(unseen),
                                        unseen.size() == 1 ? "it reads" : "each reads"))
                     .suggest("judge the logs with `archec replay`, or feed arche_monitors.h yourself"));
}

} // namespace

std::vector<GeneratedFile> C::generate(const Generation& request) const {
  const Lowered lowered(request.program, request.monitors);
  Firmware firmware(request.program, lowered,
                    request.defensive ? Firmware::Purpose::DefensiveProduct : Firmware::Purpose::Product);
  std::deque<Binary> binaries = binaries_of(firmware);
  for (Binary& binary : binaries) firmware.output.add(binary.files());
  firmware.add_shared_files();
  for (Binary& binary : binaries) firmware.output.add(binary.makefile());

  for (Diagnostic& doubt : firmware.deployment.doubts()) request.step.findings.add(std::move(doubt));
  if (firmware.monitors) tell_what_is_unmonitored(*firmware.monitors, binaries, request.step.findings);
  return firmware.output.finish();
}

void C::try_out(const Generation& request, std::span<const GeneratedFile> files) const {
  if (request.build || request.lint) build(request, files);
}

} // namespace archec::c
