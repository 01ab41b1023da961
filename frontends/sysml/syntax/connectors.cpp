// Connections, interfaces, bindings, allocations, flows and messages. Their ends become children marked `end`.
#include "syntax/parser.hpp"

namespace archec::sysml {

bool Parser::read_connector(Element& element) {
  if (in_.at("def", 1)) return false;
  if (in_.at("succession") && in_.at("flow", 1)) in_.take();
  if (in_.at({"flow", "message"})) {
    read_flow(element);
  } else if (in_.at({"connection", "connect", "interface", "allocation", "allocate", "binding", "bind"})) {
    const std::string_view word = in_.peek().span.text;
    element.kind = word == "connect"    ? "connection"
                   : word == "allocate" ? "allocation"
                   : word == "bind"     ? "binding"
                                        : word;
    const bool is_declared = in_.accept(element.kind);
    const bool has_bare_ends = word == "interface" && (in_.at("(") || at_end_before({"to"}));
    if (is_declared && !has_bare_ends) {
      read_declaration(element);
      read_value(element);
    }
    if (in_.accept({"connect", "allocate", "bind"}) || has_bare_ends)
      read_ends(element, element.kind == "binding" ? "=" : "to");
  } else {
    return false;
  }
  read_body(element);
  return true;
}

/// Whether an end stands here, and one of `joints` after it. If not, this is the connector's own declaration.
bool Parser::at_end_before(Words joints) {
  for (std::size_t ahead = 0; !in_.at({";", "{", "}", ":", "connect", "from", "of", ""}, ahead); ++ahead)
    if (in_.at(joints, ahead)) return true;
  return false;
}

void Parser::read_end(Element& connector) {
  const std::size_t start = in_.position();
  Element& end = add(connector);
  end.marks.emplace_back("end");
  if (in_.at("[")) read_multiplicity(in_);
  if (in_.at({"::>", "references"}, 1)) {
    end.name = in_.name("the end's name");
    in_.take();
  }
  end.referenced.push_back(read_path(in_, "a port or a part"));
  if (in_.at("[")) read_multiplicity(in_);
  finish(end, start);
}

void Parser::read_ends(Element& connector, std::string_view joint) {
  if (in_.accept("(")) {
    do read_end(connector);
    while (in_.accept(","));
    return in_.expect(")");
  }
  read_end(connector);
  in_.expect(joint);
  read_end(connector);
}

void Parser::read_flow(Element& flow) {
  flow.kind = in_.take().span.text;
  if (at_end_before({"to"})) return read_ends(flow, "to");
  read_declaration(flow);
  read_value(flow);
  if (in_.accept("of")) read_payload(flow);
  if (in_.accept("from")) read_ends(flow, "to");
}

/// `Fuel` or `fuel : Fuel`, after `of` or `accept`.
void Parser::read_payload(Element& owner) {
  const std::size_t start = in_.position();
  Element& payload = add(owner, "payload");
  if (in_.at("[")) read_multiplicity(in_);
  if (in_.at({"<", ":", ":>", ":>>"}) || in_.at({":", ":>", ":>>", "defined", "subsets", "redefines"}, 1) ||
      in_.at({"at", "after", "when"}, 1)) {
    read_declaration(payload);
    read_value(payload);
  } else {
    payload.types.push_back(read_path(in_, "the type of a message"));
    if (in_.at("[")) read_multiplicity(in_);
  }
  finish(payload, start);
}

} // namespace archec::sysml
