// A body's variables. Each is declared in the innermost block that has all its uses, if possible with its first value.
#include "code/body.hpp"
#include "code/flow.hpp"

#include "program/expressions.hpp"

namespace archec::embassy {

using prog::Expr;
using prog::Statement;

Body::Body(Source& out, Project& project, Scope& scope, const codegen::Tidied& code, const Texts& taken)
    : out_(out), types_(project.types), model_(types_.model()), scope_(scope), procedure_(code.procedure),
      expressions_(out, types_, *this), locals_(procedure_.locals.size()) {
  levels_.emplace_back(is_reserved, project.items.all());
  for (const std::string& name : taken) levels_[0].add(name);
  survey(code);
}

void Body::survey(const codegen::Tidied& code) {
  for (std::size_t i = 0; i < locals_.size(); ++i) {
    const prog::TypeId type = procedure_.locals[i].type;
    const bool is_narrowed = type == sys::types::integer && i < code.ranges.size() && code.ranges[i].low.known();
    locals_[i].type = is_narrowed ? narrowest(code.ranges[i]) : types_.scalar_of(type);
  }
  for_each_statement(procedure_.body, [&](const Statement& statement) {
    const Expr* target = codegen::target_of(statement);
    for (const Expr& operand : statement.operands)
      contains(operand, [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Local && &expr != target) locals_[expr.index].is_read = true;
        return false;
      });
    // What a function of the user's gives may be anything, until it is checked.
    if (statement.has_result && target->kind == Expr::Kind::Local &&
        scope_.procedure_of(statement.callee).role == prog::Procedure::Role::Extern)
      locals_[target->index].type = types_.scalar_of(target->type);
  });
}

std::string Body::type_of(std::uint32_t local) {
  const prog::TypeId type = procedure_.locals[local].type;
  return type == sys::types::integer ? name_of(locals_[local].type) : types_.name_of(type);
}

Texts Body::parameters() {
  Texts all;
  for (std::uint32_t i = 0; i < procedure_.parameters; ++i) {
    locals_[i].name = levels_[0].add(identifier(procedure_.locals[i].name));
    all.push_back(locals_[i].name + ": " + type_of(i));
  }
  return all;
}

Code Body::leaf(const Expr& expr) {
  if (expr.kind != Expr::Kind::Local) return scope_.read(expr);
  const Local& local = locals_[expr.index];
  Code code =
      types_.code(local.name, expr.index < procedure_.locals.size() ? procedure_.locals[expr.index].type : expr.type);
  code.type = local.type;
  return code;
}

std::string Body::temporary(const std::string& name, const Code& value) {
  const std::string own = levels_.back().add(identifier(name));
  out_.line("let {} = {};", own, value.typed().text);
  return own;
}

Expr Body::held(const Expr& value, const std::string& name) {
  const Code code = model_.is_compound(value.type) || types_.scalar_of(value.type) == Scalar::Enum
                        ? expressions_.as(value, value.type)
                        : expressions_.value(value);
  locals_.push_back({temporary(name, code), code.type, true});
  return {.kind = Expr::Kind::Local,
          .type = value.type,
          .index = static_cast<std::uint32_t>(locals_.size() - 1),
          .range = value.range};
}

void Body::write() {
  const bool gives = procedure_.result != sys::types::nothing;
  const bool ends = gives && always_returns(procedure_.body);
  block(procedure_.body, {ends ? Tail::Kind::Result : Tail::Kind::Nothing});
  // No run gets here, but rustc cannot know.
  if (gives && !ends) out_.add(expressions_.as(prog::zero(model_, procedure_.result), procedure_.result).text);
}

void Body::block(Statements statements, Tail tail) {
  levels_.emplace_back(is_reserved, &levels_.back());
  const std::vector<Local> outside = locals_;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const Statements rest = statements.subspan(i);
    const Source::From from(out_, rest[0].where);
    const bool gives_local = tail.kind == Tail::Kind::Local && rest.size() == 1;
    std::optional<std::uint32_t> yielded;
    for (const std::uint32_t local : locals_in(rest.first(1)))
      if (locals_[local].name.empty() && !(gives_local && local == tail.local) && declare_for(rest, local))
        yielded = local;
    if (yielded && tail.kind == Tail::Kind::Result && rest.size() == 2 && rest[1].kind == Statement::Kind::Return &&
        rest[1].operands[0].kind == Expr::Kind::Local && rest[1].operands[0].index == *yielded) {
      statement(rest[0], {Tail::Kind::Local, *yielded, true});
      break;
    }
    if (yielded && rest[0].kind == Statement::Kind::If)
      branch(rest[0], {Tail::Kind::Local, *yielded},
             declaration(*yielded, locals_[*yielded].type < Scalar::Bool || is_float(locals_[*yielded].type)) + " = ");
    else
      statement(rest[0], rest.size() == 1 ? tail : Tail());
  }
  locals_ = outside;
  levels_.pop_back();
}

bool Body::declare_for(Statements statements, std::uint32_t local) {
  const Statement& first = statements[0];
  const bool is_used_later = locals_in(statements.subspan(1)).contains(local);
  locals_[local].is_mutable = changes(statements, local);
  if (sets(first, local)) return yields(first, local);
  if (is_used_later && yields(first, local)) return true;
  const Expr* target = codegen::target_of(first);
  const bool counts =
      first.kind == Statement::Kind::Repeat && target->kind == Expr::Kind::Local && target->index == local;
  const auto keeps_to_itself = [&](const prog::Block& inner) {
    return first.kind != Statement::Kind::Repeat || starts_afresh(inner, local);
  };
  const bool is_in_head = operands_with(first, local) > 0;
  if (!is_used_later && (counts || (!is_in_head && std::ranges::all_of(first.blocks, keeps_to_itself)))) return false;
  if (surely_sets(statements, local)) {
    out_.line("{};", declaration(local, true));
    return false;
  }
  locals_[local].is_mutable = true;
  const Expr zero = prog::zero(model_, procedure_.locals[local].type);
  const Code value = value_for(prog::local(model_, procedure_, local), zero);
  out_.line("{} = {};", declaration(local, value.value.known() && value.type != Scalar::Enum), value.text);
  return false;
}

/// `let mut x: u8`
std::string Body::declaration(std::uint32_t index, bool is_typed) {
  Local& local = locals_[index];
  local.name = levels_.back().add((local.is_read ? "" : "_") + identifier(procedure_.locals[index].name));
  return fmt::format("let {}{}{}", local.is_mutable ? "mut " : "", local.name, is_typed ? ": " + type_of(index) : "");
}

Code Body::as_local(const Code& value, std::uint32_t local) {
  const Scalar type = locals_[local].type;
  if (type == Scalar::Compound) return value;
  return type == Scalar::Enum ? types_.as(value, procedure_.locals[local].type) : types_.as(value, type);
}

Code Body::value_for(const Expr& target, const Expr& value) {
  if (target.kind != Expr::Kind::Local || !is_integer(locals_[target.index].type))
    return expressions_.as(value, target.type);
  const Scalar type = locals_[target.index].type;
  // A first value that nothing reads need not be one that the local ever has.
  if (value.is_constant() && !holds(type, value.range)) return literal(Value::integer(0), type);
  return expressions_.as(value, type);
}

/// Rust lends an array out before it works out an index into one of its items, and then that cannot read it.
Expr Body::with_indices_held(Expr target) {
  const Expr whole = codegen::whole_of(target);
  const auto reads_it = [&](const Expr& each) { return codegen::same(each, whole); };
  if (target.kind != Expr::Kind::Member && target.kind != Expr::Kind::Element) return target;
  const bool is_lent = contains(target.operands[0], [](const Expr& each) { return each.kind == Expr::Kind::Element; });
  target.operands[0] = with_indices_held(std::move(target.operands[0]));
  if (target.kind == Expr::Kind::Element && is_lent && contains(target.operands[1], reads_it))
    target.operands[1] = held(target.operands[1], "index");
  return target;
}

void Body::put_into(const Expr& target, const Code& value) {
  const bool is_local = target.kind == Expr::Kind::Local;
  if (is_local && locals_[target.index].name.empty()) {
    const Code first = as_local(value, target.index);
    return out_.line("{} = {};", declaration(target.index, first.value.known() && first.type != Scalar::Enum),
                     first.text);
  }
  const Expr place = with_indices_held(target);
  const Expr& whole = codegen::whole_of(place);
  const Code fitting = is_local ? as_local(value, target.index)
                                : (value.type == Scalar::Compound ? value : types_.as(value, target.type));
  out_.line("{} = {};",
            expressions_.target(place, whole.kind == Expr::Kind::Local ? leaf(whole) : scope_.written(whole)).text,
            fitting.text);
}

} // namespace archec::embassy
