#pragma once

#include "extension/backend.hpp"

namespace archec::c {

class C final : public Backend {
public:
  std::vector<std::string_view> options() const override { return {"defensive", "monitors", "build", "lint"}; }
  std::vector<GeneratedFile> generate(const Generation& request) const override;
  void try_out(const Generation& request, std::span<const GeneratedFile> files) const override;

  // In testing/rehearsal.cpp
  bool can_rehearse() const override { return true; }
  void rehearse(const Generation& request, codegen::Rehearsal& rehearsal) const override;
};

class CTests final : public Backend {
public:
  std::vector<std::string_view> options() const override { return {"build", "run", "coverage"}; }
  std::vector<GeneratedFile> generate(const Generation& request) const override;
  void try_out(const Generation& request, std::span<const GeneratedFile> files) const override;
};

} // namespace archec::c
