#include "lower/environment.hpp"

#include "analysis/domain.hpp"
#include "base/units.hpp"
#include "lower/sends.hpp"

#include <cmath>
#include <fmt/core.h>

namespace archec::lower {
namespace {

using sys::Number;
using sys::ValueSet;
using Relation = sys::Comparison::Relation;

ValueSet inside(const Range& range) {
  return ValueSet::where(Relation::Inside, *sys::number_of(range.low), *sys::number_of(range.high));
}

ValueSet any_of(std::span<const Range> ranges) {
  ValueSet outside = ~ValueSet();
  for (const Range& range : ranges) outside = outside & ~inside(range);
  return ~outside;
}

/// The first value of the type from `end` on, going `toward` the other end.
template <class Real>
double real_from(Number end, bool included, Real toward) {
  const auto nearest = static_cast<Real>(end);
  const bool is_inside = nearest == end ? included : (nearest > end) == (toward > 0);
  return is_inside ? nearest : std::nextafter(nearest, toward);
}

Value value_from(const sys::Type& type, Number end, bool included, double toward) {
  if (type.kind != sys::Type::Kind::Real) return Value::whole(end);
  return Value::real(type.bits == 32 ? real_from(end, included, static_cast<float>(toward))
                                     : real_from(end, included, toward));
}

bool is_kept_by_each_message(const sys::Clause& clause) {
  return clause.assumes && !clause.eventually && !clause.within;
}

/// One message at one open port.
class InputLowering {
public:
  InputLowering(const sys::System& system, UnitBuilder& driver, const Gate& at, sys::MessageId message)
      : system_(system), types_(driver.types()), at_(at), id_(message), message_(system.messages[message]) {}

  /// False if some field has no value that is allowed.
  bool choose_fields(const Expr& fields, Block& out) const {
    out.push_back(assign(fields, zero(types_, fields.type)));
    for (const sys::FieldId id : message_.fields.ids()) {
      const sys::Field& field = message_.fields[id];
      if (field.counter || field.checksum || !field.unusable.empty()) continue;
      if (!choose_scalars(id, field.type, field.name, member(types_, fields, id.index()), out)) return false;
    }
    return true;
  }

private:
  bool choose_scalars(sys::FieldId field, TypeId declared, const std::string& path, const Expr& target,
                      Block& out) const {
    const sys::Type& type = types_[declared];
    for (std::size_t i = 0; i < types_.pieces_in(declared); ++i) {
      const std::string inner = type.is_list() ? fmt::format("{}[{}]", path, i) : path + "." + type.members[i].name;
      if (!choose_scalars(field, types_.piece_of(declared, i), inner, piece(types_, target, i), out)) return false;
    }
    if (!type.is_scalar()) return true;

    std::vector<Range> among;
    const ValueSet values = sys::Domain::of(message_.fields[field], type).keep(allowed(field, type, path));
    for (const sys::Interval& each : values.intervals())
      if (const Range range{value_from(type, each.low, each.has_low, HUGE_VAL),
                            value_from(type, each.high, each.has_high, -HUGE_VAL)};
          range.low <= range.high)
        among.push_back(range);
    if (among.empty()) return false;
    out.push_back(choose(target, Choice::Input, std::move(among)));
    if (types_.is_real(declared)) {
      Expr drawn = target;
      drawn.type = sys::types::real;
      out.push_back(assign(target, fit(types_, std::move(drawn), target.type)));
    }
    return true;
  }

  ValueSet allowed(sys::FieldId field, const sys::Type& type, const std::string& path) const {
    ValueSet values = inside(type.range.value_or(limits_of(type)));
    if (type.kind == sys::Type::Kind::Enum) {
      std::vector<Range> labels;
      labels.reserve(type.labels.size());
      for (const sys::Label& label : type.labels) labels.push_back({label.value, label.value});
      values = values & any_of(labels);
    }
    for (const sys::Bound& bound : system_.bounds)
      if (bound.message == id_ && bound.field == field) values = values & any_of(bound.values);
    for (const sys::Clause& clause : system_.component_of(at_.part).contract)
      for (const sys::Term& term : clause.terms)
        if (is_kept_by_each_message(clause) && term.comparison && speaks_of(term, path))
          values = values & meeting(*term.comparison, type);
    return values;
  }

  bool speaks_of(const sys::Term& term, const std::string& path) const {
    return std::ranges::any_of(term.fields, [&](const sys::PortField& at) {
      return at.port == at_.port && at.message == id_ && at.path == path;
    });
  }

  static ValueSet meeting(const sys::Comparison& comparison, const sys::Type& type) {
    const auto unit = static_cast<Number>(comparison.unit == "ns" ? time_unit(type.unit).value_or(1) : 1);
    return ValueSet::where(comparison.relation, sys::number_of(comparison.value).value_or(0) / unit,
                           sys::number_of(comparison.high).value_or(0) / unit);
  }

  const sys::System& system_;
  const Types& types_;
  Gate at_;
  sys::MessageId id_;
  const sys::Message& message_;
};

std::vector<Gate> open_inputs(const sys::System& system) {
  std::set<sys::LinkEnd> linked;
  for (const sys::Link& link : system.links) linked.insert({link.from, link.to});
  std::vector<Gate> open;
  for (const sys::PartId part : system.parts.ids())
    for (const sys::PortId port : system.component_of(part).ports.ids())
      if (system.port_at({part, port}).input && !linked.contains({part, port})) open.push_back({part, port});
  return open;
}

void doubt(Environment& environment, Location where, std::string message) {
  environment.doubts.emplace_back(Severity::Warning, "doubtful-input", where, std::move(message));
}

void doubt_what_is_left_out(const sys::System& system, const Gate& at, Environment& environment) {
  const std::string port = port_name(system, at.part, at.port);
  for (const sys::MessageId message : system.port_at({at.part, at.port}).receives)
    if (system.messages[message].log_only)
      doubt(environment, system.messages[message].where,
            fmt::format("`{}` gets no `{}`, since a string or a sequence cannot be drawn", port,
                        system.messages[message].name));
  for (const sys::Clause& clause : system.component_of(at.part).contract)
    for (const sys::Term& term : clause.terms)
      if (clause.assumes && (!term.comparison || !is_kept_by_each_message(clause)) &&
          std::ranges::count(term.fields, at.port, &sys::PortField::port) > 0)
        doubt(environment, term.where,
              fmt::format("the inputs of `{}` may break this, since it does not simply compare a field with a constant",
                          port));
}

void add_inputs(const Program& program, UnitBuilder& driver, Environment& environment) {
  const sys::System& system = program.system;
  Sends sends(program, driver);
  environment.open_ports = open_inputs(system);
  for (const Gate& at : environment.open_ports) {
    const sys::Port& port = system.port_at({at.part, at.port});
    const std::string name = port_name(system, at.part, at.port);
    doubt_what_is_left_out(system, at, environment);
    for (const sys::MessageId message : messages_at(system, port, false)) {
      Procedure input{.name = fmt::format("input {} {}", name, system.messages[message].name),
                      .role = Procedure::Role::Step,
                      .where = port.where};
      const Expr fields = driver.add_local(input, "msg", driver.types().of(message));
      if (!InputLowering(system, driver, at, message).choose_fields(fields, input.body)) {
        doubt(environment, port.where,
              fmt::format("`{}` gets no `{}`, since its ranges, bounds and assumptions leave a field no value", name,
                          system.messages[message].name));
        continue;
      }
      Statement giving = send_statement(fields, at.part, at.port, message, port.where);
      giving.kind = Statement::Kind::Input;
      sends.add(std::move(giving), name, {}, input.body);
      environment.inputs.push_back({at, message, driver.add(std::move(input))});
    }
  }
}

} // namespace

std::unique_ptr<Environment> environment_of(Program& program, Catalogue* plugins, bool all_faults) {
  auto environment = std::make_unique<Environment>();
  environment->rig.driver.name = "the environment";
  UnitBuilder driver(program.types, environment->rig.driver, &program);
  add_inputs(program, driver, *environment);
  if (plugins != nullptr)
    environment->modes = add_failure_modes(program, environment->rig, driver, *plugins, all_faults);
  return environment;
}

} // namespace archec::lower
