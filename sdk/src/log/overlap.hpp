// Whether logs that were given together belong together.
#pragma once

#include "log/account.hpp"

namespace archec::log {

/// Warns of each recording that starts after the others have ended, and of a long gap between the logs of a folder.
void warn_of_logs_apart(const std::deque<Account>& accounts, Diagnostics& diagnostics);

/// Whether the drive goes on without this log: another starts after its end, or lasts clearly longer.
bool ends_early(const Account& log, const std::deque<Account>& accounts);

} // namespace archec::log
