// A message's scalars in C: their places, their raw values, and the pages that they are on.
#pragma once

#include "code/body.hpp"
#include "code/conditions.hpp"

#include "codegen/fields.hpp"

namespace archec::c {

/// One scalar of a field; inside a loop, each of an array's in turn.
struct Piece {
  std::string place;
  prog::TypeId declared;
  Scalar type = Scalar::Bool;
  const wire::Signal* signal = nullptr;
  std::string start; ///< Its first bit, as C.
};

class Signals {
public:
  /// The message's fields are at the place `fields`. If that is empty, pages are read from the bytes `data`.
  Signals(Source& out, Project& project, sys::MessageId message, std::string fields)
      : out_(out), types_(project.types), message_(project.system.messages[message]),
        whole_(types_.model().of(message)), fields_(std::move(fields)) {}

  std::string place_of(sys::FieldId field) const;
  /// Of a field that is a scalar.
  Piece piece_of(sys::FieldId id) const;
  void for_each_piece(sys::FieldId id, const std::function<void(const Piece&)>& visit) const;
  /// For those that can be read and that `wanted` accepts, each after its multiplexer and only if it is on its page.
  void for_each_field(const std::function<bool(const sys::Field&)>& wanted,
                      const std::function<void(sys::FieldId)>& visit) const;
  Code is_on_page(sys::FieldId field) const;

  /// The nearest raw value, which may be more than its bits can hold.
  Code raw_of(const Piece& piece) const;
  /// The same; but if it is scaled, as a real, which is a NaN if the value is.
  Code unbounded_raw_of(const Piece& piece) const;
  /// In the piece's C type.
  Code value_of(const Piece& piece, Code raw) const;
  /// From the bytes `data`: as they stand, and as the number that they are.
  Code bits_in_frame(const Piece& piece) const;
  Code raw_in_frame(const Piece& piece) const;
  /// Puts the nearest raw value that fits into the bytes `data`.
  void put_value(const Piece& piece) const;
  void put_bits(const Piece& piece, const std::string& bits) const;

private:
  void walk(const std::string& place, prog::TypeId declared, prog::TypeId type, std::span<const wire::Signal>& signals,
            const std::function<void(const Piece&)>& visit) const;
  Code rounded(const Piece& piece, const Range& bounds) const;
  Code saturated(const Piece& piece) const;

  Source& out_;
  Types& types_;
  const sys::Message& message_;
  prog::TypeId whole_;
  std::string fields_;
};

} // namespace archec::c
