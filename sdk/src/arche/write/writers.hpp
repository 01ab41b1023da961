// Declarations back to Arche text that reads as the same declarations, by the file that defines them.
#pragma once

#include "codegen/page.hpp"
#include "model/model.hpp"
#include "syntax/print.hpp"

namespace archec::arche {

using codegen::Page;

// spelling.cpp
/// For any other name, the functions here throw lower::Refusal.
bool can_be_quoted(std::string_view name);
/// Where it is declared: in backticks unless it is a plain word.
std::string spell_name(const model::Name& name);
/// Where it is referred to, perhaps with dots.
std::string spell_reference(const model::Name& name);
std::string spell_references(const std::vector<model::Name>& names);
std::string spell_id(const model::Name& id);
std::string spell_ids(const std::vector<model::Name>& ids);
/// An expression at the start of a statement, where its first word could be taken for a keyword.
std::string spell_leading(const model::Expr& expr);
/// Ranges and single values, with commas between them.
std::string spell_values(const std::vector<model::Expr>& values);
/// An id, and its title if it has one.
std::string spell_heading(const model::Name& id, const std::string& title);
std::string spell_loop(const model::Loop& loop);

// layout.cpp
void add_line(Page& page, Location where, const std::string& text);
void add_doc(Page& page, const std::string& doc);
/// `head { body }`: on one line if it is short and holds nothing but short lines. `head` alone if it is empty.
void add_block(Page& page, Location where, const std::string& head, const std::function<void()>& body);
/// The same, but an empty one keeps its `{ }`.
void add_braces(Page& page, Location where, const std::string& head, const std::function<void()>& body);
/// Puts the block that starts at line `second` behind the `}` before it, as in `} else {`.
void join_blocks(Page& page, std::size_t second);

// data.cpp
std::string spell_type(const model::TypeRef& type);
/// `name: type = value`
std::string spell_variable(const model::Variable& variable);
void write(Page& page, const model::Constant& constant);
void write(Page& page, const model::Enum& type);
void write(Page& page, const model::TypeAlias& alias);
void write(Page& page, const model::Struct& type);
void write(Page& page, const model::Message& message);
void write_extension(Page& page, const model::Message& extension);

// actions.cpp
void write(Page& page, const model::Action& action);
/// `head { actions }`
void write_actions(Page& page, Location where, const std::string& head, const model::Block& actions);
void write(Page& page, const model::Function& function);

// contracts.cpp
void write(Page& page, const model::Clause& clause);
void write_contract(Page& page, const std::vector<model::Clause>& contract);
void write_interface(Page& page, const model::Interface& interface);
void write_port_type(Page& page, const model::Interface& type);
void write_protocol(Page& page, const std::vector<model::Interaction>& protocol);

// machines.cpp
/// "on cmd.GO", "after 20ms"; empty for none.
std::string spell_trigger(const model::Trigger& trigger);
void write(Page& page, const model::Transition& transition);
void write_machine(Page& page, const model::State& machine);

// components.cpp
void write(Page& page, const model::Port& port);
void write(Page& page, const model::Handler& handler);
void write(Page& page, const model::Task& task);
void write(Page& page, const model::Link& link);
/// Nothing unless it is.
void write_incomplete(Page& page, const model::Component& component);
void write_component(Page& page, const model::Component& component);
void write_system(Page& page, const model::Component& system);

// deployment.cpp
/// Nothing if the file has no bus, route, binary or node.
void write_deployment(Page& page, const model::File& file);

// requirements.cpp
std::string spell_sentence(const model::Sentence& sentence);
void write(Page& page, const model::Requirement& requirement);
void write(Page& page, const model::Chain& chain);
void write(Page& page, const model::Satisfaction& trace);
void write(Page& page, const model::Verification& trace);
void write(Page& page, const model::Define& define);
void write(Page& page, const model::MonitorCondition& monitor);
void write(Page& page, const model::Bound& bound);

// cases.cpp
void write(Page& page, const model::FailureMode& mode);
void write(Page& page, const model::CaseStep& step);
void write(Page& page, const model::Case& test);
void write(Page& page, const model::TestPlan& plan);

// file.cpp
/// Each of its types must have a name, as after `model::self_contained`.
void write(Page& page, const model::File& file);

// Shared by all.

template <class Item>
void write(Page& page, const model::Repeated<Item>& repeated) {
  if (repeated.item) return write(page, *repeated.item);
  add_braces(page, repeated.loop.variable.where, spell_loop(repeated.loop), [&] {
    for (const auto& inner : repeated.body) write(page, inner);
  });
}

template <class Item>
void write_all(Page& page, const std::vector<Item>& items) {
  for (const Item& item : items) write(page, item);
}

/// The lines that `write` gives for one declaration.
template <class Declaration>
std::string text_of(const Declaration& declaration) {
  Page page("");
  write(page, declaration);
  return page.file(GeneratedFile::Kind::Report).text;
}

} // namespace archec::arche
