#include "library/codecs.hpp"

#include "codegen/fields.hpp"
#include "codegen/ways.hpp"
#include "program/statements.hpp"

namespace archec::embassy {
namespace {

void for_each_field(Source& out, const sys::Message& message, std::span<const Signals::Page> pages,
                    const std::function<void(sys::FieldId)>& visit) {
  for (const Signals::Page& page : pages)
    write_if(out, page.condition, [&] {
      for (const sys::FieldId id : page.fields) {
        const Source::From from(out, message.fields[id].where);
        visit(id);
      }
    });
}

} // namespace

std::string id_text(const sys::Route& route) {
  return fmt::format("wire::{}_id(0x{:03X})", route.extended ? "extended" : "standard", route.id.value_or(0));
}

Codec::Codec(Project& project, sys::MessageId message)
    : project_(project), id_(message), message_(project.system.messages[message]),
      routes_(codegen::frames_of(project.system, message)) {
  codegen::Identifiers names(is_keyword);
  for (const sys::FieldId id : message_.fields.ids())
    if (const sys::Field& field = message_.fields[id]; field.checksum && field.unusable.empty())
      checksums_.emplace_back(project, message, id, names.add("expected_" + codegen::snake_case(field.name)));
  const prog::Types& model = project.types.model();
  fitting_.procedure = {.locals = {{"message", model.of(message)}}, .parameters = 1};
  for (const sys::FieldId id : message_.fields.ids())
    prog::append(fitting_.procedure.body,
                 checks_of(project.types, member(model, local(model, fitting_.procedure, 0), id.index()),
                           message_.fields[id].where));
}

Texts Codec::with_frame_id(Texts parameters) const {
  if (has_function()) parameters.insert(parameters.end(), {"id: u32", "io: &impl Host"});
  return parameters;
}

std::string Codec::encoding(const std::string& fields, const std::string& id, const std::string& io) const {
  return fmt::format("{}.encode({})", fields, has_function() ? id + ", " + io : "");
}

std::string Codec::decoding(const std::string& data, const std::string& id, const std::string& io) const {
  return fmt::format("{}::decode({})", project_.types.name_of(id_),
                     joined({data, has_function() ? id + ", " + io : ""}));
}

void Codec::define(Source& out, const Functions& functions, const codegen::ChecksumCalls& calls) const {
  const Source::From from(out, message_.where);
  project_.types.declare_message(out, id_);
  out.open("impl {}", project_.types.name_of(id_));
  write_constants(out);
  write_encode(out);
  if (!routes_.empty()) write_frame(out);
  write_decode(out);
  if (has_checksum()) write_intact(out);
  if (std::ranges::any_of(message_.fields, codegen::is_counter)) write_count(out);
  if (can_be_unfit()) write_fitted(out);
  if (tests_ranges()) write_in_range(out);
  for (const Checksum& checksum : checksums_) checksum.define(out, functions, calls);
  out.close_item();
}

void Codec::write_constants(Source& out) const {
  if (!routes_.empty()) {
    const sys::Route& route = *routes_[0];
    const Source::From from(out, route.where);
    out.doc(fmt::format("On the bus `{}`{}.", project_.system.buses[route.bus].name, route.fd ? ", as CAN FD" : ""));
    out.line("pub const ID: Id = {};", id_text(route));
  }
  out.line("pub const LENGTH: usize = {};", codegen::frame_length(project_.system, id_));
  out.blank();
}

void Codec::write_encode(Source& out) const {
  const Signals signals(project_, id_, "self");
  const std::vector<Signals::Page> pages = signals.pages([](const sys::Field& field) { return !field.checksum; });
  const bool is_blank = pages.empty() && !has_checksum();
  out.mark({sys::Element::Kind::Message, message_.where});
  out.begin({"encode", with_frame_id({"&self"}), "[u8; Self::LENGTH]", "pub"});
  if (!is_blank) out.add("let mut data = [0; Self::LENGTH];");
  for_each_field(out, message_, pages, [&](sys::FieldId field) {
    for (const Piece& piece : signals.pieces_of(field)) {
      if (!piece.array.empty()) out.open("for (i, item) in {}.into_iter().enumerate()", piece.array);
      out.line("{}.put(&mut data, {});", piece.bits().text, signals.bits_for(piece).text);
      if (!piece.array.empty()) out.close();
    }
  });
  for (const Checksum& checksum : checksums_) checksum.fill_in(out);
  out.add(is_blank ? "[0; Self::LENGTH]" : "data");
  out.end();
}

void Codec::write_frame(Source& out) const {
  out.begin({"frame<F: Frame>", {"&self", has_function() ? "io: &impl Host" : ""}, "Option<F>", "pub"});
  out.line("F::new(Self::ID, &{})", encoding("self", "wire::id_bits(Self::ID)", "io"));
  out.end();
}

void Codec::write_decode(Source& out) const {
  const auto refuse_if = [&](const std::string& condition, const char* error) {
    write_if(out, {condition}, [&] { out.line("return Err(DecodeError::{});", error); });
  };
  out.begin({"decode", with_frame_id({"data: &[u8]"}), "Result<Self, DecodeError>", "pub"});
  if (message_.size > 0)
    refuse_if(message_.size == 1 ? "data.is_empty()" : fmt::format("data.len() < {}", message_.size), "TooShort");
  if (project_.is_defensive && has_checksum())
    refuse_if(fmt::format("!Self::is_intact({})", joined(names_of(with_frame_id({"data: "})))), "Damaged");
  write_fields(out);
  out.end();
}

void Codec::write_fields(Source& out) const {
  const Signals signals(project_, id_, "message");
  std::vector<Signals::Page> pages = signals.pages([](const sys::Field&) { return true; });
  Texts fields;
  for (const Signals::Page& page : pages)
    for (const sys::FieldId id : page.condition.text == "true" ? page.fields : std::vector<sys::FieldId>())
      fields.push_back(project_.types.member_of(project_.types.model().of(id_), id.index()) + ": " +
                       signals.value_in_frame(id).text);
  std::erase_if(pages, [](const Signals::Page& page) { return page.condition.text == "true"; });
  std::string message = message_.fields.empty() ? "Self" : "Self::default()";
  if (!fields.empty())
    message =
        fmt::format("Self {{ {}{} }}", joined(fields), fields.size() < message_.fields.size() ? ", .." + message : "");
  if (pages.empty()) return out.line("Ok({})", message);
  out.line("let mut message = {};", message);
  for_each_field(out, message_, pages, [&](sys::FieldId id) {
    out.line("{} = {};", signals.place_of(id).text, signals.value_in_frame(id).text);
  });
  out.add("Ok(message)");
}

void Codec::write_intact(Source& out) const {
  std::vector<Code> all{{message_.size == 1 ? "!data.is_empty()" : fmt::format("data.len() >= {}", message_.size),
                         Scalar::Bool, Binding::Comparison}};
  for (const Checksum& checksum : checksums_) all.push_back(checksum.matches());
  out.begin({"is_intact", with_frame_id({"data: &[u8]"}), "bool", "pub"});
  out.add(all_of(all).text);
  out.end();
}

void Codec::write_count(Source& out) const {
  const Signals signals(project_, id_, "self");
  out.begin({"count", {"&mut self"}, "", "pub"});
  for_each_field(out, message_, signals.pages(codegen::is_counter), [&](sys::FieldId field) {
    const Piece piece = signals.piece_of(field);
    const Code next = call("wire::next_count",
                           {cast(signals.raw_of(piece), Scalar::U64).text,
                            range_text(message_.fields[field].counter.value_or(Range()), Scalar::U64)},
                           Scalar::U64);
    out.line("{} = {};", piece.place.text, signals.value_of(piece, next).text);
  });
  out.end();
}

void Codec::write_fitted(Source& out) const {
  ScopeOfNothing scope;
  Body body(out, project_, scope, fitting_);
  body.give_parameter(0, "self");
  out.begin({"fitted", {"mut self", "io: &impl Host"}, "Self", "pub"});
  body.write();
  out.add("self");
  out.end();
}

void Codec::write_in_range(Source& out) const {
  const prog::Types& model = project_.types.model();
  const Signals signals(project_, id_, "self");
  const auto is_allowed = [&](const Piece& piece, const sys::Field& field) {
    const auto ranges = codegen::allowed_raw(model[piece.declared], *piece.signal, field);
    const Code test = ranges ? is_among(signals.unbounded_raw_of(piece), *ranges) : Code{"true"};
    const bool is_constant = test.text == "true" || test.text == "false";
    return piece.array.empty() || is_constant
               ? test
               : Code{fmt::format("{}.into_iter().all(|item| {})", piece.array, test.text)};
  };
  std::vector<Code> all;
  for (const Signals::Page& page :
       signals.pages([&](const sys::Field& field) { return codegen::is_limited(model, field.type); })) {
    std::vector<Code> tests;
    for (const sys::FieldId id : page.fields)
      for (const Piece& piece : signals.pieces_of(id)) tests.push_back(is_allowed(piece, message_.fields[id]));
    all.push_back(any_of({negated(page.condition), all_of(tests)}));
  }
  out.begin({"is_in_range", {"&self"}, "bool", "pub"});
  out.add(all_of(all).text);
  out.end();
}

Codecs::Codecs(Project& project) : project_(project) {
  for (const sys::MessageId message : project.system.messages.ids())
    if (project.program.types.of(message)) codecs_.try_emplace(message, project, message);
}

GeneratedFile Codecs::file(const Functions& functions, const codegen::ChecksumCalls& calls) const {
  const bool checks = project_.is_defensive;
  Source out(
      project_.items, "model/src/messages.rs",
      fmt::format(
          "The model's messages. Each has those of these methods that apply to it.\n\n"
          "`encode` gives its bytes, with each checksum. A value that its bits cannot hold becomes the nearest that "
          "they can. "
          "`frame` gives them as a frame of any driver, unless that cannot hold so many.\n\n"
          "`decode` refuses a frame that is too short{}. `is_intact` says whether each checksum is right.\n\n"
          "`count` moves each counter on by one. A component does that itself for what it sends.\n\n"
          "`fitted` gives each field the nearest value that its bits can hold, and any change is a run-time error. "
          "A component expects its messages to be so, as they are from `decode` and from other components.{}",
          checks ? ", or has a wrong checksum" : "",
          checks
              ? "\n\n`is_in_range` says whether each field is inside its range, one of its enum's values, or `invalid`."
              : ""));
  project_.types.declare_message_id(out);
  for (const auto& [message, codec] : codecs_) codec.define(out, functions, calls);
  return out.finish();
}

} // namespace archec::embassy
