// From Model to System: resolves names, checks types, merges what is inherited, and instantiates parts.
#pragma once

#include "base/diagnostics.hpp"
#include "model/model.hpp"
#include "system/system.hpp"

#include <map>
#include <memory>

namespace archec::elaborate {

class Index;

/// Constants whose values the user replaces.
using Overrides = std::map<std::string, model::Expr>;

/// The systems that the model declares.
std::vector<std::string> system_names(const model::Model& model);

/// `system` is one of system_names, or empty if there are none. The result may be used only if there were no errors.
/// One mistake may be reported more than once, as where a component has several variants.
/// An `index` is told what each name means.
std::unique_ptr<sys::System> elaborate(const model::Model& model, const std::string& system, const Overrides& overrides,
                                       Diagnostics& diagnostics, Index* index = nullptr);

/// A stand-in system with one part of each component that no system uses, so that the links inside those are linted
/// too. The model must have no errors.
std::unique_ptr<sys::System> elaborate_unused(const model::Model& model, const Overrides& overrides);

} // namespace archec::elaborate
