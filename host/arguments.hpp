// The words of the command line, sorted into flags and positional arguments.
#pragma once

#include "option.hpp"

namespace archec::host {

using Words = std::vector<std::string>;

struct Arguments {
  Given flags;
  Words positional;

  /// None if the flag was not given.
  std::vector<Setting> of(const Option& option) const;
};

/// Reports unknown flags and bad values. `command` is as messages name it: "archec check".
Arguments parse_arguments(const Words& words, const std::vector<Option>& flags, const std::string& command,
                          Diagnostics& problems);

// Plugins say which flags there are, and reports are due even for a bad command line. So these two look at the words
// before they can be parsed. They agree with parse_arguments because a value in a word of its own never starts with
// `--`.

/// The value at each use of the flag; an empty one for a flag that takes none.
Words peek_at_flag(const Words& words, const Option& flag);

/// Removes and gives the first word that is neither a flag nor the value of one of `flags`; empty if there is none.
std::string take_command(Words& words, const std::vector<Option>& flags);

} // namespace archec::host
