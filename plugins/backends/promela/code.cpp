#include "code.hpp"

#include "reserved.hpp"

#include "codegen/long_names.hpp"

#include <fmt/core.h>

namespace archec::promela {
namespace {

using flat::Cell;

std::string_view type_for(const Range& range, flat::Sort sort = flat::Sort::Integer) {
  if (sort == flat::Sort::Bool) return "bool";
  if (flat::covers(flat::between(0, UINT8_MAX), range)) return "byte";
  return flat::covers(flat::between(INT16_MIN, INT16_MAX), range) ? "short" : "int";
}

std::size_t fields_in(const flat::Queue& queue) {
  std::size_t most = 0;
  for (const flat::Queue::Cargo& cargo : queue.cargoes) most = std::max(most, cargo.fields.size());
  return most;
}

} // namespace

Code::Code(const Net& of, codegen::Page& page) : Infix(of), out(page), names_(is_reserved) {
  for (const flat::Queue& queue : net.queues) {
    channels_.push_back(add_name(queue.name));
    for (const flat::Queue::Cargo& cargo : queue.cargoes)
      if (!messages_.contains(cargo.name)) messages_[cargo.name] = add_name(cargo.name);
  }
  cells_.resize(net.cells.size());
  // The model's own variables choose first.
  for (const bool is_declared : {true, false}) {
    for (CellId id = 0; id < net.cells.size(); ++id) {
      const Cell& cell = net.cells[id];
      if (cell.is_declared() != is_declared) continue;
      const std::string name =
          cell.owner.kind == flat::Owner::Kind::Environment ? cell.name : net.name_of(cell.owner) + " " + cell.name;
      // One in upper case could be a macro of the verifier that SPIN writes.
      cells_[id] = add_name(codegen::upper_case(name) == name ? name + " value" : name);
      name_labels(id);
    }
  }
}

std::string Code::add_name(std::string_view words) {
  constexpr std::size_t longest = 200; // SPIN copies names into buffers of fixed sizes, and crashes if they do not fit.
  const std::string name = codegen::shortened(codegen::identifier_for(words), longest);
  return names_.add(is_like_label(name) ? name + "_name" : name);
}

void Code::name_labels(CellId id) {
  const Cell& cell = net.cells[id];
  const bool is_state = cell.role == Cell::Role::State;
  for (const sys::Label& label : cell.labels) {
    const std::string words = is_state ? net.name_of(cell.owner) + " " + label.name : label.name;
    std::string& name = constants_[{words, label.value.as_integer()}];
    if (name.empty()) name = add_name(words);
    labels_[{id, label.name}] = name;
  }
}

void Code::declare_messages() {
  std::string all;
  for (const auto& [message, name] : messages_) all += (all.empty() ? "" : ", ") + name;
  if (!all.empty()) out.add(fmt::format("mtype = {{ {} }};", all));
}

void Code::declare_channel(std::uint32_t index) {
  const flat::Queue& queue = net.queues[index];
  std::string types = "mtype";
  for (std::size_t i = 0; i < fields_in(queue); ++i) {
    Range range = flat::between(0, 0);
    for (const flat::Queue::Cargo& cargo : queue.cargoes)
      if (i < cargo.fields.size()) range = flat::hull(range, net.cells[cargo.fields[i]].range);
    types += fmt::format(", {}", type_for(range));
  }
  if (queue.greatest_latency > 0) types += fmt::format(", {}", type_for(flat::between(0, queue.greatest_latency)));
  out.add(fmt::format("chan {} = [{}] of {{ {} }};", channels_[index], queue.capacity, types));
}

void Code::declare(flat::Owner owner) {
  for (CellId id = 0; id < net.cells.size(); ++id) {
    const Cell& cell = net.cells[id];
    if (cell.owner != owner) continue;
    for (const sys::Label& label : cell.labels)
      if (declared_.insert(name_of(id, label)).second)
        out.add(
            fmt::format("#define {} {}", name_of(id, label), text(flat::constant(label.value, cell.sort), Bond::Atom)));
    const Term initial = cell.at_first();
    out.add(fmt::format("{} {}{}{};", type_for(cell.range, cell.sort), cells_[id],
                        cell.length > 0 ? fmt::format("[{}]", cell.length) : "",
                        cell.initial[0] == Value::integer(0) ? "" : " = " + text_for(id, initial)));
  }
}

void Code::define(const std::string& name, const Term& condition) {
  if (!condition->is(sys::Op::Or)) return;
  out.add(fmt::format("#define {} ({})", name, text(condition)));
  macros_.emplace_back(name, condition);
}

/// "BRAKE_CMD, force, 0, gap"
std::string Code::fields(std::uint32_t index, std::size_t cargo, std::vector<std::string> given, const char* filler,
                         const std::string& gap) const {
  const flat::Queue& queue = net.queues[index];
  given.resize(fields_in(queue), filler);
  if (queue.greatest_latency > 0) given.push_back(gap);
  std::string all = messages_.at(queue.cargoes[cargo].name);
  for (const std::string& field : given) all += ", " + field;
  return all;
}

std::optional<Code::Text> Code::special(const Term& term) const {
  const std::vector<Term>& operands = term->operands;
  for (const auto& [name, condition] : macros_)
    if (term == condition) return Text{name};
  if (term->kind == flat::Node::Kind::Length) return Text{fmt::format("len({})", channels_[term->index])};
  if (term->kind == flat::Node::Kind::Arriving) {
    const std::string gap = operands.empty() ? "" : fmt::format("eval({})", text(operands[0]));
    return Text{
        fmt::format("{}?[{}]", channels_[term->index], fields(term->index, term->value.as_bits(), {}, "_", gap)),
        Bond::Unary};
  }
  if (!term->is(sys::Op::Min) && !term->is(sys::Op::Max)) return std::nullopt;
  return Text{
      fmt::format("{}({}, {})", term->op == sys::Op::Min ? "MIN" : "MAX", text(operands[0]), text(operands[1]))};
}

Code::Text Code::conditional(const Term& condition, const std::string& then, const std::string& otherwise) const {
  return {fmt::format("({} -> {} : {})", text(condition), then, otherwise)};
}

} // namespace archec::promela
