#include "library/signals.hpp"

#include "code/expressions.hpp"

#include "codegen/fields.hpp"

namespace archec::embassy {
namespace {

using enum Scalar;
using Encoding = wire::Signal::Encoding;

Code unscaled(const Piece& piece) {
  const Code value = cast(piece.place, F64);
  return piece.signal->scaling ? Expressions::unscaled(value, *piece.signal->scaling) : value;
}

Code rounded(const Piece& piece, const Range& bounds) {
  const Scalar type = holds(U64, bounds) ? U64 : I64;
  return call(fmt::format("real::saturate::<{}>", name_of(type)),
              {"real::whole(" + unscaled(piece).text + ")", range_text(bounds, type)}, type);
}

} // namespace

Code Piece::bits() const {
  return {fmt::format("wire::{}({}, {}){}", signal->big_endian ? "big" : "little", signal->start, signal->bits,
                      array.empty() ? "" : ".nth(i)")};
}

Code Signals::place_of(sys::FieldId field) const {
  return types_.piece_at(types_.code(fields_, whole_), whole_, field.index());
}

Piece Signals::piece_of(sys::FieldId id) const {
  const sys::Field& field = message_.fields[id];
  return {place_of(id), field.type, types_.model().piece_of(whole_, id.index()), field.signals.data()};
}

bool Signals::is_row(prog::TypeId type, Signs signals) const {
  const sys::Type& array = types_.model()[type];
  return array.length > 2 && types_.model()[array.element].is_scalar() &&
         codegen::is_in_a_row(signals.first(array.length));
}

std::vector<Piece> Signals::pieces_of(sys::FieldId id) const {
  std::vector<Piece> found;
  Signs signals = message_.fields[id].signals;
  walk(place_of(id), message_.fields[id].type, types_.model().piece_of(whole_, id.index()), signals, found);
  return found;
}

void Signals::walk(const Code& place, prog::TypeId declared, prog::TypeId type, Signs& signals,
                   std::vector<Piece>& found) const {
  const prog::Types& model = types_.model();
  if (model[type].is_scalar()) {
    found.push_back({place, declared, type, signals.data()});
    signals = signals.subspan(1);
  } else if (is_row(type, signals)) {
    const prog::TypeId item = model[type].element;
    found.push_back({types_.code("item", item), model[declared].element, item, signals.data(), place.text});
    signals = signals.subspan(model[type].length);
  } else {
    for (std::size_t i = 0; i < model.pieces_in(type); ++i)
      walk(types_.piece_at(place, type, i), model.piece_of(declared, i), model.piece_of(type, i), signals, found);
  }
}

std::vector<Signals::Page> Signals::pages(const std::function<bool(const sys::Field&)>& wanted) const {
  std::vector<Page> all;
  for (const std::vector<sys::FieldId>& fields :
       codegen::pages_of(message_, wanted, [&](sys::FieldId field) { return is_on_page(field).text; }))
    if (Code condition = is_on_page(fields[0]); condition.text != "false")
      all.push_back({std::move(condition), fields});
  return all;
}

Code Signals::is_on_page(sys::FieldId field) const {
  const std::optional<sys::Multiplexing>& when = message_.fields[field].when;
  if (!when) return {"true"};
  if (message_.fields[when->selector].signals.empty()) return {"false"};
  const Piece selector = piece_of(when->selector);
  return all_of({is_on_page(when->selector),
                 is_among(pages_ == From::Bytes ? raw_in_frame(selector) : raw_of(selector), when->values)});
}

Code Signals::raw_of(const Piece& piece) const {
  const wire::Signal& signal = *piece.signal;
  if (!signal.scaling)
    return is_float(piece.place.type) ? cast(piece.place, F64) : types_.as(piece.place, types_.raw_of(piece.type));
  if (signal.encoding != Encoding::Float)
    return rounded(piece, limits_of(signal.encoding == Encoding::Unsigned && signal.bits == 64 ? U64 : I64));
  return signal.bits == 32 ? cast(call("real::single", {unscaled(piece).text}, F32), F64) : unscaled(piece);
}

Code Signals::unbounded_raw_of(const Piece& piece) const {
  if (!piece.signal->scaling || piece.signal->encoding == Encoding::Float) return raw_of(piece);
  return call("real::whole", {unscaled(piece).text}, F64);
}

Code Signals::saturated(const Piece& piece) const {
  const Range bounds = sys::limits_of(prog::raw_type_of(*piece.signal));
  if (piece.signal->scaling) return rounded(piece, bounds);
  if (piece.place.type == Bool) return piece.place;
  Code raw = raw_of(piece);
  const bool is_closed = piece.place.type == Enum && types_.is_closed(piece.type);
  if (is_closed || bits_of(raw.type) == piece.signal->bits) return raw;
  return is_unsigned(raw.type) ? method(raw, "min", {literal(bounds.high, raw.type).text}, raw.type)
                               : call("math::clamp", {raw.text, range_text(bounds, raw.type)}, raw.type);
}

Code Signals::bits_for(const Piece& piece) const {
  const wire::Signal& signal = *piece.signal;
  if (signal.encoding != Encoding::Float) return cast(saturated(piece), U64);
  if (signal.bits == 64) return method(unscaled(piece), "to_bits", {}, U64);
  const Code single =
      piece.place.type == F32 && !signal.scaling ? piece.place : call("real::single", {unscaled(piece).text}, F32);
  return cast(method(single, "to_bits", {}, U32), U64);
}

Code Signals::value_of(const Piece& piece, const Code& raw) const {
  return types_.as(piece.signal->scaling ? Expressions::scaled(cast(raw, F64), *piece.signal->scaling) : raw,
                   piece.type);
}

Code Signals::bits_in_frame(const Piece& piece) const { return method(piece.bits(), "get", {data_}, U64); }

Code Signals::raw_in_frame(const Piece& piece) const {
  const wire::Signal& signal = *piece.signal;
  if (signal.encoding == Encoding::Signed) return method(piece.bits(), "get_signed", {data_}, I64);
  Code bits = bits_in_frame(piece);
  if (signal.encoding == Encoding::Unsigned) return bits;
  return signal.bits == 32 ? call("f32::from_bits", {cast(bits, U32).text}, F32)
                           : call("f64::from_bits", {bits.text}, F64);
}

Code Signals::value_in_frame(sys::FieldId id) const {
  Signs signals = message_.fields[id].signals;
  return assembled(types_.model().piece_of(whole_, id.index()), signals);
}

Code Signals::assembled(prog::TypeId type, Signs& signals) const {
  const prog::Types& model = types_.model();
  const bool is_scalar = model[type].is_scalar();
  if (is_scalar || is_row(type, signals)) {
    const Piece piece{
        .type = is_scalar ? type : model[type].element, .signal = signals.data(), .array = is_scalar ? "" : "_"};
    signals = signals.subspan(model.scalars_in(type));
    const Code value = value_of(piece, raw_in_frame(piece));
    return is_scalar ? value : call("core::array::from_fn", {"|i| " + value.text}, Compound);
  }
  return types_.assembled(type, [&](std::size_t i) { return assembled(model.piece_of(type, i), signals); });
}

} // namespace archec::embassy
