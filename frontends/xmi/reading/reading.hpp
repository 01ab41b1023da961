// From a file's bytes to its elements. Each of these throws a Refusal for a file that is not what it should be.
#pragma once

#include "reading/element.hpp"

#include "base/source.hpp"

#include <archec/diagnostic.hpp>

#include <stdexcept>

namespace archec::xmi {

/// Nothing can be made of the file.
class Refusal : public std::runtime_error {
public:
  Refusal(std::string code, Location where, const std::string& message, std::string mend)
      : std::runtime_error(message), diagnostic_(Severity::Error, std::move(code), where, message) {
    diagnostic_.suggest(std::move(mend));
  }
  const Diagnostic& diagnostic() const { return diagnostic_; }

private:
  Diagnostic diagnostic_;
};

/// The XML texts that hold the model: the file itself, or members of its archive.
std::vector<const SourceFile*> texts_of(const std::filesystem::path& path, std::string bytes, Sources& sources);

Document read_document(const std::vector<const SourceFile*>& texts);

/// What a reader would see of a text that may be HTML.
std::string plain_text(const std::string& text);

} // namespace archec::xmi
