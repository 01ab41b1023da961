#include "judge/kept_value.hpp"

namespace archec::judge {
namespace {

struct Size {
  std::size_t items = 0;
  std::size_t letters = 0;

  void add(const Value& value) {
    if (value.kind() == Value::Kind::Text) letters += value.as_text().size();
    if (value.kind() != Value::Kind::List) return;
    items += value.as_list().size();
    for (const Value& item : value.as_list()) add(item);
  }
};

} // namespace

Value KeptValue::keep(const Value& value) {
  // The copy points into the storage, which therefore must not grow while it is made.
  Size size;
  size.add(value);
  items_.clear();
  items_.reserve(size.items);
  letters_.clear();
  letters_.reserve(size.letters);
  return copy(value);
}

Value KeptValue::copy(const Value& value) {
  if (value.kind() == Value::Kind::Text) {
    const std::string_view text = value.as_text();
    letters_.insert(letters_.end(), text.begin(), text.end());
    return Value::text({letters_.data() + letters_.size() - text.size(), text.size()});
  }
  if (value.kind() != Value::Kind::List) return value;
  items_.insert(items_.end(), value.as_list().begin(), value.as_list().end());
  const std::span<Value> items = std::span(items_).last(value.as_list().size());
  for (Value& item : items) item = copy(item);
  return Value::list(items);
}

} // namespace archec::judge
