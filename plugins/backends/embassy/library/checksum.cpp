#include "library/checksum.hpp"

#include "codegen/fields.hpp"

namespace archec::embassy {

using enum Scalar;

Checksum::Checksum(Project& project, sys::MessageId message, sys::FieldId field, std::string name)
    : project_(project), message_(message), id_(field), field_(project.system.messages[message].fields[field]),
      checksum_(field_.checksum.value_or(sys::Checksum())), name_(std::move(name)) {}

void Checksum::define(Source& out, const Functions& functions, const codegen::ChecksumCalls& calls) const {
  const Source::From from(out, field_.where);
  out.doc(fmt::format("What `{}` must be, whatever its own bits are.", field_.name));
  out.begin({name_, {"data: &[u8]", is_function() ? "id: u32" : "", is_function() ? "io: &impl Host" : ""}, "u64"});
  out.add(project_.types.as(is_function() ? by_function(functions, calls.at(&field_)) : by_algorithm(out), U64).text);
  out.end();
}

Code Checksum::by_algorithm(Source& out) const {
  const codegen::Recipe recipe = codegen::recipe_of(checksum_);
  const std::vector<std::uint16_t>& ids = checksum_.data_ids;
  std::string bytes = "bytes";
  out.line("let bytes = {}.others(data);", signals("data").piece_of(id_).bits().text);
  if (ids.size() == 1) {
    out.line("let data_id = 0x{:04X}_u16.to_le_bytes();", ids[0]);
    bytes = recipe.takes_id_last ? "bytes.chain(data_id)" : "data_id.into_iter().chain(bytes)";
  } else if (ids.size() > 1) {
    Texts items;
    for (const std::uint16_t id : ids) items.push_back(fmt::format("0x{:X}", id));
    out.line("let data_ids = [{}];", joined(items));
    out.line("let turn = {} % {};", turn().text, ids.size());
    bytes = "bytes.chain(wire::listed_id(*data_ids.at(turn as usize)))";
  }
  const Code sum =
      method({bytes}, "fold", {fmt::format("0x{:X}", recipe.start), fmt::format("wire::{}", recipe.step)}, U32);
  return recipe.inverted == 0 ? sum : binary(sum, "^", {fmt::format("0x{:X}", recipe.inverted)}, U32);
}

Code Checksum::by_function(const Functions& functions, prog::ProcedureId call) const {
  Types& types = project_.types;
  const prog::Procedure& procedure = project_.program.shared.procedures[call];
  const Code byte = types.as({"byte", U8}, types.model()[procedure.locals[2].type].element);
  Code bytes = method(signals("data").piece_of(id_).bits(), "blanked", {"data"}, Compound);
  if (byte.type != U8) bytes = mapped(bytes, "byte", byte);
  return types.code(functions.call(call, {"id", "data.len() as u32", bytes.text}, "io"), procedure.result);
}

Code Checksum::turn() const {
  const Signals read = signals("data");
  return read.bits_in_frame(read.piece_of(codegen::counter_of(project_.system.messages[message_])));
}

std::string Checksum::call(const std::string& data) const {
  return fmt::format("Self::{}({})", name_, joined({data, is_function() ? "id, io" : ""}));
}

void Checksum::fill_in(Source& out) const {
  const Source::From from(out, field_.where);
  const Signals read = signals("&data");
  write_if(out, read.is_on_page(id_), [&] {
    out.line("let sum = {};", call("&data"));
    out.line("{}.put(&mut data, sum);", read.piece_of(id_).bits().text);
  });
}

Code Checksum::matches() const {
  const Signals read = signals("data");
  const std::size_t ids = checksum_.data_ids.size();
  const Code has_id = ids > 1 ? binary(turn(), "<", {std::to_string(ids)}, Bool) : Code{"true"};
  return any_of({negated(read.is_on_page(id_)),
                 all_of({has_id, method(read.piece_of(id_).bits(), "holds", {"data", call("data")}, Bool)})});
}

} // namespace archec::embassy
