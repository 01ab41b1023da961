// Where a log's bytes come from, and which decoder reads them.
#pragma once

#include "extension/catalogue.hpp"
#include "extension/options.hpp"

#include <archec/decoder.hpp>

namespace archec::log {

class Input {
public:
  virtual ~Input() = default;
  /// The next bytes, good until the next call; empty at the end. The first chunk is large enough to recognise a format
  /// by. Throws Unusable.
  virtual std::string_view read() = 0;
};

/// A file, or a named pipe. Throws Unusable.
std::unique_ptr<Input> open_file(const Setting& path);

/// The decoder of a log that starts with `head`. Throws Unusable, with the likely cause, if there is none.
const Decoder& recognise(std::string_view head, Location log, Catalogue& plugins);

} // namespace archec::log
