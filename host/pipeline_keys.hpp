// The keys of a pipeline that take plain values, for its reader and for its schema.
#pragma once

#include "option.hpp"

namespace archec::host {

inline const Option model_key{.name = "model", .type = Option::Type::Path, .help = "The model's main file"};
inline const Option output_key{
    .name = "output", .type = Option::Type::Path, .help = "The folder for what the run writes"};

// Under `plugins`:
inline const Option paths_key{.name = "paths", .type = Option::Type::Paths, .help = "Further folders of plugins"};
inline const Option only_key{.name = "only", .type = Option::Type::List, .help = "The only plugins that may load"};
inline const Option lock_key{.name = "lock", .type = Option::Type::Path, .help = "The file that `archec lock` writes"};

} // namespace archec::host
