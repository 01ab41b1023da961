// What stands beside the model proper: comments, metadata, imports, aliases and dependencies.
#include "syntax/parser.hpp"

namespace archec::sysml {

bool Parser::read_annotation(Element& element) {
  if (in_.at({"doc", "comment", "rep", "language", "locale"})) {
    read_comment(element);
  } else if (in_.at({"@", "metadata"}) && !in_.at("def", 1)) {
    read_metadata(element);
  } else if (in_.at({"import", "expose"})) {
    read_import(element);
  } else if (in_.at("dependency")) {
    read_dependency(element);
  } else if (in_.at("alias")) {
    element.kind = in_.take().span.text;
    read_names(element);
    in_.expect("for");
    element.referenced.push_back(read_path(in_, "a name"));
    read_body(element);
  } else if (in_.at("filter")) {
    element.kind = in_.take().span.text;
    element.value = read_expression(in_);
    in_.expect(";");
  } else {
    return false;
  }
  return true;
}

void Parser::read_comment(Element& element) {
  element.kind = in_.at("language") ? "rep" : in_.at("locale") ? "comment" : in_.take().span.text;
  const auto goes_on = [&] { return !in_.peek().comment; };
  if (goes_on() && in_.accept("<")) {
    in_.name("a short name");
    in_.expect(">");
  }
  if (goes_on() && in_.at_name()) in_.take();
  if (goes_on() && in_.accept("about")) read_paths(element.referenced);
  // A comment before `language` is not yet its body.
  if ((element.kind == "rep" || element.span.text == "locale" || goes_on()) && in_.accept({"language", "locale"})) {
    if (in_.peek().kind != Token::Kind::Text) in_.expected("a string", "write the language in double quotes");
    element.language = in_.take().content();
  }
  element.body = in_.peek().comment.value_or(Span());
  if (goes_on()) in_.expected("a comment", "add its text between `/*` and `*/`");
}

void Parser::read_metadata(Element& element) {
  in_.take();
  element.kind = "metadata";
  if (in_.at("<") || in_.at({":", "defined"}, 1)) read_names(element);
  if (in_.accept("defined")) in_.expect("by");
  in_.accept(":");
  element.types.push_back(read_path(in_, "a metadata definition"));
  if (in_.accept("about")) read_paths(element.referenced);
  read_body(element);
}

void Parser::read_import(Element& element) {
  element.kind = in_.take().span.text;
  if (in_.at("all")) element.marks.push_back(in_.take().span.text);
  element.referenced.push_back(read_path(in_, "a package"));
  while (in_.accept("::")) element.marks.push_back(in_.take().span.text);
  while (in_.at("[")) {
    Element& filter = add(element, "filter");
    filter.value = read_multiplicity(in_).least;
  }
  read_body(element);
}

void Parser::read_dependency(Element& element) {
  element.kind = in_.take().span.text;
  if (in_.at("<") || in_.at("from", 1)) read_names(element);
  in_.accept("from");
  read_paths(element.referenced);
  in_.expect("to");
  read_paths(element.referenced);
  read_body(element);
}

} // namespace archec::sysml
