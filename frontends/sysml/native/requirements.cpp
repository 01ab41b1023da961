#include "native/requirements.hpp"

#include "native/uses.hpp"
#include "syntax/print.hpp"
#include "syntax/sentence.hpp"

namespace archec::sysml {
namespace {

class Requirements {
public:
  Requirements(Translation& t, Data& data, Blueprints& blueprints, const Systems& systems)
      : t_(t), blueprints_(blueprints), systems_(systems), claims_(t, data, blueprints, systems),
        contracts_(t, blueprints, systems), uses_(find_uses(t, claims_, systems)) {}

  void add_all() {
    const Elements all = t_.all({"requirement", "constraint"});
    for (const Element* element : all)
      if (uses_.contains(element)) ids_[element] = id_for(*element);
    for (const Element* connection : t_.all({"connection"})) add_derivation(*connection);
    for (const Element* element : all)
      if (ids_.contains(element) && !ids_.contains(element->owner))
        t_.file.requirements.push_back(requirement(*element));
    contracts_.deliver();
    for (const Element* verification : t_.all({"verification"})) add_plan(*verification);
  }

private:
  Name id_for(const Element& element) {
    const bool has_id = !model::as_name(element.short_name.text).empty();
    const Name wanted =
        has_id ? Name{model::as_name(element.short_name.text), element.short_name.where} : Namer::name_for(element);
    return id_names_.claim(wanted, element.owner);
  }

  void add_derivation(const Element& connection) {
    const Derivation derivation = derivation_in(t_.names, connection);
    if (derivation.derived.empty() && metadata_of(connection, "derivation") != nullptr && !connection.is_definition())
      t_.ledger.skip(connection, "one of its ends is no requirement that is declared");
    for (const Element* derived : derivation.derived)
      for (const Element* original : derivation.originals) {
        if (!ids_.contains(derived) || !ids_.contains(original) || derived == original) return;
        derived_from_[derived].push_back({ids_[original].text, connection.span.where});
      }
    if (derivation.derived.empty()) return;
    t_.ledger.carry_all(connection);
    for (const Element* child : connection.children) {
      if (child == metadata_of(connection, "derivation")) t_.ledger.carry(*child);
      for (const char* mark : {"original", "derive"})
        if (const Element* metadata = metadata_of(*child, mark)) t_.ledger.carry(*metadata);
    }
  }

  model::Requirement requirement(const Element& element) {
    model::Requirement made{.id = ids_[&element], .derived_from = derived_from_[&element]};
    if (made.id.where != element.name.where) made.title = model::as_name(element.name.text);
    for (const Element* general : t_.names.generals(element))
      if (ids_.contains(general)) made.derived_from.push_back({ids_[general].text, made.id.where});
    std::erase_if(uses_[&element], [](const Use& use) { return use.is_denied; });
    const bool is_words = element.role != "assert" && !claims_.has_constraints(element);
    const bool is_whole = is_words ? !uses_[&element].empty() : add_constraints(element, made);
    add_text(element, is_whole, made);
    for (const Use& use : uses_[&element]) add_satisfier(use, made);
    t_.ledger.carry(element);
    for (const Element* child : element.children) {
      if (ids_.contains(child)) made.children.push_back(requirement(*child));
      if (child->kind == "subject" || (child->role == "require" && claims_.is_requirement(*child)))
        t_.ledger.carry_all(*child);
    }
    return made;
  }

  /// False unless its own verdict will stand for all of them.
  bool add_constraints(const Element& element, model::Requirement& made) {
    std::map<std::string, std::vector<Expr>> by_system;
    std::vector<Claims::Contract> contracts;
    std::vector<const Instance*> checked;
    try {
      if (uses_[&element].empty()) throw Unfit{"the model only says what does not satisfy it"};
      for (const Use& use : uses_[&element]) {
        try {
          Claims::Properties found = claims_.properties(*use.frame);
          if (found.is_temporal || found.system != nullptr)
            checked.push_back(found.is_temporal ? nullptr : found.system);
          std::ranges::move(
              found.formulas,
              std::back_inserter(by_system[found.system != nullptr ? found.system->routes[0][0].first.text : ""]));
        } catch (const Claims::NeedsContract&) {
          contracts.push_back(claims_.contract(*use.frame));
        }
      }
    } catch (const Unfit& unfit) {
      t_.ledger.skip("check of a requirement", made.id, unfit.why);
      made.text = {model::as_name("Its constraints were skipped, since " + unfit.why + "."), made.id.where};
      carry_constraints(element);
      return false;
    }
    carry_constraints(element);
    for (const Instance* system : checked) contracts_.add_check(system);
    for (const Claims::Contract& contract : contracts) contracts_.add(contract, made.id);
    if (!contracts.empty())
      made.text = {"Its constraints became a contract, whose clauses have their own verdicts.", made.id.where};
    if (contracts.empty() && by_system.size() == 1) {
      made.properties = std::move(by_system.begin()->second);
      return true;
    }
    // A run has one system, and says nothing of the others.
    for (auto& [system, formulas] : by_system)
      made.children.push_back(
          {.id = id_names_.claim({made.id.text + "." + (system.empty() ? "values" : system), made.id.where}),
           .properties = std::move(formulas)});
    return false;
  }

  /// Those that could not be carried over are reported with their requirement.
  void carry_constraints(const Element& element) {
    if (element.role == "assert") t_.ledger.carry_all(element);
    for (const Element* member : t_.names.members(element)) {
      if (member->is_usage({"attribute", ""})) t_.carry(*member);
      if (member->kind == "constraint" && !claims_.is_requirement(*member))
        for (const Element* layer : t_.names.lineage(*member)) t_.ledger.carry_all(*layer);
    }
  }

  /// A text that is an EARS sentence gets a verdict, so it may stand only if that is the requirement's whole verdict.
  void add_text(const Element& element, bool is_whole, model::Requirement& made) {
    Name text = t_.doc_of(element);
    text.text = model::as_name(text.text);
    if (text.text.empty()) return;
    try {
      if (syntax::read_sentence(text.text, text.where).sentence) check_sentence(element, is_whole);
      made.text = std::move(text);
    } catch (const Unfit& unfit) {
      t_.ledger.skip("check of a requirement's text", made.id, unfit.why);
      made.doc = std::move(text.text);
    }
  }

  void check_sentence(const Element& element, bool is_whole) {
    if (!is_whole || !t_.names.outside_generals(element).empty()) throw Unfit{"it is only a part of what is required"};
    for (const Blueprint& blueprint : blueprints_.all())
      if (!blueprint.doubt.empty()) throw Unfit{blueprint.doubt};
    contracts_.add_check(nullptr);
  }

  void add_satisfier(const Use& use, model::Requirement& made) {
    if (use.satisfier == nullptr) return;
    const Frame* part = t_.frames.part_of(use.satisfier);
    if (part == nullptr) return t_.ledger.skip("trace to a requirement", made.id, "what satisfies it is in no part");
    const Instance* instance = systems_.find(part);
    const Blueprint& blueprint = instance != nullptr ? *instance->blueprint : blueprints_.of(*part->element);
    const auto port = blueprint.ports.find(&t_.frames.moved(*use.satisfier, *part, *blueprint.root));
    for (Route route :
         instance != nullptr ? instance->routes : std::vector<Route>{{{blueprint.component.name, std::nullopt}}}) {
      if (port != blueprint.ports.end()) route.emplace_back(blueprint.component.ports[port->second].name, std::nullopt);
      if (traced_.emplace(made.id.text, syntax::print(path_along(route, {}))).second)
        made.satisfied_by.push_back(path_along(route, use.frame->element->span.where));
    }
  }

  /// SysML's steps are no test case, so it is a plan with none.
  void add_plan(const Element& verification) {
    model::TestPlan plan{.id = plan_names_.claim(Namer::name_for(verification), verification.owner),
                         .doc = text_of(verification).text};
    for (const Element* objective : t_.names.members(verification)) {
      if (objective->kind != "objective") continue;
      t_.carry(*objective);
      for (const Element* verify : t_.names.members(*objective)) {
        const Elements& layers = t_.names.lineage(*verify);
        const auto verified = std::ranges::find_if(layers, [&](const Element* it) { return ids_.contains(it); });
        if (verify->role != "verify" || verified == layers.end()) continue;
        plan.verifies.push_back({ids_[*verified].text, verify->span.where});
        t_.ledger.carry(*verify);
      }
    }
    t_.ledger.carry(verification);
    t_.file.plans.push_back(std::move(plan));
  }

  Translation& t_;
  Blueprints& blueprints_;
  const Systems& systems_;
  Claims claims_;
  Contracts contracts_;
  std::map<const Element*, std::vector<Use>> uses_;
  Namer id_names_;
  Namer plan_names_;
  std::map<const Element*, Name> ids_;
  std::map<const Element*, std::vector<Name>> derived_from_;
  std::set<std::pair<std::string, std::string>> traced_;
};

} // namespace

void add_requirements(Translation& t, Data& data, Blueprints& blueprints, const Systems& systems) {
  Requirements(t, data, blueprints, systems).add_all();
}

} // namespace archec::sysml
