// `--each`: drives side by side.
#pragma once

#include "selection.hpp"

#include "log/formats.hpp"
#include "log/recording.hpp"
#include "system/system.hpp"

#include <archec/findings.hpp>

namespace archec::replay {

struct Fleet {
  const sys::System& system;
  const log::Formats& formats;
  const Selection& selection;
  std::span<const log::Recording> drives;
};

/// Adds the results of each drive and of all. A drive that cannot be read is an error, and the rest are still judged.
void judge_each(const Fleet& fleet, unsigned jobs, Findings& findings);

} // namespace archec::replay
