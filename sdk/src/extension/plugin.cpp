// These destructors pin each class's type information to libarchec, where the host and all plugins share it.
#include <archec/decoder.hpp>
#include <archec/plugin.hpp>

namespace archec {

Extension::~Extension() = default;
Registrar::~Registrar() = default;
LogParser::~LogParser() = default;

} // namespace archec
