// A DBC file's statements. Names and digits point into the file's text.
#pragma once

#include "base/diagnostics.hpp"
#include "base/source.hpp"
#include "base/value.hpp"

#include <map>
#include <optional>
#include <vector>

namespace archec::dbc {

struct Word {
  std::string_view text;
  Location where;
};

struct Number {
  Value value; ///< An integer wherever it is exactly one.
  Word word;
};

/// `SG_ name m2M : start|bits@1+ (factor,offset) [low|high] "unit" receivers`
struct Signal {
  Word name;
  bool is_multiplexer = false;
  std::optional<Number> page;
  Number start;
  Number bits;
  bool big_endian = false;
  bool is_signed = false;
  Number factor;
  Number offset;
  Number low;
  Number high;
  Word unit;
  std::vector<Word> receivers;
};

/// `BO_ id name: size sender`
struct Message {
  Number id; ///< With its flag bits.
  Word name;
  Number size;
  std::optional<Word> sender;
  std::vector<Signal> signals;
};

struct Label {
  Number value;
  Word text;
};

struct ValueTable {
  Word name;
  std::vector<Label> labels;
};

/// `SG_MUL_VAL_ id signal selector 1-2, 5-5;`
struct Pages {
  Word selector;
  std::vector<std::pair<Number, Number>> ranges;
};

/// The text of each attribute's value, be it a string or a number.
using Attributes = std::map<std::string_view, Word>;

/// What later statements say about the file, a node, a message or a signal.
struct Remarks {
  Word comment;
  Attributes attributes;
  std::vector<Word> senders;
  std::vector<Label> labels;
  std::optional<Word> value_table;
  std::optional<Number> value_type;
  std::vector<Pages> pages;
};

inline constexpr std::uint32_t extended_flag = 0x80000000;

/// Whom remarks are about: a message by its id, a signal by that and its name, a node by its name, or else the file.
struct Subject {
  Subject() = default;
  explicit Subject(std::string_view node) : name(node) {}
  /// Files are not consistent about the flag on an id that can only be extended.
  explicit Subject(const Number& message, std::string_view signal = {})
      : id(message.value.as_integer() > 0x7FF ? message.value.as_integer() | extended_flag
                                              : message.value.as_integer()),
        name(signal) {}
  auto operator<=>(const Subject&) const = default;

  std::int64_t id = -1;
  std::string_view name;
};

struct Database {
  std::vector<Word> nodes;
  std::vector<ValueTable> value_tables;
  std::vector<Message> messages;
  std::map<Subject, Remarks> remarks;
  Attributes defaults;
  std::map<std::string_view, std::vector<Word>> choices; ///< Of the attributes that are enums.

  const Remarks& about(const Subject& subject) const {
    static const Remarks none;
    const auto found = remarks.find(subject);
    return found == remarks.end() ? none : found->second;
  }
};

/// Reports each malformed statement, and gives the others.
Database parse(const SourceFile& source, Diagnostics& diagnostics);

} // namespace archec::dbc
