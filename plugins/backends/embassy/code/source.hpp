// One Rust file while it is being written. It works out its own `use` lines.
#pragma once

#include "code/names.hpp"

#include "codegen/page.hpp"
#include "codegen/texts.hpp"

#include <fmt/core.h>

namespace archec::embassy {

using codegen::joined;
using codegen::Texts;

std::string string_literal(std::string_view text);
/// For a run-time error: "main.arche:12", in quotes.
std::string site_text(Location where);
/// The names that these declarations of parameters give; `self` is none.
Texts names_of(const Texts& parameters);

struct Signature {
  std::string name;
  Texts parameters;   ///< `&self`, `x: u8`. Those that are empty are left out.
  std::string result; ///< Empty if it gives nothing.
  std::string prefix; ///< "pub", "pub const", "async"

  std::string text() const;
};

class Source : public codegen::Page {
public:
  /// `about` is its documentation. One that is `yours` is for the user to change.
  Source(const Items& items, const std::filesystem::path& path, std::string about, bool yours = false);

  /// For what `Items` does not know: "super::monitors::Monitors".
  void use(const std::string& path) { uses_.insert(path); }
  /// It stands above the `use` lines, as an inner attribute or a `mod` must.
  void add_to_head(std::string line) { head_.push_back(std::move(line)); }

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add(fmt::format(format, std::forward<Arguments>(arguments)...));
  }
  /// The line gets its `{`.
  template <class... Arguments>
  void open(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    open_block(fmt::format(format, std::forward<Arguments>(arguments)...));
  }
  /// `} else {`
  void reopen(const std::string& head);
  /// `ending` follows the `}`. A block with nothing in it becomes `{}`.
  void close(std::string_view ending = "");
  /// Closes an arm of a `match`, which keeps its braces only if it needs them.
  void close_arm();
  /// Closes a block, and leaves a blank line.
  void close_item();

  /// `///` and `//`; nothing if the text is empty.
  void doc(std::string_view text) { remark("///", text); }
  void comment(std::string_view text) { remark("//", text); }

  void begin(Signature function);
  /// Any parameter that the body has not used gets a `_` before its name.
  void end();
  /// The same, where the parameters are known only once the body is written.
  void end(Texts parameters);
  /// Whether the body of the present function has that free word so far; or else the lines after that one.
  bool mentions(std::string_view word) { return mentions(word, function_line_); }
  bool mentions(std::string_view word, std::size_t after);

  GeneratedFile finish();

private:
  void open_block(const std::string& head);
  void join_choice();
  void remark(std::string_view mark, std::string_view text);
  void shorten_own_paths();
  void find_uses();
  std::string seen_from_here(const std::string& path) const;
  void write_head();

  const Items& items_;
  std::string module_; ///< "model::components::brakes"
  std::string about_;
  bool is_yours_;
  Texts head_;
  std::set<std::string> uses_;
  std::vector<std::size_t> openings_;
  Signature function_;
  std::size_t function_line_ = 0;
};

} // namespace archec::embassy
