// A component that may do more in the file that it came from than it does here. Nothing is proved of a system with one.
#pragma once

#include "model/component.hpp"

namespace archec::model {

/// The mark is an `extern fn` that nothing calls, so that it stays in whatever the model is written as.
inline constexpr std::string_view left_out_mark = "left out: ";

/// `why` follows "since". The first reason is kept.
void mark_left_out(Component& owner, const Name& why);

} // namespace archec::model
