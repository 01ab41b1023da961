// The model of a run: loaded when a step first asks for it, and only once.
#pragma once

#include "base/findings.hpp"
#include "base/source.hpp"
#include "extension/catalogue.hpp"

#include <map>
#include <memory>

namespace archec {

namespace elaborate {
class Index;
}
namespace model {
struct Expr;
struct Model;
} // namespace model
namespace prog {
struct Program;
}
namespace sys {
struct System;
}

struct ModelRequest {
  std::filesystem::path path; ///< Empty if the run has no model.
  Location named_at;
  std::string system;                         ///< Empty unless the user chose one.
  std::map<std::string, std::string> defines; ///< Constants, and the expressions that replace their values.
  elaborate::Index* index = nullptr;          ///< For an editor: is told what each name means, errors or none.
};

class Workspace {
public:
  Workspace(ModelRequest request, Catalogue& plugins, Sources& sources);
  /// Of a model that a pass has made. The request's path is only for messages.
  Workspace(ModelRequest request, model::Model&& made, Catalogue& plugins, Sources& sources);
  ~Workspace();

  bool has_model() const;
  /// Whether a step has read it.
  bool is_loaded() const { return loaded_ != nullptr; }
  const ModelRequest& request() const { return request_; }

  /// The system that the user chose, or the only one; null if the model has errors. What reading the model found goes
  /// into `findings`, once in a run. Throws Unusable if the file cannot be read, or there are several to choose from.
  const sys::System* system(Findings& findings);

  /// The chosen system, or else all of them; none if the model has errors. Reports as `system` does.
  std::vector<const sys::System*> systems(Findings& findings);
  /// The same, and reports nothing.
  std::vector<const sys::System*> systems();

  /// That system, lowered; null if the model has errors or cannot be run, which `findings` then say. Throws the same.
  prog::Program* program(Findings& findings);

  /// The chosen system, or else all of them, and a stand-in for the composites that none has; none if the model has
  /// errors. Reports nothing by itself.
  std::vector<const sys::System*> every_system();
  /// What reading the model found, less the warnings that its comments allow.
  std::vector<Diagnostic> diagnostics();
  /// The same, to be reported; nothing after the first call.
  std::vector<Diagnostic> take_diagnostics();
  /// Whether a comment in the model allows this code at this line.
  bool allows(std::string_view code, Location where);

  const model::Model& model();
  /// The constants that the user gave other values.
  const std::map<std::string, model::Expr>& defined();
  /// Changes with the text of any of the model's files, the chosen system or a defined value, but not with line endings
  /// or with where the files are.
  std::string digest();

private:
  struct Loaded;
  Loaded& loaded();
  void elaborate(std::unique_ptr<Loaded> fresh);

  ModelRequest request_;
  Catalogue& plugins_;
  Sources& sources_;
  std::unique_ptr<Loaded> loaded_;
};

} // namespace archec
