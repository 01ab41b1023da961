#pragma once

#include "extension/backend.hpp"

namespace archec::embassy {

class Embassy final : public Backend {
public:
  std::vector<std::string_view> options() const override { return {"defensive", "monitors", "build", "lint"}; }
  std::vector<GeneratedFile> generate(const Generation& request) const override;
  void try_out(const Generation& request, std::span<const GeneratedFile> files) const override;
};

} // namespace archec::embassy
