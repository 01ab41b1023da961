#pragma once

#include "extension/backend.hpp"

namespace archec::embassy {

class Embassy final : public Backend {
public:
  std::vector<std::string_view> options() const override { return {"defensive", "monitors", "build", "lint", "run"}; }
  std::vector<GeneratedFile> generate(const Generation& request) const override;
  void try_out(const Generation& request, std::span<const GeneratedFile> files) const override;

  bool can_rehearse() const override { return true; }
  void rehearse(const Generation& request, codegen::Rehearsal& rehearsal) const override;
};

} // namespace archec::embassy
