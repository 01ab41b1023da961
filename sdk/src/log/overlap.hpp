// Whether logs that were given together belong together.
#pragma once

#include "log/account.hpp"

namespace archec::log {

/// Warns of each recording that starts after the others have ended, and of a long gap between the logs of a folder.
void warn_of_logs_apart(const std::deque<Account>& accounts, Diagnostics& diagnostics);

} // namespace archec::log
