// One reading of one model. It never changes: after an edit there is a new one.
#pragma once

#include "elaborate/index.hpp"
#include "extension/pass.hpp"
#include "project/documents.hpp"
#include "project/mentions.hpp"

namespace archec::lsp {

class Analysis {
public:
  /// Elaboration lists what could stand in place of a name that ends with `sought`, unless that is empty.
  Analysis(Step& step, ModelRequest request, const Texts& texts, std::string sought = {});
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  const ModelRequest& request() const { return workspace_.request(); }
  /// Null if not even its first file could be read.
  const model::Model* model() { return failure_ ? nullptr : &workspace_.model(); }
  const elaborate::Index& index() const { return index_; }
  const Mentions& mentions();

  /// The files that were read, by their identities.
  const std::map<Path, const SourceFile*>& files() const { return files_; }
  /// Null if it is not among them.
  const SourceFile* file(const Path& identity) const;

  /// What reading the model found. No rule runs for this.
  std::vector<Diagnostic> diagnostics();
  std::optional<Diagnostic> first_error();
  /// What `check` finds. If it could not look at everything, one with no place says so.
  const std::vector<Diagnostic>& checked();
  /// What the pass finds in the model, and the error that ended it, if one did.
  Findings run(const Listing& pass, const Options& options);

private:
  std::vector<Diagnostic> check();

  Step& step_;
  Sources sources_;
  elaborate::Index index_;
  Workspace workspace_;
  std::optional<Diagnostic> failure_;
  std::map<Path, const SourceFile*> files_;
  std::optional<Mentions> mentions_;
  std::optional<std::vector<Diagnostic>> checked_;
};

} // namespace archec::lsp
