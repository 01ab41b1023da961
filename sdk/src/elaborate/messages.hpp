// Messages: their fields, what `extend message` adds to them, and their layout.
#pragma once

#include "elaborate/context.hpp"

#include <functional>

namespace archec::elaborate {

void add_messages(Context& cx);

/// All that is said of one field, in its declaration and its extensions. What is said later wins.
class FieldSource {
public:
  FieldSource(const Scope& scope, const model::Field& declaration, bool foreign) : foreign_(foreign) {
    add(scope, declaration);
  }
  void add(const Scope& scope, const model::Field& layer) { layers_.push_back({scope, &layer}); }

  struct Said {
    Scope scope;
    const model::Field* field;
  };
  const std::deque<Said>& layers() const { return layers_; }
  const model::Field& declaration() const { return *layers_.front().field; }
  /// Whether a foreign file declares it.
  bool foreign() const { return foreign_; }

  /// The last layer for which `says` holds, or null.
  template <class Says>
  const Said* last(const Says& says) const {
    const auto found = std::find_if(layers_.rbegin(), layers_.rend(),
                                    [&](const Said& layer) { return std::invoke(says, *layer.field); });
    return found != layers_.rend() ? &*found : nullptr;
  }

private:
  std::deque<Said> layers_;
  bool foreign_;
};

template <class Setting>
struct Given {
  const Scope& scope;
  const Setting& setting;
};

/// The last word on an optional setting, with the scope that it was said in.
template <class Setting>
std::optional<Given<Setting>> given(const FieldSource& source, std::optional<Setting> model::Field::* member) {
  const FieldSource::Said* said = source.last([&](const model::Field& layer) { return (layer.*member).has_value(); });
  if (said != nullptr) return Given<Setting>{said->scope, *(said->field->*member)};
  return std::nullopt;
}

// In fields.cpp

/// A field with its type and layout. `previous` is the signal before it, if any.
sys::Field field_of(const FieldSource& source, const wire::Signal* previous);
/// All that the bits of a signal of whole numbers can hold.
Range raw_limits(const wire::Signal& signal);

// In field_roles.cpp

/// Adds what needs the other fields: `when`, `counter` and `checksum`.
void add_roles(const FieldSource& source, sys::Message& message, sys::FieldId id);

} // namespace archec::elaborate
