#include "firmware/checksums.hpp"

#include "firmware/signals.hpp"

#include "codegen/fields.hpp"

namespace archec::c {

Checksum::Checksum(Project& project, sys::MessageId message, sys::FieldId field)
    : project_(project), message_(message), id_(field), field_(project.system.messages[message].fields[field]),
      checksum_(field_.checksum.value_or(sys::Checksum())),
      name_(project.names.add(
          fmt::format("{}_{}_of", project.types.stem_of(message), codegen::snake_case(field_.name)))) {}

void Checksum::define(Source& out, Functions& functions, const ChecksumCalls& calls) const {
  const Source::From from(out, field_.where);
  out.comment(fmt::format("What `{}` must be, whatever its own bits are.", field_.name));
  out.begin({"uint64_t", name_, {needs_id() ? "uint32_t id" : "", "const uint8_t data[]", "size_t length"}, true});
  if (needs_id())
    by_function(out, functions, calls.at(&field_));
  else
    by_algorithm(out);
  out.end();
}

void Checksum::add_bytes(Source& out, const std::function<void(const std::string&)>& add) const {
  const auto masks = codegen::other_bits(field_.signals[0]);
  const auto add_all = [&](std::uint32_t first, const std::string& past) {
    out.open("for (size_t i = {}u; i < {}; i++)", first, past);
    add("data[i]");
    out.close();
  };
  if (masks.begin()->first > 0) add_all(0, fmt::format("{}u", masks.begin()->first));
  for (const auto& [byte, mask] : masks)
    if (mask != 0) add(fmt::format("data[{}] & 0x{:02X}u", byte, mask));
  add_all(masks.rbegin()->first + 1, "length");
}

void Checksum::by_algorithm(Source& out) const {
  const codegen::Recipe recipe = codegen::recipe_of(checksum_);
  const std::vector<std::uint16_t>& ids = checksum_.data_ids;
  const auto add = [&](const std::string& byte) { out.line("sum = arche_{}(sum, {});", recipe.step, byte); };
  const auto add_id = [&] {
    for (const unsigned byte : {ids[0] & 0xFFU, unsigned{ids[0]} >> 8U}) add(fmt::format("0x{:02X}u", byte));
  };
  out.include("arche_wire.h");
  out.line("uint32_t sum = 0x{:X}u;", recipe.start);
  if (ids.size() == 1 && !recipe.takes_id_last) add_id();
  add_bytes(out, add);
  if (ids.size() == 1 && recipe.takes_id_last) add_id();
  if (ids.size() > 1) {
    Texts items;
    for (const std::uint16_t id : ids) items.push_back(fmt::format("0x{:X}u", id));
    out.line("static const uint16_t data_ids[{}] = {{{}}};", ids.size(), joined(items));
    out.line("const uint16_t data_id = data_ids[{} % {}u];", turn(out).text, ids.size());
    add("(uint8_t)(data_id & 0xFFu)");
    if (std::ranges::max(ids) > 0xFF) write_if(out, {"data_id > 0xFFu"}, [&] { add("(uint8_t)(data_id >> 8u)"); });
  }
  if (recipe.inverted != 0) out.line("sum ^= 0x{:X}u;", recipe.inverted);
  out.line("return sum;");
}

void Checksum::by_function(Source& out, Functions& functions, prog::ProcedureId call) const {
  Types& types = project_.types;
  const prog::Procedure& procedure = project_.program.shared.procedures[call];
  const sys::Type& bytes = types.model()[procedure.locals[2].type];
  const Scalar byte = types.by_bits(bytes.element);
  out.line("{} bytes = {{0}};", types.name_of(procedure.locals[2].type));
  out.open("for (size_t i = 0u; (i < length) && (i < {}u); i++)", bytes.length);
  out.line("bytes.at[i] = {};", passed(out, {"data[i]", Scalar::U8}, byte).text);
  out.close();
  for (const auto& [index, mask] : codegen::other_bits(field_.signals[0]))
    if (index < bytes.length)
      out.line(
          "bytes.at[{}] = {};", index,
          mask == 0
              ? literal(Value::integer(0), byte).text
              : cast(out, {fmt::format("data[{}] & 0x{:02X}u", index, mask), Scalar::U8, Code::Form::Composite}, byte)
                    .text);
  const Code sum{functions.call_from_outside(call, {"id", "(uint32_t)length", "&bytes"}, out),
                 types.scalar_of(procedure.result)};
  out.line("return {};", passed(out, sum, Scalar::U64).text);
}

Code Checksum::turn(Source& out) const {
  const Signals signals(out, project_, message_, "");
  return signals.bits_in_frame(signals.piece_of(codegen::counter_of(project_.system.messages[message_])));
}

std::string Checksum::call(const std::string& length) const {
  return c::call(name_, {needs_id() ? "id" : "", "data", length}, Scalar::U64).text;
}

void Checksum::fill_in(Source& out, const std::string& length) const {
  const Source::From from(out, field_.where);
  const Signals signals(out, project_, message_, "");
  write_if(out, signals.is_on_page(id_), [&] { signals.put_bits(signals.piece_of(id_), call(length)); });
}

Code Checksum::matches(Source& out) const {
  const Signals signals(out, project_, message_, "");
  const unsigned bits = field_.signals[0].bits;
  const std::string sum =
      needs_id() && bits < 64 ? fmt::format("({} & 0x{:X}u)", call("length"), (1ULL << bits) - 1) : call("length");
  const std::size_t ids = checksum_.data_ids.size();
  const Code has_id = ids > 1 ? binary(turn(out), "<", {fmt::format("{}u", ids)}, Scalar::Bool) : Code{"true"};
  const Code on_page = signals.is_on_page(id_);
  return any_of({on_page.text == "true" ? Code{"false"} : Code{"!" + on_page.operand()},
                 all_of({has_id, binary(signals.bits_in_frame(signals.piece_of(id_)), "==", {sum}, Scalar::Bool)})});
}

} // namespace archec::c
