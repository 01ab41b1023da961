#include "firmware/codecs.hpp"

#include "codegen/ways.hpp"
#include "firmware/signals.hpp"

namespace archec::c {
namespace {

Code is_allowed(const Signals& signals, const Piece& piece, const sys::Type& type, const sys::Field& field) {
  const std::optional<std::vector<Range>> ranges = codegen::allowed_raw(type, *piece.signal, field);
  return ranges ? is_among(signals.unbounded_raw_of(piece), *ranges) : Code{"true"};
}

} // namespace

Codec::Codec(Project& project, sys::MessageId message)
    : project_(project), id_(message), message_(project.system.messages[message]),
      routes_(codegen::frames_of(project.system, message)) {
  const std::string stem = codegen::upper_case(project.types.stem_of(message));
  if (!routes_.empty()) id_constant_ = project.names.add(stem + "_ID");
  length_constant_ = project.names.add(stem + "_LENGTH");
  for (const sys::FieldId field : message_.fields.ids())
    if (message_.fields[field].checksum && message_.fields[field].unusable.empty())
      checksums_.emplace_back(project, message, field);

  const std::string id = needs_id() ? "uint32_t id" : "";
  const std::string given = project.types.fields_parameter(message);
  const std::string filled = given.empty() ? "" : given.substr(given.find(' ') + 1);
  encode_ = signature("size_t", "_encode", {given, id, "uint8_t data[]"});
  decode_ = signature("bool", "_decode", {filled, id, "const uint8_t data[]", "size_t length"});
  if (has_checksum()) intact_ = signature("bool", "_intact", {id, "const uint8_t data[]", "size_t length"});
  if (std::ranges::any_of(message_.fields, codegen::is_counter)) count_ = signature("void", "_count", {filled});
  if (project.is_defensive && !given.empty()) in_range_ = signature("bool", "_in_range", {given});
}

Signature Codec::signature(std::string result, const std::string& ending, Texts parameters) {
  return {std::move(result), project_.names.add(project_.types.stem_of(id_) + ending), std::move(parameters)};
}

std::string Codec::encoding(const std::string& fields, const std::string& id, const std::string& data) const {
  return call(encode_.name, {fields, needs_id() ? id : "", data}, Scalar::U32).text;
}

std::string Codec::decoding(const std::string& fields, const std::string& id, const std::string& data,
                            const std::string& length) const {
  return call(decode_.name, {fields, needs_id() ? id : "", data, length}, Scalar::Bool).text;
}

std::string Codec::id_on(const sys::Route& route) const {
  return &route == routes_[0] ? "arche_id(" + id_constant_ + ")" : fmt::format("0x{:X}u", route.id.value_or(0));
}

void Codec::add_id(Texts& constants, Texts& notes) const {
  if (routes_.empty()) return;
  const sys::Route& route = *routes_[0];
  constants.push_back(fmt::format("{} = 0x{:X}", id_constant_, route.id.value_or(0)));
  notes.push_back(joined(
      {"on " + project_.system.buses[route.bus].name, route.extended ? "29 bits" : "", route.fd ? "CAN FD" : ""}));
}

void Codec::declare(Source& out) const {
  const Source::From from(out, message_.where);
  out.heading(message_.name);
  out.line("#define {} {}u", length_constant_, codegen::frame_length(project_.system, id_));
  for (const Signature* function : {&encode_, &decode_, &intact_, &count_, &in_range_})
    if (!function->name.empty()) out.declare(*function);
}

void Codec::define(Source& out, Functions& functions, const ChecksumCalls& calls) const {
  const Source::From from(out, message_.where);
  out.heading(message_.name);
  for (const Checksum& checksum : checksums_) checksum.define(out, functions, calls);
  write_encode(out);
  write_decode(out);
  if (!intact_.name.empty()) write_intact(out);
  if (!count_.name.empty()) write_count(out);
  if (!in_range_.name.empty()) write_in_range(out);
}

void Codec::write_encode(Source& out) const {
  const std::string& length = length_constant_;
  const Signals signals(out, project_, id_, "*msg");
  out.mark({sys::Element::Kind::Message, message_.where});
  out.begin(encode_);
  if (message_.size > 0) {
    out.include("arche_wire.h");
    out.line("arche_clear(data, {});", length);
  }
  signals.for_each_field([](const sys::Field& field) { return !field.checksum; },
                         [&](sys::FieldId field) {
                           signals.for_each_piece(field, [&](const Piece& piece) { signals.put_value(piece); });
                         });
  for (const Checksum& checksum : checksums_) checksum.fill_in(out, length);
  out.line("return {};", length);
  out.end();
}

Code Codec::is_long_enough() const {
  return message_.size == 0 ? Code{"true"}
                            : binary({"length"}, ">=", {fmt::format("{}u", message_.size)}, Scalar::Bool);
}

Code Codec::checksums_match(Source& out) const {
  std::vector<Code> all;
  all.reserve(checksums_.size());
  for (const Checksum& checksum : checksums_) all.push_back(checksum.matches(out));
  return all_of(all);
}

void Codec::write_decode(Source& out) const {
  const bool checks = project_.is_defensive && has_checksum();
  const Signals signals(out, project_, id_, "*msg");
  out.begin(decode_);
  if (!project_.types.has_fields(id_)) {
    out.line("return {};", is_long_enough().text);
    return out.end();
  }
  out.line("{}bool decodes = {};", checks ? "" : "const ", is_long_enough().text);
  if (checks)
    write_if(out, {"decodes"}, [&] {
      out.line("decodes = {};", checksums_match(out).text);
      write_if(out, {"!decodes"}, [&] { out.line("arche_count(&arche_errors.crc);"); });
    });
  out.open("if (decodes)");
  if (std::ranges::any_of(message_.fields,
                          [](const sys::Field& field) { return field.when || !field.unusable.empty(); })) {
    out.line("const {} blank = {{0}};", project_.types.name_of(id_));
    out.line("*msg = blank;");
  }
  signals.for_each_field([](const sys::Field&) { return true; },
                         [&](sys::FieldId field) {
                           signals.for_each_piece(field, [&](const Piece& piece) {
                             out.line("{} = {};", piece.place,
                                      signals.value_of(piece, signals.raw_in_frame(piece)).text);
                           });
                         });
  out.close();
  out.line("return decodes;");
  out.end();
}

void Codec::write_intact(Source& out) const {
  out.begin(intact_);
  out.line("bool is_intact = false;");
  write_if(out, is_long_enough(), [&] { out.line("is_intact = {};", checksums_match(out).text); });
  out.line("return is_intact;");
  out.end();
}

void Codec::write_count(Source& out) const {
  const Signals signals(out, project_, id_, "*msg");
  out.include("arche_wire.h");
  out.begin(count_);
  signals.for_each_field(codegen::is_counter, [&](sys::FieldId field) {
    const Piece piece = signals.piece_of(field);
    const Range cycle = message_.fields[field].counter.value_or(Range());
    const Code next = call("arche_next_count",
                           {passed(out, signals.raw_of(piece), Scalar::U64).text, literal(cycle.low, Scalar::U64).text,
                            literal(cycle.high, Scalar::U64).text},
                           Scalar::U64);
    out.line("{} = {};", piece.place, signals.value_of(piece, next).text);
  });
  out.end();
}

void Codec::write_in_range(Source& out) const {
  const prog::Types& model = project_.types.model();
  const Signals signals(out, project_, id_, "*msg");
  const auto has_limits = [&](const sys::Field& field) {
    return field.unusable.empty() && codegen::is_limited(model, field.type);
  };
  out.begin(in_range_);
  if (std::ranges::none_of(message_.fields, has_limits)) {
    out.line("return true; /* No field has a range. */");
    return out.end();
  }
  out.line("uint32_t outside = 0u;");
  signals.for_each_field(has_limits, [&](sys::FieldId field) {
    signals.for_each_piece(field, [&](const Piece& piece) {
      if (const Code allowed = is_allowed(signals, piece, model[piece.declared], message_.fields[field]);
          allowed.text != "true")
        out.line("outside += {} ? 0u : 1u;", allowed.operand());
    });
  });
  out.line("return outside == 0u;");
  out.end();
}

Codecs::Codecs(Project& project) : project_(project) {
  for (const sys::MessageId message : project.system.messages.ids())
    if (project.program.types.of(message)) codecs_.try_emplace(message, project, message);
}

GeneratedFile Codecs::source(Functions& functions, const ChecksumCalls& calls) const {
  Source out("arche_types.c", "Each message's way to and from a frame. arche_types.h says how to use these.");
  out.include(Types::header);
  for (const auto& [message, codec] : codecs_) codec.define(out, functions, calls);
  return out.finish();
}

void Codecs::declare_ids(Source& out) const {
  Texts constants;
  Texts notes;
  for (const auto& [message, codec] : codecs_) codec.add_id(constants, notes);
  if (constants.empty()) return;
  out.comment("The id of the frame that each routed message is sent in.");
  out.enumeration("arche_id_t", constants, notes);
  out.line("static inline uint32_t arche_id(arche_id_t id) {{ return (uint32_t)id; }}");
  out.blank();
}

GeneratedFile Codecs::header(bool names_messages) const {
  const bool checks = project_.is_defensive;
  const char* const decoding =
      checks ? "or a checksum is wrong. It counts the latter" : "to hold the message. It does not test checksums";
  const char* const ranges =
      checks ? "\n_in_range says whether each field is inside its range, one of its enum's values, or `invalid`." : "";
  Source out(Types::header,
             fmt::format("The model's types, and for each message these functions. They keep no state, so an interrupt "
                         "may call them.\n\n"
                         "_encode writes _LENGTH bytes, works out each checksum, and gives that length. A value that "
                         "its bits cannot hold becomes the nearest that they can.\n"
                         "_decode gives false, and changes nothing, if the frame is too short {}.\n"
                         "_intact says whether each checksum is right.\n"
                         "_count moves each counter on by one. A module does that itself for what it sends.{}",
                         decoding, ranges));
  out.include("arche_runtime.h");
  Texts ids;
  for (const auto& [message, codec] : codecs_) ids.push_back(project_.types.id_of(message));
  if (names_messages) out.enumeration("arche_message_t", ids.empty() ? Texts{"ARCHE_NO_MESSAGE"} : ids);
  declare_ids(out);
  project_.types.declare_all(out);
  for (const auto& [message, codec] : codecs_) codec.declare(out);
  return out.finish();
}

} // namespace archec::c
