#include "lower/body.hpp"
#include "lower/refusal.hpp"

#include <fmt/core.h>

namespace archec::lower {
namespace {

bool holds_sequence(const Types& types, TypeId id) {
  const sys::Type& type = types[id];
  if (type.is_list()) return type.kind == sys::Type::Kind::Sequence || holds_sequence(types, type.element);
  return std::ranges::any_of(type.members,
                             [&](const sys::Member& member) { return holds_sequence(types, member.type); });
}

void choose_each_scalar(const Types& types, const Expr& target, Block& out) {
  for (std::size_t i = 0; i < types.pieces_in(target.type); ++i)
    choose_each_scalar(types, piece(types, target, i), out);
  if (!types[target.type].is_scalar()) return;
  const bool is_unbounded = types.is_real(target.type) && !types[target.type].range;
  out.push_back(choose(target, Choice::Extern, {is_unbounded ? limits_of(types[target.type]) : target.range}));
}

/// Any value will do for the result of a function that is written by hand.
Block stand_in(Place& place, Procedure& procedure) {
  if (procedure.result == sys::types::nothing) return {};
  const Expr result = place.unit.add_local(procedure, "result", procedure.result);
  Block body;
  if (!place.unit.types()[result.type].is_scalar())
    body.push_back(assign(result, zero(place.unit.types(), result.type)));
  choose_each_scalar(place.unit.types(), result, body);
  body.push_back(give(result));
  return body;
}

} // namespace

bool takes_sequence(const Types& types, const sys::Function& function) {
  return holds_sequence(types, function.result) ||
         std::ranges::any_of(std::span(function.body.locals).first(function.parameters),
                             [&](const sys::Local& parameter) { return holds_sequence(types, parameter.type); });
}

TypeId sized_for(Types& types, TypeId type, const Expr& value) {
  if (types[type].kind != sys::Type::Kind::Sequence) return type;
  return types.array_of(types[type].element, types[value.type].length);
}

ProcedureId function_in(Place& place, const sys::Function& function, std::uint32_t index,
                        std::span<const Expr> arguments) {
  Types& types = place.unit.types();
  Procedure procedure{.name = "fn " + function.name,
                      .role = function.external ? Procedure::Role::Extern : Procedure::Role::Function,
                      .element = index,
                      .where = function.where,
                      .result = function.result};
  for (std::uint32_t i = 0; i < function.parameters; ++i) {
    const sys::Local& parameter = function.body.locals[i];
    const bool is_sequence = types[parameter.type].kind == sys::Type::Kind::Sequence;
    place.unit.add_parameter(procedure, parameter.name, is_sequence ? arguments[i].type : parameter.type);
    if (is_sequence) procedure.name += fmt::format("[{}]", types[arguments[i].type].length);
  }
  if (const ProcedureId known = place.unit.unit().procedures.find(procedure.name)) return known;
  const auto is_unsized = [&](const sys::Local& parameter) { return holds_sequence(types, parameter.type); };
  if (holds_sequence(types, function.result) || std::ranges::any_of(procedure.locals, is_unsized))
    throw Refusal(function.where,
                  fmt::format("`{}` gives a sequence or takes one inside another value, so only a log can be its input",
                              function.name),
                  "use an array of fixed length");

  BodyLowering body(place, procedure, function.body);
  body.take_parameters();
  procedure.body = function.external ? stand_in(place, procedure) : body.actions(function.body.actions);
  return place.unit.add(std::move(procedure));
}

} // namespace archec::lower
