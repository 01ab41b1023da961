#include "base/whole_file.hpp"
#include "extension/frontend.hpp"
#include "extension/pass.hpp"

#include <archec/reporter.hpp>

#include <sstream>

namespace {

using namespace archec;

/// A result for each setting, at its place: "tags 0", "tags 1".
void echo(Step& step, const std::string& option) {
  std::size_t index = 0;
  for (const Setting& setting : step.options.all(option)) {
    Result result("echo", option + " " + std::to_string(index++), Verdict::Pass, setting.text);
    step.findings.add(result.about(setting.key, setting.where));
  }
}

class Echo : public Pass {
public:
  void validate(const Options& options, Catalogue& /*plugins*/) const override {
    for (const Setting& level : options.all("levels"))
      if (level.key == "forbidden") throw Unusable("forbidden", level.key_where, "this key is forbidden");
  }
  void run(Step& step) const override {
    for (const char* option : {"files", "loud", "word", "count", "wait", "colour", "depth", "into", "tags", "levels"})
      echo(step, option);
    step.findings.add(Result("echo", "output", Verdict::Pass, step.output.string()));
    step.findings.add(Result("echo", "jobs", Verdict::Pass, std::to_string(step.jobs)));
  }
};

template <class Enum>
Enum named(std::string_view name) {
  std::uint8_t number = 0;
  while (name_of(static_cast<Enum>(number)) != name) ++number;
  return static_cast<Enum>(number);
}

class Find : public Pass {
public:
  void run(Step& step) const override {
    const Options& options = step.options;
    const Location where = place(step);
    for (const Setting& setting : options.all("severities")) {
      Diagnostic found(named<Severity>(setting.text), setting.key, where, options.text("message"));
      if (!options.text("note").empty()) found.note(where.within(0, 1), options.text("note"));
      step.findings.add(found.suggest(options.text("mend")));
    }
    for (const Setting& setting : options.all("verdicts")) {
      Result result("find", setting.key, named<Verdict>(setting.text), options.text("message"));
      if (const auto first = parse_time(options.text("first")))
        result.set_first(*first, parse_time(options.text("log-time"))).set_count("violations", 1);
      add_evidence(options, result);
      step.findings.add(result.about(options.text("title"), where).set_count("triggers", 0));
    }
    if (options.text("throw") == "exception") throw std::runtime_error("out of luck");
    if (options.text("throw") == "unusable") throw Unusable("told-to", where, "cannot go on");
    if (options.text("throw") == "number") throw 1;
  }

private:
  static void add_evidence(const Options& options, Result& result) {
    const auto texts = [&](const char* option) {
      std::vector<std::string> all;
      for (const Setting& setting : options.all(option)) all.push_back(setting.text);
      return all;
    };
    result.set_details(texts("details")).set_members(texts("members")).set_trace(options.text("trace"));
    std::vector<CutSet> sets;
    for (const Setting& set : options.all("cut-sets")) {
      std::vector<std::string> modes;
      std::istringstream words(set.key == "-" ? "" : set.key);
      for (std::string mode; words >> mode;) modes.push_back(mode);
      sets.emplace_back(modes, set.text == "-" ? "" : set.text);
    }
    if (!sets.empty() || options.flag("under-faults")) result.set_cut_sets(sets);
  }

  static Location place(Step& step) {
    const std::string path = step.options.text("source");
    if (path.empty()) return {};
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t length = 0;
    std::istringstream(step.options.text("at")) >> line >> column >> length;
    return Location(step.sources.add(path, read_file(path)), line, column, length);
  }
};

class Print : public Pass {
public:
  void run(Step& step) const override {
    const std::uint64_t lines = std::stoull(step.options.text("lines"));
    for (std::uint64_t i = 0; i < lines && step.terminal != nullptr; ++i) *step.terminal << "data\n";
    step.findings.add_to_stat("lines", lines);
  }
};

/// Reads the model, so that the toy frontend tells which file that is.
class UseModel : public Pass {
public:
  void run(Step& step) const override {
    echo(step, "logs");
    if (step.workspace.has_model()) step.workspace.system(step.findings);
  }
};

class Toy : public Frontend {
public:
  model::File read(const SourceFile& source, Diagnostics& diagnostics) const override {
    diagnostics.warning("toy-model", Location(source), "read as a toy");
    return {};
  }
};

class Broken : public Reporter {
public:
  void write(const Report& /*report*/, std::ostream& out) const override {
    out << "half a rep";
    throw std::runtime_error("out of ink");
  }
};

} // namespace

ARCHEC_PLUGIN(Echo, Find, Print, UseModel, UseModel, UseModel, Toy, Broken)
