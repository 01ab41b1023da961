// Values that are known before the system runs.
#pragma once

#include "elaborate/context.hpp"

#include <functional>

namespace archec::elaborate {

/// The expression as a Constant, if it is one. Otherwise as it was.
sys::Expr folded(Context& cx, sys::Expr expr);
/// Its value, also through the component's parameters; unknown, and no error, if it has none before the run.
Value known_value(Context& cx, const sys::Expr& expr);

/// The rest report a value that is not constant or not of the kind needed, and then give nothing.
sys::Expr to_constant(Context& cx, const sys::Expr& expr);
/// With `type`, converted to it; its range is not looked at.
sys::Expr constant(const Scope& scope, const model::Expr& expr, sys::TypeId type = {});
/// `what` is for messages: "a queue's length".
std::optional<std::int64_t> constant_integer(const Scope& scope, const model::Expr& expr, std::string_view what,
                                             std::int64_t least, std::int64_t most);
std::optional<Nanoseconds> constant_duration(const Scope& scope, const model::Expr& expr, Nanoseconds least = 0);
/// `lo..hi` or one value, in the unit of `type`. A bound may lie between two values of that type.
std::optional<Range> constant_range(const Scope& scope, const model::Expr& expr, sys::TypeId type);

/// Warns if the range reaches beyond `limits`, which are those of `what`.
void warn_if_outside(Context& cx, const Range& range, const Range& limits, Location where, std::string_view what);
/// The length of an array of parts or regions. If it is not known, this gives 1, and any index then means that one.
std::int64_t constant_length(const Scope& scope, const model::Name& array, const model::Expr& count,
                             std::string_view what);

struct Counting {
  std::int64_t first = 0;
  std::int64_t last = -1;
};
/// The range of a `for`, which may be empty.
std::optional<Counting> constant_count(const Scope& scope, const model::Expr& range);
/// Calls `visit` once for each value of the loop's variable, in a scope where that is a constant.
void write_out(const Scope& scope, const model::Name& variable, const model::Expr& range,
               const std::function<void(const Scope&)>& visit);

/// The same, but a loop that has no pass gets an idle one, so that the mistakes in it are found.
void write_out_or_idle(const Scope& scope, const model::Loop& loop, const std::function<void(const Scope&)>& visit);

/// Calls `visit` with each item and its scope, with the loops around it written out.
template <class Items, class Visit>
void for_each_item(const Scope& scope, const Items& items, const Visit& visit) {
  for (const auto& repeated : items) {
    if (repeated.item) {
      visit(scope, *repeated.item);
    } else {
      write_out_or_idle(scope, repeated.loop, [&](const Scope& pass) { for_each_item(pass, repeated.body, visit); });
    }
  }
}

enum class Bounds : std::uint8_t { Range, Bits };
/// Why the type cannot hold the value; nothing if it can.
std::optional<std::string> misfit(const Context& cx, const Value& value, sys::TypeId id, Bounds bounds = Bounds::Range);

/// A constant, a parameter or a variable's initial value. With no type, it has that of its value; with no value, zero.
sys::Expr initial_value(const Scope& scope, const model::Name& name, sys::TypeId type, const model::Expr* written);
sys::Expr declared_constant(Context& cx, ConstantSymbols::Entry& entry, Location used_at);

} // namespace archec::elaborate
