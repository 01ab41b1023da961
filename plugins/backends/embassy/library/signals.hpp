// A message's scalars in Rust: their places, their raw values, and the pages that they are on.
#pragma once

#include "code/conditions.hpp"
#include "code/project.hpp"

namespace archec::embassy {

/// One scalar of a field, or each `item` of an array whose signals stand in a row.
struct Piece {
  Code place;
  prog::TypeId declared;
  prog::TypeId type;
  const wire::Signal* signal = nullptr;
  std::string array; ///< Empty unless it is such an item, whose index is then `i`.

  /// Its `wire::Signal`.
  Code bits() const;
};

class Signals {
public:
  /// Where the multiplexers are read from.
  enum class From : std::uint8_t { Fields, Bytes };

  /// The message's struct is at the place `fields`, and its frame is the `&[u8]` that `data` gives.
  Signals(Project& project, sys::MessageId message, std::string fields, std::string data = "data",
          From pages = From::Fields)
      : types_(project.types), message_(project.system.messages[message]), whole_(types_.model().of(message)),
        fields_(std::move(fields)), data_(std::move(data)), pages_(pages) {}

  Code place_of(sys::FieldId field) const;
  /// Of a field that is a scalar.
  Piece piece_of(sys::FieldId id) const;
  std::vector<Piece> pieces_of(sys::FieldId id) const;

  struct Page {
    Code condition;
    std::vector<sys::FieldId> fields;
  };
  /// The fields that can be read and that `wanted` accepts. Each page comes after its multiplexer's.
  std::vector<Page> pages(const std::function<bool(const sys::Field&)>& wanted) const;
  Code is_on_page(sys::FieldId field) const;

  /// The nearest raw value, which may be more than its bits can hold.
  Code raw_of(const Piece& piece) const;
  /// The same; but if it is scaled, as a real, which is a NaN if the value is.
  Code unbounded_raw_of(const Piece& piece) const;
  /// The nearest raw value that fits, as a u64.
  Code bits_for(const Piece& piece) const;
  /// In the piece's type.
  Code value_of(const Piece& piece, const Code& raw) const;

  /// From the frame: as the bits stand, as the number that they are, and as the whole field's value.
  Code bits_in_frame(const Piece& piece) const;
  Code raw_in_frame(const Piece& piece) const;
  Code value_in_frame(sys::FieldId id) const;

private:
  using Signs = std::span<const wire::Signal>;

  bool is_row(prog::TypeId type, Signs signals) const;
  void walk(const Code& place, prog::TypeId declared, prog::TypeId type, Signs& signals,
            std::vector<Piece>& found) const;
  Code assembled(prog::TypeId type, Signs& signals) const;
  Code saturated(const Piece& piece) const;

  Types& types_;
  const sys::Message& message_;
  prog::TypeId whole_;
  std::string fields_;
  std::string data_;
  From pages_;
};

} // namespace archec::embassy
