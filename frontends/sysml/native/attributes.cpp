// Attributes, as variables. One that the model gives no value starts at zero in a test, and at any value in a proof.
#include "native/blueprints.hpp"

namespace archec::sysml {
namespace {

class Attributes {
public:
  Attributes(Translation& t, Data& data, Blueprint& blueprint, model::Block& start)
      : t_(t), data_(data), blueprint_(blueprint), start_(start) {}

  void add(const Frame& frame) {
    const Element& usage = *frame.element;
    const Given given = t_.frames.value_of(frame);
    model::Variable variable{.doc = text_of(usage).text, .type = data_.type_of(frame)};
    is_local_ = frame.outer->element->kind == "state" && frame.outer->element->owner->kind == "state";
    if (given) variable.initial = constant(frame, given);
    if (!variable.type && !variable.initial) throw Unfit{"neither its type nor its value says what it can hold"};
    variable.name = blueprint_.member_names.claim(Namer::name_for(usage));

    if (!variable.initial) {
      set(frame, named(variable.name), *variable.type);
    } else if (is_local_) {
      start_.push_back(assignment(named(variable.name), *variable.initial));
    }
    blueprint_.variables[&frame] = variable.name.text;
    const bool is_parameter = variable.initial && !is_local_ && (usage.has("constant") || usage.has("readonly"));
    (is_parameter ? blueprint_.component.parameters : blueprint_.component.variables).push_back(std::move(variable));
  }

private:
  /// With the values that other attributes start with written out.
  std::optional<Expr> constant(const Frame& frame, const Given& given) {
    try {
      t_.trials.attempt(given.value->span);
      return start_value(frame, given);
    } catch (const Unfit& unfit) {
      if (given.is_fixed) throw Unfit{"its value is no constant: " + unfit.why};
      t_.ledger.skip("value of an attribute", {frame.element->name.text, given.value->span.where}, unfit.why);
      return std::nullopt;
    }
  }

  Expr start_value(const Frame& frame, const Given& given) {
    const Deeper deeper(depth_, given.value->span.where);
    if (!open_.insert(&frame).second) throw Unfit{"its value depends on itself"};
    const auto other = [&](const Frame& feature, Location where) -> std::optional<Expr> {
      const Given theirs = t_.frames.value_of(feature);
      const bool stays_true = (!given.is_fixed && !is_local_) || !t_.frames.is_assigned(*feature.element);
      if (!theirs || !stays_true || !feature.lies_in(*blueprint_.root)) return std::nullopt;
      Expr value = start_value(feature, theirs);
      relocate(value, where);
      return value;
    };
    Expr value = Values(t_, data_, other).of(*given.value, given.site);
    open_.erase(&frame);
    return value;
  }

  void set(const Frame& frame, const Expr& target, const model::TypeRef& type) {
    const Element* definition = data_.definition_of(*frame.element);
    if (definition == nullptr || definition->kind == "enum" || !type.lengths.empty())
      return leave_open(frame, target, type);
    for (const Frame* part : t_.frames.members(frame)) {
      if (!data_.has_member(type, *part->element)) continue;
      t_.attempt(*part->element, [&] {
        const std::optional<model::TypeRef> its_type = data_.type_of(*part);
        if (!its_type) throw Unfit{"its type does not say what its values are"};
        const Expr inner = member(target, {Namer::name_for(*part->element).text, target.where});
        const Given given = t_.frames.value_of(*part);
        if (std::optional<Expr> value = given ? constant(*part, given) : std::nullopt)
          start_.push_back(assignment(inner, std::move(*value)));
        else
          set(*part, inner, *its_type);
      });
    }
  }

  void leave_open(const Frame& frame, const Expr& target, const model::TypeRef& type) {
    blueprint_.open_variables.insert(&frame);
    model::Action any = assignment(target, blueprint_.any_value(type, target.where));
    if (type.name.text == "bool" && type.lengths.empty()) return start_.push_back(std::move(any));
    start_.push_back({.kind = model::Action::Kind::If,
                      .where = target.where,
                      .operands = {blueprint_.either(target.where)},
                      .body = {std::move(any)}});
  }

  Translation& t_;
  Data& data_;
  Blueprint& blueprint_;
  model::Block& start_;
  std::set<const Frame*> open_;
  bool is_local_ = false; ///< It starts anew with each visit to its state, when others may have changed.
  int depth_ = 0;
};

} // namespace

void add_attributes(Translation& t, Data& data, Blueprint& blueprint, const Frame& owner, model::Block& start) {
  for (const Frame* member : t.frames.members(owner)) {
    const Element& usage = *member->element;
    if (!usage.is_usage({"attribute", "item", ""}) || blueprint.ports.contains(member)) continue;
    const bool is_bound_parameter = usage.has("in") && t.frames.value_of(*member);
    if (&t.frames.followed(*member) != member && (usage.has("ref") || is_bound_parameter))
      t.carry(usage);
    else if (t.frames.part_of(member) == member)
      t.ledger.skip(usage, "it only refers to a part, and does not say which");
    else
      t.attempt(usage, [&] { Attributes(t, data, blueprint, start).add(*member); });
  }
}

Values::Reader own_variables(Translation& t, const Blueprint& blueprint) {
  return [&t, &blueprint](const Frame& feature, Location where) {
    const auto variable = blueprint.variables.find(t.frames.within(&feature, *blueprint.root));
    return variable == blueprint.variables.end() ? std::nullopt : std::optional(named({variable->second, where}));
  };
}

} // namespace archec::sysml
