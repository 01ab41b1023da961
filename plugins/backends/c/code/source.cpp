#include "code/source.hpp"

#include <archec/reporter.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <utility>

namespace archec::c {
namespace {

constexpr std::size_t columns = 120;

/// All that C99 asks a compiler to take in a string literal. A longer text must be an array, which cannot be declared
/// where it is used. So its items stand there between two of these marks, which no other code has, until the file is
/// finished.
constexpr std::size_t longest_literal = 4095;
constexpr char long_text_mark = '\1';

std::string long_text(std::string_view text) {
  std::string items;
  for (const char c : text) items += fmt::format("'\\{:03o}',", static_cast<unsigned char>(c));
  return long_text_mark + items + R"('\000')" + long_text_mark;
}

/// Puts a name in the place of each, and gives the lines that declare those.
Texts name_long_texts(codegen::Page& page) {
  constexpr std::size_t row = 16 * std::string_view(R"('\000',)").size();
  Texts declarations;
  std::map<std::string, std::string> names;
  for (std::size_t i = 0; i < page.size(); ++i) {
    std::string& line = page[i];
    for (std::size_t start = 0; (start = line.find(long_text_mark, start)) != std::string::npos;) {
      const std::string items = line.substr(start + 1, line.find(long_text_mark, start + 1) - start - 1);
      // With the file's name, since the harness includes the modules' sources.
      const auto [named, is_new] = names.try_emplace(
          items, fmt::format("arche_text_{}_of_{}", names.size() + 1, codegen::snake_case(page.path().string())));
      line.replace(start, items.size() + 2, named->second);
      if (!is_new) continue;
      declarations.push_back(fmt::format("static const char {}[] = {{", named->second));
      for (std::size_t at = 0; at < items.size(); at += row) declarations.push_back("  " + items.substr(at, row));
      declarations.emplace_back("};");
    }
  }
  return declarations;
}

/// Nothing in it can end a comment, start another, join two lines, reorder one, or silence an analyser.
std::string harmless(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const std::string pair = (safe.empty() ? "" : safe.substr(safe.size() - 1)) + c;
    if (pair == "*/" || pair == "/*" || pair == "//" || pair == "??") safe += ' ';
    safe += c == '\\' ? '|' : ((c >= 0 && c < ' ' && c != '\n') || c == '\x7F' ? ' ' : c);
  }
  boost::replace_all(safe, "NOLINT", "NO LINT");
  boost::replace_all(safe, "cppcheck-suppress", "cppcheck suppress");
  return printable(safe);
}

/// With the insides of its strings and comments blanked out.
std::string only_code(std::string line) {
  // A comment's later lines start with a star and a space, which no statement does.
  std::string_view until = line.find("* ") == line.find_first_not_of(' ') ? "*/" : "";
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view rest = std::string_view(line).substr(i);
    if (until.empty()) {
      until = rest.starts_with('"') ? "\"" : (rest.starts_with("/*") ? "*/" : "");
    } else if (rest.starts_with(until)) {
      until = "";
    } else {
      if (rest.starts_with('\\') && rest.size() > 1) line[i++] = '#';
      line[i] = '#';
    }
  }
  return line;
}

bool is_in_identifier(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// As a variable, and not as a member.
bool mentions(const std::string& code, const std::string& name) {
  for (std::size_t at = code.find(name); at != std::string::npos; at = code.find(name, at + 1)) {
    const std::string_view before = std::string_view(code).substr(0, at);
    if (!is_in_identifier(code[at + name.size()]) && !is_in_identifier(before.empty() ? ' ' : before.back()) &&
        !before.ends_with('.') && !before.ends_with("->"))
      return true;
  }
  return false;
}

/// No other statement that is written starts with two words, or with a word and a star.
bool starts_declaration(const std::string& line, std::size_t indentation) {
  const std::string code = line.substr(std::min(indentation, line.size()));
  const auto gap = static_cast<std::size_t>(std::ranges::find_if_not(code, is_in_identifier) - code.begin());
  return gap > 0 && code[gap] == ' ' && (is_in_identifier(code[gap + 1]) || code[gap + 1] == '*');
}

/// Just after the comma or the operator in the fewest brackets, of those that leave a line that fits; or nowhere.
std::size_t best_break(const std::string& code, std::size_t width) {
  std::pair<int, std::size_t> best(std::numeric_limits<int>::max(), std::string::npos);
  int depth = 0;
  for (std::size_t i = 1; i < width; ++i) {
    depth += code[i] == '(' ? 1 : (code[i] == ')' ? -1 : 0);
    const bool may_break = code[i] == ' ' && std::string_view(",&|?:=+").find(code[i - 1]) != std::string_view::npos;
    if (may_break && i > width / 3 && depth <= best.first) best = {depth, i};
  }
  return best.second;
}

} // namespace

std::string string_literal(std::string_view text) {
  if (text.size() > longest_literal) return long_text(text);
  const bool is_printable = printable(text) == text;
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\' || (c == '?' && literal.ends_with('?')))
      literal.append({'\\', c});
    else if (c == '\n')
      literal += "\\n";
    else if (byte < ' ' || byte == 0x7F || (byte > 0x7F && !is_printable))
      literal += fmt::format(R"(\{:03o}" ")", byte);
    else
      literal += c;
  }
  boost::replace_all(literal, "NOLINT", R"(NO" "LINT)"); // clang-tidy heeds it even in a string.
  return literal + '"';
}

std::string remark(std::string_view text) {
  std::string flat = harmless(text);
  std::ranges::replace(flat, '\n', ' ');
  return flat.empty() ? "" : "/* " + flat + " */";
}

std::string site_of(Location where) { return string_literal(codegen::site_of(where)); }

std::string declared(const std::string& type, const std::string& name) {
  return type + (type.ends_with('*') ? "" : " ") + name;
}

Texts names_of(const Texts& parameters) {
  Texts names;
  for (const std::string& parameter : parameters)
    if (const std::string head = parameter.substr(0, parameter.find('[')); !head.empty())
      names.push_back(head.substr(head.find_last_of(" *") + 1));
  return names;
}

std::string Signature::text() const {
  const std::string list = joined(parameters);
  return fmt::format("{}{}({})", is_static ? "static " : "", declared(result, name), list.empty() ? "void" : list);
}

Source::Source(const std::filesystem::path& path, const std::string& about, bool yours) : Page(path), yours_(yours) {
  comment(about + (yours ? "\n\nThis file is yours: once you have changed it, archec leaves it alone."
                         : "\n\nGenerated by archec. Change the model, and not this file."));
  if (is_header()) {
    // `a/wiring.h` and `a_wiring.h` are the same words.
    const std::string guard = (path.has_parent_path() ? "ARCHE_INNER_GUARD_" : "ARCHE_GUARD_") +
                              codegen::upper_case(codegen::snake_case(path.string()));
    line("#ifndef {}", guard);
    line("#define {}", guard);
  }
  blank();
  includes_at_ = size();
}

void Source::include(const std::filesystem::path& header) {
  const std::filesystem::path folder = path().parent_path();
  const std::string text =
      fmt::format("#include \"{}\"", (folder.empty() ? header : header.lexically_relative(folder)).generic_string());
  if (header != path() && std::ranges::count(includes_, text) == 0) includes_.push_back(text);
}

void Source::put(const std::string& code) {
  std::string rest = code;
  while (indentation() + rest.size() > columns && indentation() < columns / 2) {
    const std::size_t at = best_break(only_code(rest), columns - indentation());
    if (at == std::string::npos) break;
    add(rest.substr(0, at));
    rest = "   " + rest.substr(at);
  }
  add(rest);
}

void Source::comment(const std::string& text) {
  const Texts lines = codegen::wrapped(harmless(text), columns - std::min(indentation(), columns / 2) - 6);
  for (const std::string& each : lines)
    add((&each == lines.data() ? "/*" : " *") + (each.empty() ? "" : " " + each) +
        (&each == &lines.back() ? " */" : ""));
}

void Source::heading(const std::string& text) {
  blank();
  comment("---- " + text + " ----");
  blank();
}

void Source::reopen(const std::string& head) {
  outdent();
  put("} " + head + " {");
  indent();
}

void Source::close(const std::string& tail) {
  ended_cases_.erase(indentation());
  outdent();
  add("}" + tail);
}

void Source::begin_case(const std::string& label) {
  cases_.push_back(size());
  add(label.empty() ? "default:" : "case " + label + ":");
  indent();
}

void Source::end_case(bool stays_apart) {
  EndedCase own{cases_.back(), cases_.back(), "", stays_apart};
  cases_.pop_back();
  bool declares = false;
  for (std::size_t i = own.label + 1; i < size(); ++i) {
    declares = declares || starts_declaration((*this)[i], indentation());
    if ((*this)[i].find("/*") != indentation()) own.code += (*this)[i];
  }
  add("break;");
  outdent();
  if (declares) {
    (*this)[own.label] += " {";
    add("}");
  }
  if (const auto before = ended_cases_.find(indentation());
      before != ended_cases_.end() && before->second.code == own.code)
    join(before->second, own);
  ended_cases_[indentation()] = std::move(own);
}

void Source::join(const EndedCase& before, EndedCase& own) {
  own.first_label = before.first_label;
  if (before.stays_apart || own.stays_apart) {
    // Each keeps lines of its own, to be traced and to be counted.
    if (before.first_label == before.label) (*this)[before.label] += " /* NOLINT(bugprone-branch-clone) */";
    return;
  }
  std::string& label = (*this)[before.label];
  label.erase(label.rfind(':') + 1);
  erase(before.label + 1, std::exchange(own.label, before.label + 1));
}

void Source::close_switch() {
  begin_case("");
  end_case();
  close();
}

void Source::enumeration(const std::string& name, const Texts& constants, const Texts& notes) {
  open("typedef enum");
  for (std::size_t i = 0; i < constants.size(); ++i)
    add(joined({constants[i] + (i + 1 < constants.size() ? "," : ""), notes.empty() ? "" : remark(notes[i])}, " "));
  close(" " + name + ";");
  blank();
}

void Source::declare(const Signature& function, const std::string& about) {
  if (!about.empty()) blank();
  comment(about);
  put(function.text() + ";");
}

void Source::begin(const Signature& function) {
  in_function(function.name);
  open("{}", function.text());
  parameters_ = function.parameters;
  body_at_ = size();
}

void Source::end() {
  std::string code;
  for (std::size_t i = body_at_; i < size(); ++i) code += only_code((*this)[i]) + '\n';
  for (const std::string& name : names_of(parameters_))
    if (!mentions(code, name)) insert(body_at_++, "(void)" + name + ";");
  close();
  in_function("");
  blank();
}

GeneratedFile Source::finish() const {
  Source whole = *this;
  std::size_t at = includes_at_;
  for (const std::string& include : includes_) whole.insert(at++, include);
  for (const std::string& declaration : name_long_texts(whole)) whole.insert(at++, declaration);
  if (at > includes_at_ && at < whole.size() && !whole[at].empty()) whole.insert(at, "");
  if (is_header()) {
    whole.blank();
    whole.add("#endif");
  }
  return whole.file(yours_ ? GeneratedFile::Kind::Starter : GeneratedFile::Kind::Source);
}

} // namespace archec::c
