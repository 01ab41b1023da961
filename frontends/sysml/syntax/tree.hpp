// A SysML v2 text as written: a tree of elements of any kind, whether or not archec has a use for them.
#pragma once

#include "model/expr.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <initializer_list>

namespace archec::sysml {

using model::Name;
using Words = std::initializer_list<std::string_view>;

inline bool is_among(std::string_view word, Words words) { return std::ranges::find(words, word) != words.end(); }

/// A stretch of a file.
struct Span {
  Location where; ///< As far as its first line goes.
  std::string_view text;
  std::uint32_t last_line = 0;
  std::uint32_t end_column = 0;

  bool contains(Location place) const {
    const std::pair at(place.line(), place.column());
    return std::pair(where.line(), where.column()) <= at && at < std::pair(last_line, end_column) &&
           place.file() == where.file();
  }
};

/// An expression, or a reference to an element. The comments give the operands.
struct Term {
  enum class Kind : std::uint8_t {
    Name,      ///< text
    Qualified, ///< namespace; text. `Mode::on`
    Member,    ///< feature; text. `engine.mass`
    Index,     ///< sequence, position from 1
    Call,      ///< callee, arguments... With or without `new`.
    Named,     ///< value; text. An argument.
    Number,    ///< text
    Text,      ///< text
    Truth,     ///< text
    Quantity,  ///< number, unit
    Operator,  ///< one, two or three; text
    List,      ///< items...
    Other,     ///< text is what to call it
  };

  Kind kind = Kind::Other;
  Span span;
  std::string text;
  std::vector<Term> operands;
  std::uint32_t height = 1;
  bool conjugated = false; ///< Of a type: `~FuelPort`.

  bool is_path() const { return kind == Kind::Name || kind == Kind::Qualified || kind == Kind::Member; }
  Name name() const { return {text, span.where}; }
};

struct Multiplicity {
  Term least;
  std::optional<Term> most; ///< Nothing if one number stands for both.
};

struct Element {
  /// Its keyword: "part", "use case", "send". Empty for a feature that has none.
  std::string_view kind;
  /// What its owner does with it: "exhibit", "entry", "require", "satisfy", "effect", "else".
  std::string_view role;
  std::vector<std::string_view> marks; ///< `def`, `in`, `abstract`, `ref`, `parallel`, `then`, `:=` and the like.
  Span span;
  Name name;       ///< Declared, or taken from what it redefines or refers to. Else empty, and placed at its start.
  Name short_name; ///< `<'R1'>`
  const Element* owner = nullptr;
  std::vector<const Element*> children;

  std::vector<Term> types;
  std::vector<Term> supersets; ///< After `:>`
  std::vector<Term> redefined;
  std::vector<Term> referenced; ///< After `::>`, or what `exhibit`, `satisfy`, an `import` or a connection's end names.
  std::optional<Multiplicity> multiplicity;
  /// A feature's value, a constraint's condition, what is sent or assigned, or what `after`, `at` or `when` waits for.
  std::optional<Term> value;

  std::optional<Term> source; ///< Of a transition or a succession.
  std::optional<Term> target; ///< Of those, or of an `assign`; after a `send`'s `to` or a `satisfy`'s `by`.
  std::optional<Term> guard;  ///< Or the condition of an `if` or a `while`, or what a `for` runs over.
  std::optional<Term> via;
  Span body; ///< Of a `doc` or a `rep`, without its comment marks.
  const SourceFile* file = nullptr;
  std::string language;

  bool has(std::string_view mark) const { return std::ranges::find(marks, mark) != marks.end(); }
  bool is(Words kinds) const { return is_among(kind, kinds); }
  bool is_definition() const { return has("def"); }
  bool is_usage(Words kinds) const { return is(kinds) && !is_definition(); }
  bool is_directed() const { return has("in") || has("out") || has("inout"); }
  /// Whether it says something of its owner, rather than being a part of it.
  bool is_annotation() const { return is({"doc", "comment", "metadata", "import", "alias"}); }
};

/// One file. Its first element is the root, which holds the others.
struct Document {
  std::deque<Element> elements;

  const Element& root() const { return elements.front(); }
};

} // namespace archec::sysml
