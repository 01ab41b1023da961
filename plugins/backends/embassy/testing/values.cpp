#include "testing/values.hpp"

#include "code/words.hpp"

#include "codegen/outcomes.hpp"
#include "engine/words.hpp"
#include "program/expressions.hpp"

namespace archec::embassy {

std::string words_for(Project& project, const std::string& place, prog::TypeId type) {
  const codegen::Tidied code{{.locals = {{"value", type}}, .parameters = 1}, {Range()}};
  Source scratch(project.items, "", "");
  ScopeOfNothing scope;
  Body body(scratch, project, scope, code);
  body.give_parameter(0, place);
  Format format;
  body.describe(local(project.program.types, code.procedure, 0), format);
  // clippy would have a plain name inside the braces.
  const bool is_plain = format.text == "{}" && format.arguments[0].find(' ') == std::string::npos;
  if (is_plain || format.arguments.empty()) return (is_plain ? format.arguments[0] : format.all()) + ".to_string()";
  return "format!(" + format.all() + ")";
}

Texts choices_in(Types& types, const Code& place, prog::TypeId type) {
  if (types.model().is_real(type)) return {types.as(place, Scalar::F64).bound(Binding::Primary) + ".to_bits() as i64"};
  if (types.model()[type].is_scalar()) return {types.as(place, Scalar::I64).text};
  Texts all;
  for (std::size_t i = 0; i < types.model().pieces_in(type); ++i)
    std::ranges::move(choices_in(types, types.piece_at(place, type, i), types.model().piece_of(type, i)),
                      std::back_inserter(all));
  return all;
}

Code chosen(const prog::Statement& choose, const Types& types,
            const std::function<std::string(const std::string&)>& asking) {
  const Code lowest = literal(Value::integer(engine::word_of(choose.among[0].low)), Scalar::I64);
  const Code choice{asking(lowest.text), Scalar::I64};
  const Scalar type = types.scalar_of(choose.operands[0].type);
  if (is_float(type)) return call("f64::from_bits", {choice.text + " as u64"}, Scalar::F64);
  return type == Scalar::Bool ? binary(choice, "!=", {"0"}, Scalar::Bool) : choice;
}

std::string slice_of(const Texts& items) { return "&[" + joined(items) + "]"; }

std::string option_of(const std::string& text) { return text.empty() ? "None" : "Some(" + text + ")"; }

std::string spot_text(Location where) { return string_literal(codegen::spot_of(where)); }

std::string parameter_for(const std::string& body, const std::string& name) {
  const auto is_use = [&](const Word& word) { return word.text == name && word.is_free(); };
  return std::ranges::any_of(words_of(body), is_use) ? name : "_" + name;
}

} // namespace archec::embassy
