#include <archec/reporter.hpp>

#include <algorithm>
#include <fmt/format.h>
#include <ostream>
#include <pugixml.hpp>

namespace {

using namespace archec;
using Node = pugi::xml_node;

void set(Node node, const char* attribute, std::string_view value) {
  node.append_attribute(attribute) = printable(value).c_str();
}

std::string place(Location where) { return where.file().empty() ? "" : where.text() + ": "; }

/// One that has no place is at least in its drive.
std::string place(const Diagnostic& found, const std::string& log) {
  return found.where().file().empty() && !log.empty() ? log + ": " : place(found.where());
}

std::string in_full(const Diagnostic& found, const std::string& log) {
  std::string text =
      fmt::format("{}{}[{}]: {}\n", place(found, log), name_of(found.severity()), found.code(), found.message());
  for (const Note& note : found.notes()) text += fmt::format("  {}note: {}\n", place(note.where()), note.message());
  if (!found.mend().empty()) text += fmt::format("  help: {}\n", found.mend());
  return printable(text);
}

/// The lines that show why it has its verdict: a counterexample or timelines, members, cut sets and traces.
std::string evidence(const ReportedResult& result) {
  std::string text;
  for (const std::string& line : result.details()) text += "\n" + line;
  if (!result.members().empty()) text += fmt::format("\nmembers: {}", fmt::join(result.members(), ", "));
  if (const auto& sets = result.cut_sets()) {
    if (sets->empty()) text += "\ncut sets: none";
    for (const CutSet& set : *sets)
      text += fmt::format("\ncut set: {{{}}}{}", fmt::join(set.modes(), ", "),
                          set.trace().empty() ? "" : " in " + set.trace());
  }
  return result.trace().empty() ? text : text + "\ntrace: " + result.trace();
}

/// A line for the worst value, for each violation, and for each drive in which it did not pass.
std::string details(const ReportedResult& result, std::string_view indent = "") {
  std::string text = result.worst() ? fmt::format("\n{}{}", indent, result.worst()->text()) : "";
  for (const std::string& line : result.output()) text += "\n" + line;
  for (const Interval& interval : result.intervals()) text += fmt::format("\n{}violated {}", indent, interval.text());
  for (const ReportedResult& drive : result.drives())
    if (drive.verdict() != Verdict::Pass && drive.verdict() != Verdict::Skip)
      text +=
          fmt::format("\n{}: {}: {}{}", drive.log(), name_of(drive.verdict()), drive.message(), details(drive, "  "));
  return text;
}

class Document {
public:
  Document() { set(root_, "name", "archec"); }

  void add(const ReportedResult& result) {
    const std::string_view verdict = name_of(result.verdict());
    Node test = add_case(result.pass(), result.id(), result.where());
    const std::string about = printable((result.title().empty() ? "" : result.title() + "\n") + result.message() +
                                        evidence(result) + details(result));
    // GitLab shows the outcome's own text, and not the case's output.
    if (result.verdict() == Verdict::Fail || result.verdict() == Verdict::Error)
      add_outcome(test, result.verdict() == Verdict::Fail ? "failure" : "error", verdict, result.message(), about);
    else if (result.verdict() != Verdict::Pass)
      add_outcome(test, "skipped", verdict, fmt::format("{}: {}", verdict, result.message()));
    if (!about.empty()) test.append_child("system-out").text() = about.c_str();
  }

  /// A pass that gives only diagnostics is one case. Errors do not say which pass they belong to, so after any error
  /// it cannot be called passed.
  void add_pass_without_results(const std::string& pass, bool run_has_errors) {
    const Node test = add_case(pass, pass, {});
    if (run_has_errors) add_outcome(test, "skipped", "inconclusive", "the run has errors, listed under `diagnostics`");
  }

  void add_diagnostics(const Report& report) {
    const std::string name = "diagnostics";
    std::string others;
    for (const Diagnostic& found : report.diagnostics()) {
      const std::string& log = report.log_of(found);
      if (found.severity() != Severity::Error) {
        others += in_full(found, log);
        continue;
      }
      const Node test = add_case(name, place(found, log) + found.code(), found.where());
      add_outcome(test, "failure", found.code(), found.message(), in_full(found, log));
    }
    if (!others.empty()) suite(name).append_child("system-out").text() = others.c_str();
  }

  void save(std::ostream& out) {
    for (const Node node : root_.children()) add_totals(node);
    add_totals(root_);
    Node declaration = xml_.prepend_child(pugi::node_declaration);
    set(declaration, "version", "1.0");
    set(declaration, "encoding", "UTF-8");
    xml_.save(out, "  ");
  }

private:
  Node suite(const std::string& name) {
    Node& node = suites_[name];
    if (node.empty()) {
      node = root_.append_child("testsuite");
      set(node, "name", name);
    }
    return node;
  }

  /// Servers keep one case of each name, and might keep the one that passed.
  std::string unused_name(const std::string& suite_name, const std::string& name) {
    const std::size_t uses = ++names_[{suite_name, name}];
    return uses == 1 ? name : unused_name(suite_name, fmt::format("{} ({})", name, uses));
  }

  Node add_case(const std::string& suite_name, const std::string& name, Location where) {
    Node test = suite(suite_name).append_child("testcase");
    set(test, "classname", suite_name);
    set(test, "name", unused_name(suite_name, printable(name)));
    if (!where.file().empty()) set(test, "file", where.file());
    if (where.line() != 0) test.append_attribute("line") = where.line();
    return test;
  }

  static void add_outcome(Node test, const char* element, std::string_view type, std::string_view message,
                          const std::string& text = {}) {
    const Node outcome = test.append_child(element);
    if (std::string_view(element) != "skipped") set(outcome, "type", type);
    set(outcome, "message", message);
    outcome.text() = (text.empty() ? printable(message) : text).c_str();
  }

  static void add_totals(Node node) {
    const auto total = [&](const char* attribute, const char* path) {
      node.append_attribute(attribute) = node.select_nodes(path).size();
    };
    total("tests", ".//testcase");
    total("failures", ".//failure");
    total("errors", ".//error");
    total("skipped", ".//skipped");
  }

  pugi::xml_document xml_;
  Node root_ = xml_.append_child("testsuites");
  std::map<std::string, Node> suites_;
  std::map<std::pair<std::string, std::string>, std::size_t> names_;
};

class JunitReporter : public Reporter {
public:
  void write(const Report& report, std::ostream& out) const override {
    const bool has_errors = std::ranges::count(report.diagnostics(), Severity::Error, &Diagnostic::severity) > 0;
    // By itself the library would go on without what it has no memory for.
    pugi::set_memory_management_functions(operator new, operator delete);
    Document document;
    for (const std::string& pass : report.passes())
      if (std::ranges::count(report.results(), pass, &ReportedResult::pass) == 0)
        document.add_pass_without_results(pass, has_errors);
    for (const ReportedResult& result : report.results()) document.add(result);
    document.add_diagnostics(report);
    document.save(out);
  }
};

} // namespace

ARCHEC_PLUGIN(JunitReporter)
