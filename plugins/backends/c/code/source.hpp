// One C file while it is being written.
#pragma once

#include "codegen/names.hpp"
#include "codegen/page.hpp"
#include "codegen/texts.hpp"

#include <fmt/core.h>

namespace archec::c {

using codegen::joined;
using codegen::Texts;

std::string string_literal(std::string_view text);
/// As a comment on one line, whatever it holds.
std::string remark(std::string_view text);
/// For a run-time error: "main.arche:12", in quotes.
std::string site_of(Location where);
/// `type name`, or `type *name`.
std::string declared(const std::string& type, const std::string& name);
/// The names that these declarations of parameters give.
Texts names_of(const Texts& parameters);

// In reserved.cpp
/// In snake case, and not starting as the runtime's names do.
std::string stem_of(std::string_view name);
/// Whether C, its library or POSIX has a meaning for the name.
bool is_reserved(std::string_view name);
/// Whether `NAME.h` would hide a header of C or POSIX from whoever has the folder on the include path.
bool is_system_header(std::string_view name);
/// Whether it is reserved, or a name that a type may get later.
bool is_reserved_inside(std::string_view name);

struct Signature {
  std::string result = "void";
  std::string name;
  Texts parameters; ///< Those that are empty are left out.
  bool is_static = false;

  std::string text() const;
};

class Source : public codegen::Page {
public:
  /// `about` is its first comment. One that is `yours` is for the user to change.
  Source(const std::filesystem::path& path, const std::string& about, bool yours = false);

  /// By its path in the target's folder.
  void include(const std::filesystem::path& header);

  /// One that is too long is broken.
  void put(const std::string& code);
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    put(fmt::format(format, std::forward<Arguments>(arguments)...));
  }
  /// Nothing, if it is empty.
  void comment(const std::string& text);
  /// Sets off the declarations that follow.
  void heading(const std::string& text);

  /// `head {`
  template <class... Arguments>
  void open(fmt::format_string<Arguments...> head, Arguments&&... arguments) {
    const std::string text = fmt::format(head, std::forward<Arguments>(arguments)...);
    put(text + (text.empty() ? "{" : " {"));
    indent();
  }
  /// `} head {`
  void reopen(const std::string& head);
  void close(const std::string& tail = "");

  /// `case label:`, or with no label `default:`.
  void begin_case(const std::string& label);
  /// With braces, if it has declared anything. It shares the code of the case before it if that is the same, unless
  /// one of them `stays_apart`.
  void end_case(bool stays_apart = false);
  /// Ends a switch that has had no default.
  void close_switch();

  /// `typedef enum { ... } name;`. If there are notes, each has one.
  void enumeration(const std::string& name, const Texts& constants, const Texts& notes = {});

  void declare(const Signature& function, const std::string& about = "");
  void begin(const Signature& function);
  /// Tells the compiler of any parameter that has not been used.
  void end();

  GeneratedFile finish() const;

private:
  struct EndedCase {
    std::size_t first_label = 0;
    std::size_t label = 0;
    std::string code;
    bool stays_apart = false;
  };

  void join(const EndedCase& before, EndedCase& own);
  bool is_header() const { return path().extension() == ".h"; }

  bool yours_;
  std::size_t includes_at_ = 0;
  Texts includes_;
  std::vector<std::size_t> cases_;               ///< Where each that is open starts.
  std::map<std::size_t, EndedCase> ended_cases_; ///< The latest of each switch that is open, by its indentation.
  Texts parameters_;
  std::size_t body_at_ = 0;
};

} // namespace archec::c
