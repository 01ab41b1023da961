// Contracts, interfaces, port types and protocols.
#include "arche/write/writers.hpp"

namespace archec::arche {
namespace {

using namespace model;

void write_messages(Page& page, const Interface& declared, const char* keyword, const char* receives,
                    const char* sends) {
  const std::string medium = declared.medium ? ": " + spell_id(*declared.medium) : "";
  add_doc(page, declared.doc);
  add_block(page, declared.name.where, keyword + spell_name(declared.name) + medium, [&] {
    for (const auto& [verb, messages] : {std::pair(receives, &declared.receives), std::pair(sends, &declared.sends)})
      if (!messages->empty()) add_line(page, messages->front().where, verb + spell_references(*messages));
    write_contract(page, declared.contract);
  });
}

void write_sequence(Page& page, const std::vector<Interaction>& sequence) {
  constexpr std::array keywords{"send ", "receive ", "internal ", "loop", "alt", "opt", "par"};
  for (const Interaction& line : sequence) {
    const std::string keyword = keywords.at(static_cast<std::size_t>(line.kind));
    if (line.kind <= Interaction::Kind::Internal) add_line(page, line.where, keyword + spell_reference(line.name));
    for (const std::vector<Interaction>& branch : line.branches) {
      const bool is_first = &branch == line.branches.data();
      const char* joint = line.kind == Interaction::Kind::Par ? "and" : "or";
      const std::size_t start = page.size();
      add_braces(page, line.where, is_first ? keyword : joint, [&] { write_sequence(page, branch); });
      if (!is_first) join_blocks(page, start);
    }
  }
}

} // namespace

void write(Page& page, const Clause& clause) {
  constexpr std::array modes{"", "always ", "eventually "};
  std::string text = clause.assumes ? "assume " : "guarantee ";
  if (!clause.label.empty()) text += syntax::print_string(clause.label) + ": ";
  text += modes.at(static_cast<std::size_t>(clause.mode)) + syntax::print(clause.condition);
  if (clause.within) text += " within " + syntax::print_value(*clause.within);
  if (clause.after) text += " after " + spell_reference(*clause.after);
  add_line(page, clause.where, text);
}

void write_contract(Page& page, const std::vector<Clause>& contract) {
  if (!contract.empty()) add_block(page, {}, "contract", [&] { write_all(page, contract); });
}

void write_interface(Page& page, const Interface& interface) {
  write_messages(page, interface, "interface ", "request ", "reply ");
}

void write_port_type(Page& page, const Interface& type) {
  write_messages(page, type, "port-type ", "receives ", "sends ");
}

void write_protocol(Page& page, const std::vector<Interaction>& protocol) {
  add_braces(page, {}, "protocol", [&] { write_sequence(page, protocol); });
}

} // namespace archec::arche
