// In Java and its kin a field, a parameter or a local hides an attribute, and `this.` reaches past it.
// In Arche an attribute hides a field, and nothing reaches past a local.
#include "code/code.hpp"

namespace archec::xmi {
namespace {

class Binding {
public:
  Binding(const Code& code, const Scope& scope)
      : scope_(scope), locals_(scope.parameters), assigning_declares_(code.language.ends_with("ython")) {}

  void collect(Expr& expr) {
    if (expr.op == Op::Name) names_.push_back(&expr);
    if (expr.op == Op::All || expr.op == Op::Any) locals_.insert(expr.text);
    if (expr.op == Op::Member && expr.operands[0].op == Op::Name && expr.operands[0].text == "msg")
      spelt_out_.insert(expr.text);
    for (Expr& operand : expr.operands) collect(operand);
  }

  void collect(model::Block& block) {
    for (model::Action& action : block) {
      if (!action.name.text.empty()) locals_.insert(action.name.text);
      if (assigning_declares_ && action.kind == model::Action::Kind::Assign && action.operands[0].op == Op::Name)
        locals_.insert(action.operands[0].text);
      for (Expr& operand : action.operands) collect(operand);
      collect(action.body);
      collect(action.otherwise);
    }
  }

  bool bind_all() const {
    return std::ranges::all_of(names_, [&](Expr* name) { return bind(*name); });
  }

private:
  bool bind(Expr& name) const {
    const bool is_own = name.text.starts_with(own_prefix);
    if (is_own) name.text.erase(0, own_prefix.size());
    const bool is_local = locals_.contains(name.text);
    const bool is_field = scope_.fields.contains(name.text);
    const bool is_attribute = scope_.attributes.contains(name.text);
    if (is_own) return !is_local && (is_attribute || !is_field);
    // Whoever writes `n = msg.n` means the attribute by `n`.
    if (!is_field || !is_attribute || spelt_out_.contains(name.text)) return true;
    name = member(named({"msg", name.where}), name.text);
    return !is_local;
  }

  const Scope& scope_;
  std::set<std::string> locals_;
  bool assigning_declares_;
  std::set<std::string> spelt_out_; ///< The fields that are written with `msg.`.
  std::vector<Expr*> names_;
};

template <class Piece>
bool bind_names_in(Piece& piece, const Code& code, const Scope& scope) {
  if (code.language == "arche") return true;
  Binding binding(code, scope);
  binding.collect(piece);
  return binding.bind_all();
}

} // namespace

bool bind_names(Expr& expr, const Code& code, const Scope& scope) { return bind_names_in(expr, code, scope); }
bool bind_names(model::Block& block, const Code& code, const Scope& scope) { return bind_names_in(block, code, scope); }

} // namespace archec::xmi
