// The numbers that requirements read, each split into the few bands that they tell apart.
#pragma once

#include "analysis/domain.hpp"
#include "system/system.hpp"

#include <set>

namespace archec::verify::conflicts {

/// A scalar in a field or a variable, wherever and whenever it is read.
struct Place {
  sys::MessageId message;
  sys::FieldId field;
  sys::PartId part; ///< Of a variable.
  sys::VariableId variable;
  std::vector<std::uint32_t> path; ///< The members and elements that lead to it.

  auto operator<=>(const Place&) const = default;
};

/// Nothing unless the expression reads one: `M.x`, `prev(M.x)`, `p.v[2].y`.
std::optional<Place> place_of(const sys::System& system, const sys::Expr& expr);

/// Neighbouring values that no requirement tells apart.
struct Band {
  sys::Interval values;
  Value sample; ///< Unknown for a field's `invalid` values.
};

class Quantity {
public:
  /// The most values that are tried one by one.
  static constexpr std::size_t most_values = 1024;

  Quantity(const sys::System& system, const Place& place);

  // Each use says what it must tell apart.
  void compare_with(sys::Op op, sys::Number constant);
  void watch_for_changes();
  /// Throws Beyond if it has too many.
  void need_every_value();

  /// Call once, after all uses.
  void split();
  const std::vector<Band>& bands() const { return bands_; }
  /// The band of a variable's declared value.
  std::size_t initial_band() const;
  /// "M.x = 3", "M.x = 0..4 or 9", "M.x < 2.5"
  std::string text(std::span<const std::size_t> bands) const;
  /// "M.x = 3", with one value of that band.
  std::string sample_text(std::size_t number) const;

private:
  const sys::Type& type() const { return system_.types[type_]; }
  /// What is left of an interval, without the values that cannot occur at its ends; nothing if none can.
  std::optional<Band> band_in(const sys::Interval& interval) const;
  /// With up to `singles` values of each interval in bands of their own.
  void add_bands(const sys::ValueSet& values, std::size_t singles, std::vector<Band>& bands) const;
  std::string text(sys::Number number) const;
  /// "M.x < 2.5", "2.5 <= M.x < 7"
  std::string comparison(const sys::Interval& values) const;

  const sys::System& system_;
  std::string name_;
  sys::TypeId type_;
  Value initial_;
  sys::Domain domain_;
  sys::ValueSet values_;
  bool may_be_invalid_ = false;

  std::set<std::pair<sys::Number, bool>> cuts_; ///< Just below a number, or with `true`, just above it.
  std::size_t singles_ = 0;
  std::vector<Band> bands_;
};

} // namespace archec::verify::conflicts
