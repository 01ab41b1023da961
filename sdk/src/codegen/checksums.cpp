#include "codegen/checksums.hpp"

#include "codegen/ways.hpp"
#include "lower/body.hpp"
#include "wire/frames.hpp"

namespace archec::codegen {
namespace {

using wire::Algorithm;

prog::ProcedureId lower_call(lower::Place& place, sys::MessageId message, const sys::Field& field) {
  const sys::System& system = place.program.system;
  prog::Types& types = place.program.types;
  const sys::FunctionId id = field.checksum.value_or(sys::Checksum()).function;
  const sys::Function& function = system.functions[id];
  const std::vector<sys::Local>& takes = function.body.locals;
  const bool is_sized = types[takes[2].type].kind == sys::Type::Kind::Array;

  prog::Procedure whole{.name = fmt::format("checksum {} {}", system.messages[message].name, field.name),
                        .where = field.where,
                        .result = function.result};
  const auto number = [&](const char* name, prog::TypeId type) {
    return fit(types, place.unit.add_parameter(whole, name, types.integer_in(0, UINT32_MAX)), type, field.where);
  };
  const std::vector arguments{
      number("id", takes[0].type), number("length", takes[1].type),
      place.unit.add_parameter(whole, "bytes",
                               is_sized ? takes[2].type
                                        : types.array_of(types[takes[2].type].element, frame_length(system, message)))};
  const prog::Expr result = place.unit.add_local(whole, "sum", function.result);
  whole.body = {prog::call_into(result, {function_in(place, function, id.index(), arguments)}, arguments),
                prog::give(result)};
  return place.unit.add(std::move(whole));
}

} // namespace

ChecksumCalls lower_checksums(prog::Program& program) {
  prog::UnitBuilder shared(program.types, program.shared, &program);
  lower::Place place(program, shared);
  ChecksumCalls calls;
  for (const sys::MessageId message : program.system.messages.ids())
    for (const sys::Field& field : program.system.messages[message].fields)
      if (field.checksum && field.checksum->function && field.unusable.empty() && program.types.of(message))
        calls[&field] = lower_call(place, message, field);
  return calls;
}

std::uint32_t frame_length(const sys::System& system, sys::MessageId message) {
  const std::uint32_t size = system.messages[message].size;
  return frames_of(system, message).empty() ? size : wire::frame_size(size);
}

Recipe recipe_of(const sys::Checksum& checksum) {
  switch (checksum.algorithm) {
  case Algorithm::Xor8: return {"xor8"};
  case Algorithm::Sum8: return {"sum8"};
  // With one data id, it is AUTOSAR's E2E profile 1.
  case Algorithm::Crc8J1850:
    return checksum.data_ids.size() == 1 ? Recipe{"crc8_j1850"} : Recipe{"crc8_j1850", 0xFF, 0xFF};
  case Algorithm::Crc8Autosar: return {"crc8_autosar", 0xFF, 0xFF};
  case Algorithm::Crc16Ccitt: return {"crc16_ccitt", 0xFFFF, 0, true};
  case Algorithm::Crc32: break;
  }
  return {"crc32", 0xFFFFFFFF, 0xFFFFFFFF, true};
}

std::map<std::uint32_t, std::uint32_t> other_bits(const wire::Signal& signal) {
  std::map<std::uint32_t, std::uint32_t> masks;
  for (const std::uint32_t bit : wire::bits_taken(signal))
    masks.try_emplace(bit / 8, 0xFFU).first->second &= ~(1U << (bit % 8));
  return masks;
}

} // namespace archec::codegen
