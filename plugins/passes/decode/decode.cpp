#include "printer.hpp"

#include "extension/pass.hpp"

#include <cerrno>
#include <fmt/core.h>
#include <fstream>

namespace archec::decode {
namespace {

/// Where the lines go: the `output` file, or standard output, or nowhere if a report has that.
class Destination {
public:
  explicit Destination(const Step& step) : stream_(step.terminal) {
    if (step.options.all("output").empty()) return;
    path_ = step.options.all("output").back();
    std::error_code ignored; // Opening the file gives the reason.
    for (const Setting& log : step.options.all("logs"))
      if (std::filesystem::equivalent(log.text, path_.text, ignored))
        throw Unusable("bad-option", path_.where, fmt::format("the output {} is also one of the logs", path_.text),
                       "write to another file");
    std::filesystem::create_directories(std::filesystem::path(path_.text).parent_path(), ignored);
    file_.open(path_.text, std::ios::binary);
    stream_ = &file_;
    check();
  }

  void write(JsonWriter& json) {
    if (stream_ != nullptr) {
      stream_->write(json.written().data(), std::ssize(json.written())).flush();
      check();
    }
    json.clear();
  }

private:
  void check() const {
    if (!*stream_)
      throw Unusable("unwritable-file", path_.where,
                     fmt::format("cannot write {}: {}", path_.text, std::generic_category().message(errno)));
  }

  Setting path_{.text = "to standard output"};
  std::ofstream file_;
  std::ostream* stream_;
};

class DecodePass final : public Pass {
public:
  void run(Step& step) const override {
    const sys::System* system = step.workspace.has_model() ? step.workspace.system(step.findings) : nullptr;
    if (step.workspace.has_model() && system == nullptr) return;

    Diagnostics diagnostics;
    log::Stream stream(step.options.all("logs"), log::Stream::Times::Optional, step.plugins, step.sources, diagnostics);
    Destination destination(step);
    JsonWriter json;
    Printer printer(system, stream, diagnostics, json);
    std::uint64_t events = 0;
    while (const log::Event* event = stream.next()) {
      ++events;
      printer.print(*event);
      if (json.written().size() >= std::size_t{64} * 1024) destination.write(json);
    }
    destination.write(json);

    step.findings.add_to_stat("events", events);
    for (const Diagnostic& diagnostic : diagnostics.all()) step.findings.add(diagnostic);
  }
};

} // namespace
} // namespace archec::decode

ARCHEC_PLUGIN(archec::decode::DecodePass)
