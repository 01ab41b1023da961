// A model's files, made ready to be written as text.
#pragma once

#include "model/model.hpp"

#include <map>

namespace archec::model {

/// A copy of each of `model.files`, in order. A struct that a type held is declared under a name that no other has, and
/// each of the `defined` constants has its new value. Throws Unusable if one copy of a file would need two values.
std::vector<File> self_contained(const Model& model, const std::map<std::string, Expr>& defined);

} // namespace archec::model
