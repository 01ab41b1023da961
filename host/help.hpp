// What `--help` and `archec plugins` print, all of it from manifests.
#pragma once

#include "plan.hpp"

namespace archec::host {

std::string general_help(const Plugins& plugins);
std::string command_help(const Command& command, const Plugins& plugins);
std::string run_help(const Plugins& plugins);
std::string plugins_help();

/// The flags that `archec plugins` takes.
std::vector<Option> plugins_flags();
inline const Option json_listing_option{.name = "json", .type = Option::Type::Flag, .help = "Print one JSON object"};

/// A line for each.
std::string list_plugins(const std::vector<const Manifest*>& manifests);
/// The summary, options and manual of each.
std::string explain_plugins(const std::vector<const Manifest*>& manifests);
/// All that is known of each, as one JSON object.
std::string plugins_as_json(const std::vector<const Manifest*>& manifests);

} // namespace archec::host
