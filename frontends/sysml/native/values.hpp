// Expressions.
#pragma once

#include "native/data.hpp"

#include <functional>

namespace archec::sysml {

/// Its functions throw Unfit.
class Values {
public:
  /// Gives the features that have a name where the expression will stand. All others are written out as their values.
  using Reader = std::function<std::optional<Expr>(const Frame&, Location)>;

  Values(Translation& t, Data& data, Reader reader = {}) : t_(t), data_(data), reader_(std::move(reader)) {}

  Expr of(const Term& term, const Site& site);
  Expr of(const Frame& feature, Location where);

private:
  Expr written_out(const Frame& feature, const Given& given, Location where);
  Expr quantity(const Term& term, const Site& site);
  Expr sum_of(const Term& list, const Site& site);
  Expr invocation(const Term& term, const Site& site);

  Translation& t_;
  Data& data_;
  Reader reader_;
  std::set<const Frame*> open_; ///< Those whose values are being written out.
  int depth_ = 0;
};

/// Puts all of it at one place.
void relocate(Expr& expr, Location where);

} // namespace archec::sysml
