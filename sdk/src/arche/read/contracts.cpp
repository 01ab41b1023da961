// What a component promises to others: contracts, interfaces, port types and protocols.
#include "arche/read/readers.hpp"

namespace archec::arche {
namespace {

void read_mode(Cursor& in, Clause& clause) {
  if (!in.at({"always", "eventually"})) return;
  if (clause.mode != Clause::Mode::Plain) in.expected("the end of the clause", "keep one `always` or `eventually`");
  clause.mode = in.take().is("always") ? Clause::Mode::Always : Clause::Mode::Eventually;
}

Interface read_messages(Cursor& in, std::string_view what, std::string_view receives, std::string_view sends) {
  Interface interface{.name = in.new_name(what), .doc = in.doc()};
  if (in.accept(":")) interface.medium = if_read(in.id("a medium, such as `can`"));
  read_settings(in, {receives, sends, "contract"}, [&](const Keyword& keyword) {
    if (keyword == "contract")
      read_contract(in, interface.contract);
    else
      read_names(in, keyword == receives ? interface.receives : interface.sends, "a message", {receives, sends});
  });
  return interface;
}

/// `or {` and `and {` may start a line.
bool accept_branch(Cursor& in, std::string_view joint) {
  if (in.peek_over_line().is(joint)) in.go_on();
  return in.accept(joint);
}

void read_interaction(Cursor& in, std::vector<Interaction>& sequence) {
  using Kind = Interaction::Kind;
  const Position start = in.peek().start;
  const Keyword keyword = in.keyword({"send", "receive", "internal", "loop", "alt", "opt", "par"});
  if (!keyword) return;
  Interaction interaction{.where = keyword.where};
  if (keyword == "send" || keyword == "receive" || keyword == "internal") {
    interaction.kind = keyword == "send" ? Kind::Send : keyword == "receive" ? Kind::Receive : Kind::Internal;
    interaction.name = in.dotted_name(keyword == "internal" ? "the action's name" : "a message");
    interaction.where = in.since(start);
    keep(sequence, std::move(interaction));
    return;
  }
  interaction.kind = keyword == "loop"  ? Kind::Loop
                     : keyword == "alt" ? Kind::Alt
                     : keyword == "opt" ? Kind::Opt
                                        : Kind::Par;
  in.governed_block([&, &first = interaction.branches.emplace_back()] { read_interaction(in, first); });
  while ((keyword == "alt" && accept_branch(in, "or")) || (keyword == "par" && accept_branch(in, "and")))
    interaction.branches.push_back(read_protocol(in));
  if (in.at({"or", "and", "else"}))
    in.expected("the end of the statement", "`or` parts the branches of an `alt`, and `and` those of a `par`");
  sequence.push_back(std::move(interaction));
}

} // namespace

void read_clause(Cursor& in, std::vector<Clause>& contract) {
  const Position start = in.peek().start;
  const Keyword keyword = in.keyword({"assume", "guarantee"});
  if (!keyword) return;
  Clause clause{.assumes = keyword == "assume"};
  if (in.at_string() && in.next().is(":")) {
    clause.label = in.string("the clause's name").text;
    in.accept_joint(":");
  }
  read_mode(in, clause);
  clause.condition = parse_expression(in, {"always", "eventually", "within", "after"});
  read_mode(in, clause);
  while (const Keyword timing = in.optional_keyword({"within", "after"})) {
    if (timing == "within")
      in.set_once(timing, clause.within, parse_value(in));
    else if (Name port = in.dotted_name("a port"); !in.failed())
      in.set_once(timing, clause.after, std::move(port));
  }
  if (clause.after && !clause.within) {
    in.expected("`within`", "`after` starts a deadline: write `within 20ms after port`");
    clause.after.reset();
  }
  clause.where = in.since(start);
  contract.push_back(std::move(clause));
}

void read_contract(Cursor& in, std::vector<Clause>& contract) {
  in.block([&] { read_clause(in, contract); });
}

Interface read_interface(Cursor& in) { return read_messages(in, "the interface's name", "request", "reply"); }

Interface read_port_type(Cursor& in) { return read_messages(in, "the port type's name", "receives", "sends"); }

std::vector<Interaction> read_protocol(Cursor& in) {
  std::vector<Interaction> sequence;
  in.block([&] { read_interaction(in, sequence); });
  return sequence;
}

} // namespace archec::arche
