// What must be added to the Program before any of it is written.
#pragma once

#include "codegen/checksums.hpp"
#include "codegen/watch.hpp"

namespace archec::codegen {

struct Lowered {
  /// `language` is the one that it will be written in, such as "C".
  Lowered(prog::Program& program, bool monitors, std::string language)
      : checksums(lower_checksums(program)), readers(program, false, std::move(language)) {
    if (monitors) checks = watch_checks(program.system, readers);
  }
  /// For the cases' monitors, which observe more than those of the `firmware` beside them.
  Lowered(prog::Program& program, const Lowered& firmware)
      : checksums(firmware.checksums), readers(program, false, firmware.readers.language()),
        checks(watch_checks(program.system, readers)) {}

  ChecksumCalls checksums;
  Readers readers;
  std::optional<std::deque<WatchedCheck>> checks; ///< Nothing, without monitors.
};

} // namespace archec::codegen
