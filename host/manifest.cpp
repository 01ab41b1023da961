#include "manifest.hpp"

#include "common_options.hpp"

#include "base/text.hpp"
#include "base/words.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace archec::host {
namespace {

using Names = std::vector<std::string>;
using Type = Option::Type;

/// The keys that each kind has besides `kind`, `name`, `summary` and `options`.
const std::map<std::string, Names>& keys_by_kind() {
  static const std::map<std::string, Names> keys{
      {"backend", {}},
      {"decoder", {"file-types"}},
      {"engine", {}},
      {"fault", {}},
      {"frontend", {"file-types", "default-model"}},
      {"pass", {"model", "prints-data", "aliases", "steps"}},
      {"reporter", {"writes", "flag", "file-types", "shows-figures"}},
      {"rule", {}},
  };
  return keys;
}

Names kinds() {
  Names all;
  for (const auto& [kind, keys] : keys_by_kind()) all.push_back(kind);
  return all;
}

class ManifestReader {
public:
  explicit ManifestReader(Diagnostics& problems) : problems_(problems) {}

  Manifest read(const Yaml& document) {
    Manifest manifest;
    require(document, {"kind", "name", "summary"});
    manifest.kind = text(document, "kind", kinds());
    if (manifest.kind.empty()) return manifest;

    Names keys = keys_by_kind().at(manifest.kind);
    keys.insert(keys.end(), {"kind", "name", "summary", "options"});
    known_entries(document, "a " + manifest.kind, keys, problems_);
    manifest.name = name(document, "name");
    manifest.summary = text(document, "summary");
    manifest.file_types = file_types(document);
    manifest.default_model = text(document, "default-model");
    if (const Yaml* options = document.find("options")) read_options(*options, manifest);
    if (manifest.kind == "frontend") require(document, {"file-types"});
    if (manifest.kind == "pass") read_pass(document, manifest);
    if (manifest.kind == "reporter") read_reporter(document, manifest);
    return manifest;
  }

private:
  void read_options(const Yaml& options, Manifest& manifest) {
    for (const Yaml* entry : entries(options, "`options`", problems_)) {
      const Option& option = manifest.options.emplace_back(read_option(*entry));
      if (manifest.kind == "pass")
        check_flag_name(entry->key, entry->key_where);
      else if (option.type == Type::Map || option.positional || !option.letter.empty() || !option.implied.empty())
        refuse(entry->key_where, "only a pass's option can be a `map`, or have `positional`, `short` or `implied`");
      else
        check_name(entry->key, entry->key_where);
    }
    if (std::ranges::count_if(manifest.options, &Option::positional) > 1)
      refuse(options.key_where, "only one option can be positional");
  }

  void read_pass(const Yaml& document, Manifest& pass) {
    if (const Yaml* name = document.find("name")) check_command_name(pass.name, name->where);
    pass.model = choice(document, "model", {"default", "optional", "none"}, Manifest::ModelUse::Default);
    pass.prints_data = flag(document, "prints-data");
    if (const Yaml* aliases = document.find("aliases"))
      for (const Yaml* entry : entries(*aliases, "`aliases`", problems_))
        pass.aliases[entry->key] = read_alias(*entry, pass);
    if (const Yaml* steps = document.find("steps")) read_steps(*steps, pass);
  }

  void read_steps(const Yaml& steps, Manifest& pass) {
    pass.steps = texts_of(read_settings({.name = "steps", .type = Type::List}, steps, problems_));
    if (pass.steps.empty()) refuse(steps.key_where, "`steps` names no command");
    if (!pass.options.empty()) refuse(steps.key_where, "a pass with `steps` has no code to take `options`");
  }

  Option read_option(const Yaml& entry) {
    static const Names keys{"type",  "value",      "help",     "choices", "implied",
                            "short", "positional", "required", "default", "names"};
    known_entries(entry, "an option", keys, problems_);
    require(entry, {"type"});
    Option option{.name = entry.key,
                  .type = choice(entry, "type", option_type_names(), Type::Text),
                  .value = text(entry, "value"),
                  .help = text(entry, "help"),
                  .choices = texts_of(read_key(entry, {.name = "choices", .type = Type::List}, problems_)),
                  .letter = text(entry, "short"),
                  .names_kind = text(entry, "names", kinds()),
                  .positional = flag(entry, "positional"),
                  .required = flag(entry, "required")};
    if (option.value.empty()) option.value = option.type == Type::Map ? "KEY=VALUE" : "VALUE";
    if (option.type == Type::Choice && option.choices.empty()) refuse(entry.key_where, "a choice needs `choices`");
    if (option.letter.size() > 1 || option.letter == help_option.letter)
      refuse(entry.key_where, "`short` takes one letter other than `h`");
    if (const Yaml* implied = entry.find("implied")) option.implied = read_implied(option, *implied);
    if (const Yaml* defaults = entry.find("default")) option.defaults = preset(option, *defaults);
    return option;
  }

  std::string read_implied(const Option& option, const Yaml& value) {
    if (option.type != Type::Choice || option.positional || option.required)
      refuse(value.key_where, "`implied` is for a choice that is neither positional nor required");
    return text_of(read_settings({.name = "implied", .choices = option.choices}, value, problems_));
  }

  Given read_alias(const Yaml& entry, const Manifest& pass) {
    check_name(entry.key, entry.key_where);
    check_command_name(entry.key, entry.key_where);
    const Names known = names_in(pass.options);
    Given fixed;
    for (const Yaml* item : known_entries(entry, fmt::format("`{}`", pass.name), known, problems_))
      fixed[item->key] = preset(*std::ranges::find(pass.options, item->key, &Option::name), *item);
    return fixed;
  }

  void read_reporter(const Yaml& document, Manifest& reporter) {
    reporter.writes = choice(document, "writes", {"file", "standard-output", "terminal"}, Manifest::Writes::File);
    reporter.shows_figures = this->flag(document, "shows-figures");
    if (reporter.writes == Manifest::Writes::Terminal) return;
    const Yaml* flag = document.find("flag");
    reporter.flag = flag != nullptr ? text(document, "flag") : reporter.name;
    check_flag_name(reporter.flag, flag != nullptr ? flag->where : document.where);
  }

  Names file_types(const Yaml& document) {
    const auto types = read_key(document, {.name = "file-types", .type = Type::List}, problems_);
    for (const Setting& type : types)
      if (!type.text.starts_with('.') || type.text != lower_case(type.text))
        refuse(type.where, "a file type is in lower case, and starts with a dot");
    return texts_of(types);
  }

  /// Values that the manifest supplies have no place, since no user can mend them.
  std::vector<Setting> preset(const Option& option, const Yaml& value) {
    std::vector<Setting> settings = read_settings(option, value, problems_);
    for (Setting& setting : settings) setting.where = setting.key_where = {};
    return settings;
  }

  std::string text(const Yaml& map, const std::string& key, const Names& choices = {}) {
    return text_of(read_key(map, {.name = key, .choices = choices}, problems_));
  }

  bool flag(const Yaml& map, const std::string& key) {
    return text_of(read_key(map, {.name = key, .type = Type::Flag}, problems_)) == "true";
  }

  /// `names` are in the order of the enum.
  template <class Enum>
  Enum choice(const Yaml& map, const std::string& key, const Names& names, Enum otherwise) {
    const auto found = std::ranges::find(names, text(map, key, names));
    return found == names.end() ? otherwise : static_cast<Enum>(found - names.begin());
  }

  std::string name(const Yaml& map, const std::string& key) {
    std::string name = text(map, key);
    if (!name.empty()) check_name(name, map.find(key)->where);
    return name;
  }

  void require(const Yaml& map, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
      if (map.find(key) == nullptr) refuse(map.where, fmt::format("`{}` is missing", key));
  }

  void check_name(const std::string& name, Location where) {
    if (name.starts_with('-') || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
      refuse(where, fmt::format("`{}` is not a name of lower-case letters, digits and hyphens", name));
  }

  void check_command_name(const std::string& name, Location where) {
    if (std::ranges::count(own_commands(), name, &OwnCommand::name) > 0)
      refuse(where, fmt::format("`{}` is a command of archec itself", name));
  }

  void check_flag_name(const std::string& name, Location where) {
    static const std::vector<Option> common = common_options();
    check_name(name, where);
    if (std::ranges::find(common, name, &Option::name) != common.end() || name == continue_option.name)
      refuse(where, fmt::format("`{}` is an option of archec itself", name));
  }

  void refuse(Location where, std::string message) { problems_.error("bad-plugin", where, std::move(message)); }

  Diagnostics& problems_;
};

} // namespace

Manifest read_manifest(const Yaml& document, Diagnostics& problems) { return ManifestReader(problems).read(document); }

} // namespace archec::host
