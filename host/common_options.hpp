// The options that are the host's own. Reporters and passes declare the rest.
#pragma once

#include "option.hpp"

namespace archec::host {

inline const Option system_option{.name = "system", .value = "NAME", .help = "The system to use, if there are several"};

inline const Option define_option{
    .name = "define", .type = Option::Type::Map, .value = "CONST=VALUE", .help = "Replace a constant's value"};

inline const Option fail_on_option{.name = "fail-on",
                                   .type = Option::Type::List,
                                   .value = "VERDICT",
                                   .help = "Count this verdict as a failure too",
                                   .choices = {"pass", "fail", "inconclusive", "not-checkable", "skip", "error"}};

inline const Option plugin_path_option{
    .name = "plugin-path", .type = Option::Type::Paths, .value = "DIR", .help = "Also look for plugins in this folder"};

inline const Option jobs_option{.name = "jobs",
                                .type = Option::Type::Integer,
                                .value = "N",
                                .help = "How many threads to use; by default, one a core"};

inline const Option help_option{.name = "help", .type = Option::Type::Flag, .help = "Show this help", .letter = "h"};

inline const Option continue_option{.name = "continue-on-error", .type = Option::Type::Flag};

/// Those that every command takes.
inline std::vector<Option> common_options() {
  return {system_option, define_option, fail_on_option, plugin_path_option, jobs_option, help_option};
}

} // namespace archec::host
