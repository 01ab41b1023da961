// A body's variables. Each is declared in the innermost block that has all its uses, if possible with its first value.
#include "code/body.hpp"

#include "program/expressions.hpp"

namespace archec::c {
namespace {

using codegen::locals_in;
using prog::Expr;
using prog::Statement;
using Locals = std::set<std::uint32_t>;

bool has_local(const Expr& expr, std::uint32_t index) {
  return contains(expr, [&](const Expr& each) { return each.kind == Expr::Kind::Local && each.index == index; });
}

} // namespace

Body::Body(Source& out, Project& project, Scope& scope, const codegen::Tidied& code, const Texts& taken)
    : out_(out), types_(project.types), model_(types_.model()), scope_(scope), procedure_(code.procedure),
      expressions_(out, types_, *this), locals_(procedure_.locals.size()) {
  levels_.push_back({codegen::Identifiers(is_reserved_inside, &project.names)});
  for (const std::string& name : taken) levels_[0].names.add(name);
  survey(code);
}

void Body::survey(const codegen::Tidied& code) {
  for (std::size_t i = 0; i < locals_.size(); ++i) {
    const prog::TypeId type = procedure_.locals[i].type;
    const bool is_narrowed = code.ranges[i].low.known() && model_[type].kind != sys::Type::Kind::Duration;
    if (!model_.is_compound(type)) locals_[i].type = is_narrowed ? narrowest(code.ranges[i]) : types_.scalar_of(type);
  }
  for_each_statement(procedure_.body, [&](const Statement& statement) {
    const Expr* target = codegen::target_of(statement);
    const Expr* whole = target != nullptr ? &codegen::whole_of(*target) : nullptr;
    for (const Expr& operand : statement.operands)
      contains(operand, [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Local && &expr != whole) locals_[expr.index].is_read = true;
        return false;
      });
    if (whole == nullptr || whole->kind != Expr::Kind::Local) return;
    ++locals_[whole->index].stores;
    if (statement.has_result && scope_.procedure_of(statement.callee).role == prog::Procedure::Role::Extern &&
        !model_.is_compound(whole->type))
      locals_[whole->index].type = types_.by_bits(whole->type);
  });
}

std::string Body::type_of(std::uint32_t local) {
  const prog::TypeId type = procedure_.locals[local].type;
  const bool is_integer = model_[type].kind == sys::Type::Kind::Integer;
  return is_integer ? name_of(locals_[local].type) : types_.name_of(type);
}

Texts Body::parameters() {
  Texts all;
  for (std::uint32_t i = 0; i < procedure_.parameters; ++i) {
    const prog::TypeId type = procedure_.locals[i].type;
    if (types_.is_empty(type)) continue;
    const bool is_pointer = model_.is_compound(type);
    locals_[i].name = (is_pointer ? "*" : "") + levels_[0].names.add(stem_of(procedure_.locals[i].name));
    all.push_back(declared((is_pointer ? "const " : "") + type_of(i), locals_[i].name));
  }
  return all;
}

std::string Body::temporary(const std::string& type, const std::string& name, const std::string& initial) {
  const std::string own = levels_.back().names.add(stem_of(name));
  out_.line("{}{};", declared(type, own), initial.empty() ? "" : " = " + initial);
  return own;
}

std::string Body::table(const Expr& constant, prog::TypeId type) {
  const Value* items = constant.is_constant() && constant.type == type ? constant.value.as_list().data() : nullptr;
  for (const Level& level : levels_)
    if (const auto known = level.tables.find(items); known != level.tables.end() && items != nullptr)
      return known->second;
  return levels_.back().tables[items] =
             temporary("static const " + types_.name_of(type), "table", expressions_.initializer(constant, type));
}

Code Body::leaf(const Expr& expr) {
  if (expr.kind == Expr::Kind::Local) return {locals_[expr.index].name, locals_[expr.index].type};
  return expr.is_constant() ? Code{table(expr, expr.type)} : scope_.read(expr, out_);
}

void Body::block(const prog::Block& statements) {
  open_level();
  std::map<std::uint32_t, std::size_t> last_uses;
  std::vector<Locals> uses;
  for (const Statement& each : statements) {
    for (const std::uint32_t local : uses.emplace_back(locals_in({&each, 1}))) last_uses[local] = uses.size() - 1;
  }
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const Source::From from(out_, statements[i].where);
    for (const std::uint32_t local : uses[i]) declare_for(statements[i], local, last_uses[local] > i);
    statement(statements[i]);
  }
  levels_.pop_back();
}

void Body::declare_for(const Statement& statement, std::uint32_t local, bool is_used_later) {
  const prog::TypeId type = procedure_.locals[local].type;
  if (!locals_[local].name.empty() || types_.is_empty(type)) return;
  const Expr* target = codegen::target_of(statement);
  const auto operands = std::ranges::count_if(statement.operands, [&](const Expr& e) { return has_local(e, local); });
  const bool is_set = target != nullptr && target->kind == Expr::Kind::Local && target->index == local && operands == 1;
  if (is_set && (statement.kind != Statement::Kind::Repeat || !is_used_later)) return;
  const auto blocks = std::ranges::count_if(statement.blocks,
                                            [&](const prog::Block& inner) { return locals_in(inner).contains(local); });
  if (!is_used_later && operands == 0 && blocks == 1) return;
  const std::string zero =
      model_.is_compound(type) ? "{0}" : expressions_.as(prog::zero(model_, type), locals_[local].type);
  locals_[local].name = temporary(type_of(local), procedure_.locals[local].name, zero);
  if (!locals_[local].is_read) out_.line("(void){};", locals_[local].name);
}

bool Body::declares_before(const Statement& statement) const {
  std::map<std::uint32_t, int> blocks;
  for (const prog::Block& inner : statement.blocks)
    for (const std::uint32_t local : locals_in(inner)) ++blocks[local];
  return std::ranges::any_of(blocks,
                             [&](const auto& each) { return each.second > 1 && locals_[each.first].name.empty(); });
}

void Body::put_into(const Expr& target, const std::function<std::string(Scalar)>& value) {
  if (target.kind != Expr::Kind::Local || !locals_[target.index].name.empty()) {
    const Code place = expressions_.place(target);
    return out_.line("{} = {};", place.text, value(place.type));
  }
  Local& local = locals_[target.index];
  const std::string initial = value(local.type);
  const bool is_constant = local.stores == 1 && !initial.empty() && local.type != Scalar::Text;
  local.name =
      temporary((is_constant ? "const " : "") + type_of(target.index), procedure_.locals[target.index].name, initial);
  if (!local.is_read) out_.line("(void){}{};", initial.empty() ? "&" : "", local.name);
}

} // namespace archec::c
