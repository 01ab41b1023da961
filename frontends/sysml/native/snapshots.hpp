// A value is written out where it is read. That is wrong for one that was taken earlier, if what it reads has changed.
#pragma once

#include "native/translation.hpp"

namespace archec::sysml {

/// Whether it reads anything that is assigned, or that passes a port.
bool can_change(Translation& t, const Given& given);
/// Throws Unfit if a step reads an attribute or an argument of the action that may be out of date by then.
void check_snapshots(Translation& t, const Frame& action, const std::vector<const Frame*>& steps);

} // namespace archec::sysml
