#pragma once

#include "eval/arithmetic.hpp"
#include "system/system.hpp"

namespace archec::prog {

using sys::TypeId;

/// The System's types under the same ids, and then those that lowering makes.
class Types {
public:
  explicit Types(const sys::System& system);

  const sys::Type& operator[](TypeId id) const { return table_[id]; }
  const sys::Table<sys::Type>& all() const { return table_; }

  /// A struct of its fields, each with all the values that its bits can carry. None if the message is log-only.
  TypeId of(sys::MessageId message) const { return messages_[message.index()]; }
  /// The signal whose raw values a scaled field's type is limited to; null for any other type.
  const wire::Signal* grid_of(TypeId id) const;

  /// All that a scalar of the type can hold, other than NaN.
  Range range_of(TypeId id) const;
  /// Of an array's item or a struct's member.
  TypeId piece_of(TypeId whole, std::size_t position) const;
  /// How many items or members it has; none for a scalar.
  std::size_t pieces_in(TypeId id) const { return table_[id].length + table_[id].members.size(); }
  std::size_t scalars_in(TypeId id) const { return scalars_[id.index()]; }
  bool is_compound(TypeId id) const { return table_[id].is_list() || table_[id].kind == sys::Type::Kind::Struct; }
  bool is_real(TypeId id) const { return table_[id].kind == sys::Type::Kind::Real; }

  /// A scalar as a place of the type holds it. Leaving the type, its range or its grid's ends is an error.
  Value stored(TypeId id, const Value& value, eval::RunError& error) const;
  /// The scalar that is nearest to zero.
  Value zero_of(TypeId id) const;

  /// As `print` shows it: "True", "Manual", "20ms", "[1, 2]".
  std::string text_of(TypeId id, const Value& value) const;

  /// Its values are numbered from 0.
  TypeId add_enum(std::string name, const std::vector<std::string>& labels);
  TypeId integer_in(std::int64_t low, std::int64_t high);
  TypeId array_of(TypeId element, std::uint32_t length);
  /// A u64 with no range.
  TypeId large();
  /// A duration that is not negative.
  TypeId delay() const { return delay_; }

private:
  TypeId add(sys::Type type);
  TypeId on_the_wire(TypeId id, const sys::Field& field);

  sys::Table<sys::Type> table_;
  std::vector<std::size_t> scalars_;
  std::vector<TypeId> messages_;
  std::map<TypeId, const wire::Signal*> grids_;
  std::map<std::pair<std::int64_t, std::int64_t>, TypeId> integers_;
  TypeId delay_;
  TypeId large_;
};

/// Of what a signal's bits hold, unscaled.
sys::Type raw_type_of(const wire::Signal& signal);

} // namespace archec::prog
