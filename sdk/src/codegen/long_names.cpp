#include "codegen/long_names.hpp"

#include "base/digest.hpp"

namespace archec::codegen {

std::string shortened(std::string identifier, std::size_t longest) {
  if (identifier.size() <= longest) return identifier;
  const std::string digest = digest_of(identifier);
  identifier.resize(longest - digest.size() - 1);
  return identifier + (identifier.ends_with('_') ? "" : "_") + digest;
}

} // namespace archec::codegen
