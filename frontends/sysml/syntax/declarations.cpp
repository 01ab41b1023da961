// Definitions and usages: their keywords, names, specialisations and values.
#include "syntax/parser.hpp"

#include "base/words.hpp"

#include <fmt/core.h>
#include <map>

namespace archec::sysml {
namespace {

const Words kinds = {"package",   "part",        "port",    "item",         "attribute", "enum",       "occurrence",
                     "state",     "action",      "calc",    "constraint",   "concern",   "case",       "requirement",
                     "analysis",  "view",        "subject", "verification", "viewpoint", "rendering",  "actor",
                     "objective", "stakeholder", "flow",    "connection",   "interface", "allocation", "metadata",
                     "merge",     "decide",      "fork",    "join"};

/// The words that put a usage to some use, each with the kind of that usage.
const std::map<std::string_view, std::string_view> roles = {
    {"exhibit", "state"},       {"perform", "action"},     {"event", "occurrence"},   {"include", "use case"},
    {"assert", "constraint"},   {"assume", "constraint"},  {"require", "constraint"}, {"frame", "concern"},
    {"satisfy", "requirement"}, {"verify", "requirement"}, {"render", "rendering"}};

} // namespace

void Parser::read_kind(Element& element) {
  if (in_.at("assert") && in_.at({"not", "satisfy"}, 1) && (in_.at("satisfy", 1) || in_.at("satisfy", 2))) in_.take();
  if (in_.at("not") && in_.at("satisfy", 1)) element.marks.push_back(in_.take().span.text);
  if (const auto role = roles.find(in_.peek().span.text); role != roles.end()) {
    element.role = in_.take().span.text;
    if (in_.at("not")) element.marks.push_back(in_.take().span.text);
    return read_with_role(element, role->second);
  }
  if (in_.accept("use")) {
    in_.expect("case");
    element.kind = "use case";
  } else if (in_.at(kinds)) {
    element.kind = in_.take().span.text;
  } else if (in_.at_name() && (in_.at_name(1) || in_.at("def", 1))) {
    std::vector<std::string> known(kinds.begin(), kinds.end());
    for (const auto& [role, kind] : roles) known.emplace_back(role);
    known.insert(known.end(), {"transition", "connect", "import", "message", "entry", "accept", "then", "first"});
    const std::optional<std::string> meant = likely_meant(in_.peek().span.text, known);
    in_.expected("a keyword", meant ? fmt::format("did you mean `{}`?", *meant)
                                    : "start with one such as `part`, `port`, `attribute` or `state`");
  }
  if (in_.at("def")) element.marks.push_back(in_.take().span.text);
  read_marks(element);
  const std::size_t start = in_.position();
  read_declaration(element);
  if (element.has("end") && element.kind.empty() && in_.at(kinds)) return read_kind(element); // `end a [1] part b`
  if (in_.position() == start && element.kind.empty() && element.marks.empty() && element.children.empty() &&
      !in_.at("="))
    in_.expected("a member", "start with a keyword such as `part`, `port`, `attribute` or `state`");
}

/// `exhibit state s : S` declares a usage, and `exhibit s` refers to one.
void Parser::read_with_role(Element& element, std::string_view kind) {
  element.kind = kind;
  const bool has_metadata = in_.at("#");
  read_marks(element);
  if (kind == "use case" && in_.accept("use")) kind = "case";
  if (in_.accept(kind) || has_metadata) return read_declaration(element);
  if (!in_.at("{")) element.referenced.push_back(read_path(in_, fmt::format("`{}` or a name", kind)));
  read_specialisations(element);
}

/// What follows the declaration.
void Parser::read_usage(Element& element) {
  read_value(element);
  if (in_.at("parallel")) element.marks.push_back(in_.take().span.text);
  if (element.role == "satisfy" && in_.accept("by")) element.target = read_path(in_, "what satisfies it");
  if (element.is_usage({"action"}) && read_control(element)) return;
  if (element.is_usage({"action"})) read_action_node(element);
  read_body(element);
}

void Parser::read_names(Element& element) {
  if (in_.accept("<")) {
    element.short_name = in_.name("a short name");
    in_.expect(">");
  }
  if (in_.at_name()) element.name = in_.name("a name");
}

void Parser::read_declaration(Element& element) {
  read_names(element);
  read_specialisations(element);
}

void Parser::read_paths(std::vector<Term>& paths) {
  do {
    const bool conjugated = in_.accept("~");
    paths.emplace_back(read_path(in_, "a name")).conjugated = conjugated;
  } while (in_.accept(","));
}

void Parser::read_specialisations(Element& element) {
  for (std::vector<Term> crossed;;) {
    if (in_.accept("defined") && !in_.at("by")) in_.expect("by");
    if (in_.at(":") || (in_.at("by") && element.role != "satisfy")) {
      in_.take();
      read_paths(element.types);
    } else if (in_.accept({":>", "specializes", "subsets"})) {
      read_paths(element.supersets);
    } else if (in_.accept({":>>", "redefines"})) {
      read_paths(element.redefined);
    } else if (in_.accept({"::>", "references"})) {
      read_paths(element.referenced);
    } else if (in_.accept({"=>", "crosses"})) {
      read_paths(crossed);
    } else if (in_.at("[")) {
      element.multiplicity = read_multiplicity(in_);
    } else if (!in_.accept({"ordered", "nonunique"})) {
      return;
    }
  }
}

void Parser::read_value(Element& element) {
  if (!in_.at({"=", ":=", "default"})) return;
  if (in_.at("default")) element.marks.push_back(in_.take().span.text);
  if (in_.at({"=", ":="})) element.marks.push_back(in_.take().span.text);
  element.value = read_expression(in_);
}

} // namespace archec::sysml
