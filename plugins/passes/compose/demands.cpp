#include "demands.hpp"

#include "syntax/sentence.hpp"

#include <utility>

namespace archec::compose {
namespace {

using model::Expr;
using model::Op;

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (std::ranges::count(items, item) == 0) items.push_back(item);
}

const Expr& root_of(const Expr& path) {
  return path.op == Op::Member || path.op == Op::Index ? root_of(path.operands[0]) : path;
}

/// Empty unless it is only names and dots.
std::string dotted(const Expr& path) {
  if (path.op != Op::Member) return path.op == Op::Name ? path.text : "";
  const std::string of = dotted(path.operands[0]);
  return of.empty() ? "" : of + "." + path.text;
}

class Reader {
public:
  Reader(const model::Model& model, const sys::System& library) : library_(library) {
    for (const model::Unit& unit : model.units) {
      for (const model::Define& define : unit.file->defines)
        definitions_[unit.prefix + define.name.text] = {&define.value, &unit};
      for (const model::Constant& constant : unit.file->constants) values_.insert(unit.prefix + constant.name.text);
      for (const model::Enum& type : unit.file->enums) values_.insert(unit.prefix + type.name.text);
    }
  }

  void read(const model::Requirement& written, const model::Unit& unit, std::vector<Demand>& demands) {
    prefix_ = unit.prefix;
    demand_ = {prefix_ + written.id.text, &written};
    for (const auto* formulas : {&written.properties, &written.metrics})
      for (const Expr& formula : *formulas) read(formula);
    for (const model::Sentence& sentence : written.sentences) read(sentence);
    // Beside a formula, a text may only happen to have a sentence's shape.
    if (written.text && !demand_.is_formal())
      if (const auto sentence = syntax::read_sentence(written.text->text, written.text->where).sentence)
        read(*sentence);
    if (demand_.is_formal())
      for (const Expr& condition : written.conditions) read(condition);
    demands.push_back(std::move(demand_));
    for (const model::Requirement& child : written.children) read(child, unit, demands);
  }

private:
  void read(const model::Sentence& sentence) {
    using Response = model::Sentence::Response;
    if (sentence.trigger) read(*sentence.trigger);
    if (sentence.condition) read(*sentence.condition);
    if (sentence.subject) add_role(*sentence.subject);
    demand_.reads_a_state = demand_.reads_a_state || (sentence.response == Response::BeIn && !sentence.subject);
    if (sentence.response != Response::BeIn) read(sentence.object);
  }

  void read(const Expr& expr) {
    const std::vector<Expr>& operands = expr.operands;
    if (is_declared(dotted(expr))) return;
    if (expr.op == Op::In && operands[1].op != Op::Range) return add_role(operands[0]);
    if (expr.op == Op::Member && operands[0].op == Op::Name) {
      if (!is_declared(operands[0].text) && !is_declared(expr.text) && !bound_.contains(operands[0].text))
        add_role(expr);
      return;
    }
    const bool is_event = expr.op == Op::Receives || expr.op == Op::Sends;
    if (is_event) add_role(operands[0]);
    if (expr.op == Op::All || expr.op == Op::Any) bound_.insert(expr.text);
    for (std::size_t i = is_event || expr.op == Op::Call ? 1 : 0; i < operands.size(); ++i) read(operands[i]);
  }

  void add_role(const Expr& path) {
    if (root_of(path).op == Op::Name) add_once(demand_.roles, root_of(path).text);
  }

  /// Notes it if it is a message, and follows it if it is a definition.
  bool is_declared(const std::string& name) {
    if (name.empty()) return false;
    for (const std::string& full : {prefix_ + name, name}) {
      const sys::MessageId message = library_.messages.find(full);
      if (message) add_once(demand_.messages, message);
      const auto definition = definitions_.find(full);
      if (definition != definitions_.end() && demand_.definitions.insert(full).second) {
        const std::string outer = std::exchange(prefix_, definition->second.second->prefix);
        read(*definition->second.first);
        prefix_ = outer;
      }
      if (message || definition != definitions_.end() || values_.contains(full)) return true;
    }
    return false;
  }

  const sys::System& library_;
  std::map<std::string, std::pair<const Expr*, const model::Unit*>> definitions_;
  std::set<std::string> values_;
  std::set<std::string> bound_; ///< By quantifiers.
  std::string prefix_;
  Demand demand_;
};

} // namespace

std::vector<Demand> demands_of(const model::Model& model, const sys::System& library) {
  Reader reader(model, library);
  std::vector<Demand> demands;
  for (const model::Unit& unit : model.units)
    for (const model::Requirement& requirement : unit.file->requirements) reader.read(requirement, unit, demands);
  return demands;
}

} // namespace archec::compose
