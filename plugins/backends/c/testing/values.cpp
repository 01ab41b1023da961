#include "testing/values.hpp"

#include "codegen/outcomes.hpp"
#include "engine/words.hpp"
#include "program/expressions.hpp"

namespace archec::c {

void write_json(Source& out, Types& types, const std::string& place, prog::TypeId id) {
  const sys::Type& type = types.model()[id];
  if (!types.model().is_compound(id)) {
    const Scalar scalar = types.scalar_of(id);
    const char* kind = is_unsigned(scalar) ? "unsigned" : (is_integer(scalar) ? "signed" : "real");
    return out.line("arche_json_{}({});", scalar == Scalar::Bool ? "bool" : (scalar == Scalar::Text ? "text" : kind),
                    place);
  }
  out.line("arche_json_open('{}');", type.is_list() ? '[' : '{');
  if (type.is_list()) {
    const std::string item = fmt::format("i{}", out.indentation() / 2);
    out.open("for (size_t {0} = 0u; {0} != {1}u; {0}++)", item, type.length);
    write_json(out, types, member_text(place, "at[" + item + "]"), type.element);
    out.close();
  }
  for (std::size_t i = 0; i < type.members.size(); ++i) {
    out.line("arche_json_key({});", string_literal(type.members[i].name));
    write_json(out, types, types.piece_at(place, id, i), type.members[i].type);
  }
  out.line("arche_json_close('{}');", type.is_list() ? ']' : '}');
}

void write_print(Source& out, Project& project, Scope& scope, const std::string& place, prog::TypeId type) {
  codegen::Tidied code{{.locals = {{"value", type}}, .parameters = 1}, {Range()}};
  code.procedure.body = {
      {.kind = prog::Statement::Kind::Print, .operands = {local(project.program.types, code.procedure, 0)}}};
  Body body(out, project, scope, code);
  body.give_parameter(0, place);
  body.write();
}

void for_each_choice(Types& types, const std::string& place, prog::TypeId type,
                     const std::function<void(const std::string&)>& visit) {
  const prog::Types& model = types.model();
  if (model[type].is_scalar())
    visit(model.is_real(type) ? "(int64_t)arche_bits_of_double(" + place + ")" : "(int64_t)" + place);
  for (std::size_t i = 0; i < model.pieces_in(type); ++i)
    for_each_choice(types, types.piece_at(place, type, i), model.piece_of(type, i), visit);
}

void write_choice(const prog::Statement& choose, Body& body,
                  const std::function<std::string(const std::string&)>& asking) {
  const std::string choice = asking(literal(Value::integer(engine::word_of(choose.among[0].low)), Scalar::I64).text);
  body.put_into(choose.operands[0], [&](Scalar type) {
    const bool is_real = type == Scalar::Single || type == Scalar::Double;
    return fmt::format("({}){}", name_of(type), is_real ? "arche_double_of_bits((uint64_t)" + choice + ")" : choice);
  });
}

void write_indices(Source& out, const std::string& name, const std::vector<std::size_t>& indices) {
  Texts items;
  for (const std::size_t index : indices) items.push_back(fmt::format("{}u", index));
  out.line("static const size_t {}[] = {{{}}};", name, joined({joined(items), "ARCHE_NONE"}));
}

std::string write_table(Source& out, const std::string& type, const std::string& name, const Texts& rows) {
  if (rows.empty()) return "NULL, 0u";
  out.open("static const {}[] =", declared(type, name));
  for (const std::string& row : rows) out.line("{},", row);
  out.close(";");
  out.blank();
  return fmt::format("{}, {}u", name, rows.size());
}

std::string spot_of(Location where) { return string_literal(codegen::spot_of(where)); }

std::string gate_text(const prog::Gate& gate) {
  return fmt::format("{{{}, {}, {}}}", index_text(gate.part), index_text(gate.port), gate.sending);
}

} // namespace archec::c
