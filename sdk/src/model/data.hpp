// Constants, types and messages, as written.
#pragma once

#include "model/expr.hpp"

#include <memory>

namespace archec::model {

/// Declarations of one name with the same fingerprint are one, as when two bags hold the same type.
using Fingerprint = std::optional<std::size_t>;

struct Struct;

/// `u16[4] in 0..12000N unit "N"`. The range and the unit speak of the elements.
struct TypeRef {
  Name name;
  std::vector<std::optional<Expr>> lengths; ///< Outermost first; nothing for a sequence.
  std::optional<Expr> range;
  std::optional<std::string> unit;
  /// A foreign file may hold the struct here instead of naming it, so that no other of that name can be taken for it.
  std::shared_ptr<const Struct> structure;
};

struct Constant {
  Name name;
  std::string doc;
  std::optional<TypeRef> type;
  Expr value;
  Fingerprint fingerprint;
};

/// A value of an enum, or a DBC file's word for a raw value.
struct Label {
  Name name;
  std::string doc;
  std::optional<Expr> value;
};

struct Enum {
  Name name;
  std::string doc;
  std::optional<TypeRef> type;
  std::vector<Label> labels;
};

struct TypeAlias {
  Name name;
  std::string doc;
  TypeRef type;
  Fingerprint fingerprint;
};

/// `when page in 1..2`. Each of `values` is a Range or one raw value.
struct Multiplexing {
  Name selector;
  std::vector<Expr> values;
};

struct Checksum {
  Name algorithm; ///< `crc8-j1850`, or a function.
  std::optional<Expr> data_id;
};

/// A message's field, or a struct's member.
struct Field {
  Name name;
  std::string doc;
  TypeRef type; ///< In an extension its name is empty, and only the range and the unit count.
  std::optional<Expr> start_bit;
  std::optional<bool> big_endian;
  std::optional<Expr> scale;
  std::optional<Expr> offset;
  std::optional<Multiplexing> when;
  bool counter = false;
  std::optional<Expr> counter_range;
  std::optional<Checksum> checksum;
  std::vector<Expr> invalid; ///< Each a Range or one value, scaled.
  std::vector<Label> labels; ///< Of raw values.
  std::string unusable;      ///< Why an imported field cannot be read; an error only where it is used.
};

struct Struct {
  Name name;
  std::string doc;
  std::vector<Field> members;
  Fingerprint fingerprint;
};

/// A `message`, or an `extend message`.
struct Message {
  Name name;
  std::string doc;
  std::optional<Name> same_as;
  std::optional<Expr> period;
  std::optional<Expr> tolerance;
  std::optional<Expr> size;
  std::vector<Field> fields;
  std::string unusable; ///< Why an imported message's fields are not known; an error only where one is used.
  Fingerprint fingerprint;
};

} // namespace archec::model
