#include "model/left_out.hpp"

#include "model/losses.hpp"

namespace archec::model {

void mark_left_out(Component& owner, const Name& why) {
  if (std::ranges::none_of(owner.functions,
                           [](const Function& known) { return known.name.text.starts_with(left_out_mark); }))
    owner.functions.push_back({.name = {std::string(left_out_mark) + as_name(why.text), why.where}, .external = true});
}

} // namespace archec::model
