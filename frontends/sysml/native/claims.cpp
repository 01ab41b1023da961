#include "native/claims.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

Expr all_of(const std::vector<Expr>& conditions) {
  Expr all = conditions[0];
  for (const Expr& next : std::span(conditions).subspan(1))
    all = operation(Op::And, next.where, {std::move(all), next});
  return all;
}

} // namespace

bool Claims::is_requirement(const Element& member) {
  if (member.is_definition() || member.role == "satisfy") return false;
  return member.kind == "requirement" ||
         (member.role == "require" && std::ranges::count(t_.names.lineage(member), "requirement", &Element::kind) > 0);
}

bool Claims::has_constraints(const Element& requirement) {
  std::set<const Element*> seen{&requirement};
  for (Elements open{&requirement}; !open.empty();) {
    const Element* next = open.back();
    open.pop_back();
    for (const Element* member : t_.names.members(*next)) {
      if (!is_requirement(*member) && member->is_usage({"constraint"})) return true;
      if (is_requirement(*member) && seen.insert(member).second) open.push_back(member);
    }
  }
  return false;
}

std::vector<const Frame*> Claims::applications(const Frame& requirement) {
  std::vector<const Frame*> all;
  for (const Frame* subject : t_.frames.members(requirement)) {
    if (subject->element->kind != "subject" || &t_.frames.followed(*subject) != subject) continue;
    const Elements& layers = t_.names.lineage(*subject->element);
    const auto type = std::ranges::find_if(layers, &Element::is_definition);
    for (const Instance& instance : systems_.instances())
      if (type != layers.end() && t_.names.is_a(*instance.frame->element, **type))
        all.push_back(&t_.frames.make(*requirement.element, requirement.outer, instance.frame));
  }
  if (all.empty()) all.push_back(&requirement);
  return all;
}

std::vector<const Frame*> Claims::nested(const Frame& member) {
  const Frame* subject = member.outer->subject;
  for (const Frame* feature : t_.frames.members(*member.outer))
    if (feature->element->kind == "subject") subject = &t_.frames.followed(*feature);
  for (const Frame* feature : t_.frames.members(member))
    if (feature->element->kind == "subject" && t_.frames.value_of(*feature)) subject = nullptr;
  return applications(t_.frames.make(*member.element, member.outer, subject));
}

void Claims::add_constraint(const Frame& constraint, Values& values, std::vector<Expr>& conditions, Claim& claim) {
  const Element& element = *constraint.element;
  const Given given = t_.frames.value_of(constraint);
  const std::size_t before = conditions.size();
  if (!t_.names.outside_generals(element).empty()) throw Unfit{"a constraint's definition is not declared"};
  for (const Element* layer : t_.names.lineage(element)) {
    if (layer->has("result") && given && &*layer->value != given.value)
      throw Unfit{"a constraint has several conditions"};
    for (const Element* detail : layer->children) {
      if (detail->kind == "constraint") throw Unfit{"a constraint has others inside it"};
      if (is_arche(*detail)) conditions.push_back(t_.embedded.formula(*detail));
      claim.is_temporal = claim.is_temporal || is_arche(*detail);
    }
  }
  if (given) {
    t_.trials.attempt(given.value->span);
    conditions.push_back(values.of(*given.value, given.site));
  }
  if (conditions.size() != before + 1) throw Unfit{"a constraint is in words, or in another language"};
  if (element.has("not")) conditions.back() = operation(Op::Not, conditions.back().where, {conditions.back()});
}

Claims::Claim Claims::claim_of(const Frame& requirement, Values& values) {
  const Element& element = *requirement.element;
  const Deeper deeper(depth_, element.name.where);
  Claim claim;
  if (element.role == "assert") {
    add_constraint(requirement, values, claim.required, claim);
    return claim;
  }
  for (const Frame* around = requirement.outer; around != nullptr; around = around->outer)
    if (around->element == &element) throw Unfit{"it requires itself"};
  if (!t_.names.outside_generals(element).empty()) throw Unfit{"a requirement that it builds on is not declared"};
  if (t_.frames.value_of(requirement)) throw Unfit{"it has a result of its own"};
  for (const Frame* member : t_.frames.members(requirement)) {
    const Element& part = *member->element;
    if (is_requirement(part)) {
      for (const Frame* applied : nested(*member)) {
        Claim inner = claim_of(*applied, values);
        claim.is_temporal = claim.is_temporal || inner.is_temporal;
        std::ranges::move(implications(std::move(inner)), std::back_inserter(claim.required));
      }
    } else if (part.is_usage({"constraint"})) {
      add_constraint(*member, values, part.role == "assume" ? claim.assumed : claim.required, claim);
    } else if (part.is_usage({"concern", "binding", "rep"})) {
      throw Unfit{fmt::format("it has a {}", kind_of(part))};
    }
  }
  if (claim.required.empty()) throw Unfit{"it, or a requirement in it, requires no constraint"};
  if (claim.is_temporal && !claim.assumed.empty()) throw Unfit{"an assumption stands beside a formula in Arche"};
  return claim;
}

std::vector<Expr> Claims::implications(Claim claim) {
  if (!claim.assumed.empty())
    for (Expr& required : claim.required)
      required = operation(Op::Implies, required.where, {all_of(claim.assumed), required});
  return std::move(claim.required);
}

void Claims::check_known(const Frame& variable, const Blueprint& owner, const std::string& doubt, Location where) {
  const Element& attribute = *variable.element;
  if (owner.open_variables.contains(&variable) && !t_.frames.is_assigned(attribute))
    throw Unfit{fmt::format("`{}` has no value that archec knows", attribute.name.text), where};
  if (!doubt.empty() && !t_.frames.value_of(variable).is_fixed) throw Unfit{doubt, where};
}

std::optional<Expr> Claims::read_in_system(const Frame& feature, Location where, Properties& properties) {
  const Frame* part = t_.frames.part_of(feature.outer);
  if (part == nullptr) return std::nullopt;
  const Instance* instance = systems_.find(part);
  if (instance == nullptr && t_.frames.value_of(feature).is_fixed) return std::nullopt;
  if (instance == nullptr) throw NeedsContract();
  const Blueprint& owner = *instance->blueprint;
  const Frame& own = t_.frames.moved(feature, *part, *owner.root);
  if (owner.items.contains(&own)) throw NeedsContract();
  const std::string& doubt = instance->system->blueprint->doubt;
  if (owner.open_variables.contains(&own) || owner.variables.contains(&own)) check_known(own, owner, doubt, where);
  // No proof passes in a system with a doubt, unless it reads nothing of it.
  if (!owner.variables.contains(&own) || !doubt.empty()) return std::nullopt;
  if (properties.system != nullptr && properties.system != instance->system)
    throw Unfit{"it speaks of several systems"};
  properties.system = instance->system;
  if (instance->routes.size() > 1 && array_ != nullptr && array_ != instance)
    throw Unfit{"it speaks of several arrays of parts"};
  if (instance->routes.size() > 1) array_ = instance;
  return member(path_along(instance->routes[instance == array_ ? position_ : 0], where),
                {owner.variables.at(&own), where});
}

Claims::Properties Claims::properties(const Frame& requirement) {
  Properties made;
  Values values(t_, data_, [&](const Frame& feature, Location where) { return read_in_system(feature, where, made); });
  array_ = nullptr;
  for (position_ = 0; position_ == 0 || (array_ != nullptr && position_ < array_->routes.size()); ++position_) {
    Claim claim = claim_of(requirement, values);
    made.is_temporal = claim.is_temporal;
    if (claim.is_temporal)
      for (const Instance& instance : systems_.instances())
        if (!instance.blueprint->doubt.empty()) throw Unfit{instance.blueprint->doubt};
    std::ranges::move(implications(std::move(claim)), std::back_inserter(made.formulas));
  }
  return made;
}

} // namespace archec::sysml
