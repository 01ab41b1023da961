#pragma once

#include "extension/catalogue.hpp"
#include "extension/fault.hpp"

namespace archec::lower {

/// The language's own verb, which ends the faults of every other.
inline constexpr std::string_view clear_verb = "clear";

/// As it could be written: "delay ctrl.beat 5ms". Equal texts are the same fault.
std::string text_of(const sys::System& system, const sys::Fault& fault);

/// Has the verb's plugin fill in the injection. Throws Refusal, with the code `bad-fault`; or Unusable, if the plugin
/// cannot be used.
void inject(Catalogue& plugins, Injection& injection);

/// What is wrong with the use of a verb, or why that cannot be told; nothing if it can be injected.
std::optional<Diagnostic> review(Catalogue& plugins, const sys::System& system, prog::Types& types,
                                 const sys::Fault& fault);

} // namespace archec::lower
