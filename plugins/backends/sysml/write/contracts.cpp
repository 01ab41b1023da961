// Ports, their definitions, and the contracts on what passes them.
#include "arche/write/writers.hpp"
#include "write/writers.hpp"

#include <fmt/ranges.h>

namespace archec::sysml {
namespace {

using namespace model;

bool is_same(const Declared<Message>& a, const Declared<Message>& b) { return a && a.declaration == b.declaration; }

bool lists(const Scope& scope, const std::vector<Item>& items, const std::string& name) {
  const Declared<Message> message = scope.all.directory.messages.find(scope.package, name);
  return std::ranges::any_of(items, [&](const Item& item) { return is_same(message, item.message); });
}

/// `steps` is `field` or `MSG.field`. Nothing unless just one message is meant, since SysML must name its item.
std::optional<Spelt> field_among(const Scope& scope, const std::vector<Item>& items, std::span<const std::string> steps,
                                 const std::string& port) {
  const Directory& directory = scope.all.directory;
  if (steps.empty() || directory.added_fields.contains(steps.back()) ||
      lists(scope, items, fmt::to_string(fmt::join(steps, "."))))
    return std::nullopt;
  const auto named =
      directory.messages.find(scope.package, fmt::to_string(fmt::join(steps.first(steps.size() - 1), ".")));
  const Item* meant = nullptr;
  for (const Item& item : items) {
    if ((steps.size() > 1 && !is_same(named, item.message)) ||
        field_named(fields_of(directory, item.message), steps.back()) == nullptr)
      continue;
    if (meant != nullptr && !is_same(meant->message, item.message)) return std::nullopt;
    if (meant == nullptr) meant = &item;
  }
  if (meant == nullptr) return std::nullopt;
  // Two types of one port may each have an item of that name.
  const auto is_namesake = [&](const Item& item) {
    return directory.given(item.listed) == directory.given(meant->listed);
  };
  if (std::ranges::count_if(items, is_namesake) > 1) return std::nullopt;
  const Declared<std::vector<Field>> fields = fields_of(directory, meant->message);
  return spell_field(scope, port + scope.name(*meant->listed), *field_named(fields, steps.back()), *fields.package);
}

Lines write_clause(const Scope& scope, const Clause& clause, const std::string& label) {
  const Lines settings =
      own_name(scope, clause.label, label) + mark(scope, "Always", clause.mode == Clause::Mode::Always) +
      mark(scope, "Eventually", clause.mode == Clause::Mode::Eventually) +
      tag(scope, "Response",
          {{"within", setting(clause.within)}, {"trigger", clause.after ? spell_string(clause.after->text) : ""}});
  return braces(fmt::format("{} constraint{}", clause.assumes ? "assume" : "require",
                            label.empty() ? "" : " " + spell_name(label)),
                settings + Lines{{spell_condition(scope, clause.condition), clause.where}}, clause.where);
}

Lines write_items(const Scope& scope, const std::vector<Name>& received, const std::vector<Name>& sent) {
  Lines lines;
  for (const auto& [direction, messages] : {std::pair("in", &received), std::pair("out", &sent)})
    for (const Name& message : *messages)
      lines += element(fmt::format("{} item {} : {}", direction, scope.name(message),
                                   scope.reference(scope.all.directory.messages, message)),
                       {}, message.where);
  return lines;
}

/// Empty where the port's items say it.
const char* direction_of(const Port& port, bool has_type) {
  const bool is_one_way = !has_type && port.receives.empty() != port.sends.empty();
  const Direction implied = !is_one_way ? Direction::InOut : port.sends.empty() ? Direction::In : Direction::Out;
  constexpr std::array keywords{"in ", "out ", "inout "};
  return port.direction == implied ? "" : keywords.at(static_cast<std::size_t>(port.direction));
}

} // namespace

bool speaks_of_port(const Scope& scope, const Expr& expr) {
  const std::optional<std::vector<std::string>> steps = scope.in_contract ? steps_of(expr) : std::nullopt;
  if (!steps) return false;
  if (!scope.port_def) return scope.members->ports.contains(steps->front());
  const std::vector<Item> items = scope.all.components.items(scope.port_def);
  for (const Expr* start = &expr; start != nullptr; start = start->operands.empty() ? nullptr : start->operands.data())
    if (lists(scope, items, dotted(*start))) return true;
  return scope.all.directory.added_fields.contains(steps->front()) || std::ranges::any_of(items, [&](const Item& item) {
           return field_named(fields_of(scope.all.directory, item.message), steps->front()) != nullptr;
         });
}

std::optional<Spelt> spell_port_field(const Scope& scope, const Expr& expr) {
  const std::vector<std::string> steps = steps_of(expr).value();
  if (scope.port_def) return field_among(scope, scope.all.components.items(scope.port_def), steps, "");
  const Declared<Port>& port = scope.members->ports.at(steps[0]);
  if (scope.members->in_arche.contains(&port->name)) return std::nullopt;
  return field_among(scope, scope.all.components.items(port), std::span(steps).subspan(1),
                     scope.name(port->name) + ".");
}

Lines write_contract(const Scope& outer, const std::vector<Clause>& contract) {
  if (contract.empty()) return {};
  codegen::Identifiers names = new_namespace(outer.taken);
  Scope scope = outer;
  scope.taken = &names;
  scope.in_contract = true;
  std::vector<std::string> labels;
  labels.reserve(contract.size());
  for (const Clause& clause : contract) labels.push_back(clause.label.empty() ? "" : names.add(clause.label));
  Lines body = mark(scope, "Contract");
  for (std::size_t i = 0; i < contract.size(); ++i) body += write_clause(scope, contract[i], labels[i]);
  // A port may own nothing but ports.
  return braces((scope.port_def ? "ref requirement " : "satisfy requirement ") +
                    spell_name(scope.all.directory.given(&contract)),
                body);
}

Lines write(const Scope& scope, const Port& port) {
  if (scope.members->in_arche.contains(&port.name))
    return in_arche([&](codegen::Page& page) { arche::write(page, port); });
  const Directory& directory = scope.all.directory;
  const bool is_medium = port.type && !directory.port_types.find(scope.package, port.type->text);
  std::vector<std::string> types;
  if (port.type && !is_medium) types.push_back(scope.reference(directory.port_types, *port.type));
  for (const Name& type : port.provides) types.push_back(scope.reference(directory.interfaces, type));
  for (const Name& type : port.needs) types.push_back("~" + scope.reference(directory.interfaces, type));
  const Lines settings =
      tag(scope, "Port",
          {{"medium", is_medium ? spell_string(port.type->text) : ""}, {"staleAfter", setting(port.stale_after)}});
  return element(fmt::format("{}port {}{}{}", direction_of(port, !types.empty()), scope.name(port.name),
                             types.empty() ? "" : " : ", fmt::join(types, ", ")),
                 preamble(scope, port.name, port.doc) + settings + write_items(scope, port.receives, port.sends),
                 port.name.where);
}

Lines write_port_def(const Scope& outer, const Interface& type, bool is_port_type) {
  codegen::Identifiers names = new_namespace();
  Scope scope = outer;
  scope.port_def = {&type, &scope.package};
  scope.taken = &names;
  for (const Item& item : scope.all.components.items(scope.port_def)) names.add(scope.all.directory.given(item.listed));
  return element("port def " + scope.name(type.name),
                 preamble(scope, type.name, type.doc) + mark(scope, "PortType", is_port_type) +
                     tag(scope, "Port", {{"medium", type.medium ? spell_string(type.medium->text) : ""}}) +
                     write_items(scope, type.receives, type.sends) + write_contract(scope, type.contract),
                 type.name.where);
}

} // namespace archec::sysml
