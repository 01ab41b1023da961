#include "firmware/signals.hpp"

namespace archec::c {
namespace {

using enum Scalar;
using Encoding = wire::Signal::Encoding;

const char* order_of(const Piece& piece) { return piece.signal->big_endian ? "big" : "little"; }

} // namespace

std::string Signals::place_of(sys::FieldId field) const { return types_.piece_at(fields_, whole_, field.index()); }

Piece Signals::piece_of(sys::FieldId id) const {
  const sys::Field& field = message_.fields[id];
  return {place_of(id), field.type, types_.by_bits(types_.model().piece_of(whole_, id.index())), field.signals.data(),
          fmt::format("{}u", field.signals[0].start)};
}

void Signals::for_each_piece(sys::FieldId id, const std::function<void(const Piece&)>& visit) const {
  std::span<const wire::Signal> signals = message_.fields[id].signals;
  walk(place_of(id), message_.fields[id].type, types_.model().piece_of(whole_, id.index()), signals, visit);
}

void Signals::walk(const std::string& place, prog::TypeId declared, prog::TypeId type,
                   std::span<const wire::Signal>& signals, const std::function<void(const Piece&)>& visit) const {
  const prog::Types& model = types_.model();
  const sys::Type& whole = model[type];
  if (whole.is_scalar()) {
    visit({place, declared, types_.by_bits(type), signals.data(), fmt::format("{}u", signals[0].start)});
    signals = signals.subspan(1);
  } else if (whole.length > 2 && model[whole.element].is_scalar() &&
             codegen::is_in_a_row(signals.first(whole.length))) {
    out_.open("for (uint32_t i = 0u; i < {}u; i++)", whole.length);
    visit({member_text(place, "at[i]"), model[declared].element, types_.by_bits(whole.element), signals.data(),
           fmt::format("{}u + ({}u * i)", signals[0].start, signals[0].bits)});
    out_.close();
    signals = signals.subspan(whole.length);
  } else {
    for (std::size_t i = 0; i < model.pieces_in(type); ++i)
      walk(types_.piece_at(place, type, i), model.piece_of(declared, i), model.piece_of(type, i), signals, visit);
  }
}

void Signals::for_each_field(const std::function<bool(const sys::Field&)>& wanted,
                             const std::function<void(sys::FieldId)>& visit) const {
  for (const std::vector<sys::FieldId>& fields :
       codegen::pages_of(message_, wanted, [&](sys::FieldId id) { return is_on_page(id).text; }))
    write_if(out_, is_on_page(fields[0]), [&] {
      for (const sys::FieldId id : fields) {
        const Source::From from(out_, message_.fields[id].where);
        visit(id);
      }
    });
}

Code Signals::is_on_page(sys::FieldId field) const {
  const std::optional<sys::Multiplexing>& when = message_.fields[field].when;
  if (!when) return {"true"};
  if (message_.fields[when->selector].signals.empty()) return {"false"};
  const Piece selector = piece_of(when->selector);
  return all_of({is_on_page(when->selector),
                 is_among(fields_.empty() ? raw_in_frame(selector) : raw_of(selector), when->values)});
}

Code Signals::rounded(const Piece& piece, const Range& bounds) const {
  const Scalar type = holds(I64, bounds) ? I64 : U64;
  const Code exact = Expressions::unscaled({piece.place, Double}, *piece.signal->scaling);
  out_.include("arche_real.h");
  return call(type == I64 ? "arche_clamp_to_i64" : "arche_clamp_to_u64",
              {"arche_whole(" + exact.text + ")", literal(bounds.low, type).text, literal(bounds.high, type).text},
              type);
}

Code Signals::raw_of(const Piece& piece) const {
  const wire::Signal& signal = *piece.signal;
  const Code value{piece.place, piece.type};
  if (!signal.scaling) return cast(out_, value, piece.type == Bool ? U8 : (piece.type == Single ? Double : piece.type));
  if (signal.encoding != Encoding::Float)
    return rounded(piece, limits_of(signal.encoding == Encoding::Unsigned && signal.bits == 64 ? U64 : I64));
  const Code exact = Expressions::unscaled(value, *signal.scaling);
  out_.include("arche_real.h");
  return signal.bits == 32 ? cast(out_, call("arche_single", {exact.text}, Single), Double) : exact;
}

Code Signals::unbounded_raw_of(const Piece& piece) const {
  if (!piece.signal->scaling || piece.signal->encoding == Encoding::Float) return raw_of(piece);
  out_.include("arche_real.h");
  return call("arche_whole", {Expressions::unscaled({piece.place, Double}, *piece.signal->scaling).text}, Double);
}

Code Signals::value_of(const Piece& piece, Code raw) const {
  if (piece.signal->scaling) return Expressions::scaled(cast(out_, std::move(raw), Double), *piece.signal->scaling);
  return cast(out_, std::move(raw), piece.type);
}

Code Signals::bits_in_frame(const Piece& piece) const {
  out_.include("arche_wire.h");
  return call(fmt::format("arche_get_{}", order_of(piece)),
              {"data", piece.start, fmt::format("{}u", piece.signal->bits)}, U64);
}

Code Signals::raw_in_frame(const Piece& piece) const {
  const wire::Signal& signal = *piece.signal;
  Code bits = bits_in_frame(piece);
  if (signal.encoding == Encoding::Unsigned) return bits;
  if (signal.encoding == Encoding::Signed)
    return call("arche_with_sign", {bits.text, fmt::format("{}u", signal.bits)}, I64);
  out_.include("arche_real.h");
  return signal.bits == 32 ? call("arche_single_of_bits", {cast(out_, bits, U32).text}, Single)
                           : call("arche_double_of_bits", {bits.text}, Double);
}

Code Signals::saturated(const Piece& piece) const {
  const Range bounds = sys::limits_of(prog::raw_type_of(*piece.signal));
  if (piece.signal->scaling) return rounded(piece, bounds);
  if (piece.type == Bool || bits_of(piece.type) == piece.signal->bits) return {piece.place, piece.type};
  const Scalar type = promoted(piece.type);
  out_.include("arche_math.h");
  return call((is_unsigned(type) ? "arche_min" : "arche_clamp") + suffix_of(type),
              {piece.place, is_unsigned(type) ? "" : literal(bounds.low, type).text, literal(bounds.high, type).text},
              type);
}

void Signals::put_value(const Piece& piece) const {
  const wire::Signal& signal = *piece.signal;
  if (signal.encoding != Encoding::Float) return put_bits(piece, passed(out_, saturated(piece), U64).text);
  std::string raw = signal.scaling ? Expressions::unscaled({piece.place, Double}, *signal.scaling).text : piece.place;
  if (signal.bits == 32 && piece.type == Double) raw = "arche_single(" + raw + ")";
  out_.include("arche_real.h");
  put_bits(piece, fmt::format("arche_bits_of_{}({})", signal.bits == 32 ? "single" : "double", raw));
}

void Signals::put_bits(const Piece& piece, const std::string& bits) const {
  out_.include("arche_wire.h");
  out_.line("arche_put_{}(data, {}, {}u, {});", order_of(piece), piece.start, piece.signal->bits, bits);
}

} // namespace archec::c
