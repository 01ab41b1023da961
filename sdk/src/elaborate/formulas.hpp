// Formulas, and the properties that they and EARS sentences state.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

/// The scope of a requirement's or a case's expressions.
Scope observing(Scope scope, Place place = Place::Property);

/// Whether it looks back or ahead in time, also through the definitions that it names.
bool is_temporal(const Scope& scope, const model::Expr& expr);

sys::Formula formula(const Scope& scope, const model::Expr& expr);
/// One that does not look ahead. `role` is for messages: "a `while` condition".
sys::Formula past_formula(const Scope& scope, const model::Expr& expr, std::string_view role);

// In properties.cpp

using Properties = std::vector<sys::Property>;

/// What a formula states when it stands by itself.
Properties properties_of(const Scope& scope, const model::Expr& expr);
/// `always` of it.
Properties invariants_of(const Scope& scope, const model::Expr& expr);
/// Makes the property apply only while the condition holds.
void restrict_to(sys::Property& property, const sys::Formula& condition);

/// Dwyer's scopes, as a formula. `expr` is a Before, After, Between or AfterUntil.
sys::Formula scoped_formula(const Scope& scope, const model::Expr& expr);

// In sentences.cpp
Properties properties_of(const Scope& scope, const model::Sentence& sentence, std::string& skipped);

} // namespace archec::elaborate
