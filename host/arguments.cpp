#include "arguments.hpp"

#include "base/unusable.hpp"
#include "base/words.hpp"
#include "common_options.hpp"

#include <algorithm>
#include <boost/program_options/parsers.hpp>
#include <fmt/core.h>
#include <sstream>

namespace archec::host {
namespace {

namespace po = boost::program_options;
using Type = Option::Type;

/// The option whose value may be left out, if the word is its bare flag; or null.
const Option* bare_choice(const std::string& word, const std::vector<Option>& flags) {
  const auto found = std::ranges::find_if(flags, [&](const Option& flag) {
    return !flag.implied.empty() && (word == "--" + flag.name || (!flag.letter.empty() && word == "-" + flag.letter));
  });
  return found == flags.end() ? nullptr : &*found;
}

/// A bare flag takes no word after it, so `--faults all` would quietly be something else than `--faults=all`.
void refuse_detached_values(const Words& words, const std::vector<Option>& flags, Diagnostics& problems) {
  for (std::size_t i = 0; i + 1 < words.size() && words[i] != "--"; ++i) {
    const Option* flag = bare_choice(words[i], flags);
    const std::string& next = words[i + 1];
    if (flag != nullptr && std::ranges::find(flag->choices, next) != flag->choices.end())
      problems.error("usage", {}, fmt::format("`--{}` takes its value after `=`, not after a space", flag->name))
          .suggest(fmt::format("write `--{0}={1}`; if `{1}` is an argument of its own, put it before `{2}`", flag->name,
                               next, words[i]));
  }
}

std::vector<po::option> split(const Words& words, const std::vector<Option>& flags, const std::string& mend) {
  po::options_description description;
  for (const Option& flag : flags) {
    const std::string names = flag.letter.empty() ? flag.name : flag.name + "," + flag.letter;
    if (flag.type == Type::Flag)
      description.add_options()(names.c_str(), "");
    else
      description.add_options()(names.c_str(), po::value<std::string>());
  }
  // A script that shortened a flag would change its meaning when a plugin added another.
  constexpr int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  const auto imply = [&](const std::string& word) {
    const Option* flag = bare_choice(word, flags);
    return flag != nullptr ? std::pair(flag->name, flag->implied) : std::pair<std::string, std::string>();
  };
  try {
    po::command_line_parser parser(words);
    return parser.options(description).style(style).extra_parser(imply).allow_unregistered().run().options;
  } catch (const po::error& error) {
    std::string message = error.what();
    std::ranges::replace(message, '\'', '`');
    throw Unusable("usage", {}, message, mend);
  }
}

std::vector<Setting> settings_in(const Option& flag, const std::string& value) {
  if (flag.type == Type::Map) {
    const std::size_t equals = value.find('=');
    if (equals == std::string::npos) return {{.text = value}};
    return {{.key = value.substr(0, equals), .text = value.substr(equals + 1)}};
  }
  if (flag.name != fail_on_option.name) return {{.text = value}};
  std::vector<Setting> verdicts;
  std::istringstream list(value + ",");
  for (std::string verdict; std::getline(list, verdict, ',');) verdicts.push_back({.text = verdict});
  return verdicts;
}

void add_flag(const Option& flag, const po::option& use, std::vector<Setting>& settings, Diagnostics& problems) {
  const std::string subject = fmt::format("`--{}`", flag.name);
  const std::string value = flag.type == Type::Flag ? "true" : use.value.at(0);
  if (use.original_tokens.size() > 1 && value.starts_with("--")) {
    problems.error("usage", {}, fmt::format("{} needs a value before `{}`", subject, value))
        .suggest(fmt::format("if that is its value, write `--{}={}`", flag.name, value));
    return;
  }
  for (Setting& setting : settings_in(flag, value)) {
    const bool keyed = flag.type == Type::Map;
    const bool single = keyed || (!flag.repeats() && flag.type != Type::Flag);
    if (keyed && setting.key.empty())
      problems.error("bad-value", {}, fmt::format("{} takes {}, not `{}`", subject, flag.value, value));
    else if (single && std::ranges::find(settings, setting.key, &Setting::key) != settings.end())
      problems.error("usage", {}, fmt::format("`--{}{}{}` is given twice", flag.name, keyed ? " " : "", setting.key))
          .suggest("keep one of them");
    else if (check_setting(flag, setting, subject, problems))
      settings.push_back(std::move(setting));
  }
}

std::optional<std::string> likely_flag(const std::string& word, const std::vector<Option>& flags) {
  Words known;
  for (const Option& flag : flags) known.push_back("--" + flag.name);
  const auto longer = std::ranges::find_if(known, [&](const std::string& name) { return name.starts_with(word); });
  return longer != known.end() ? *longer : likely_meant(word, known);
}

} // namespace

std::vector<Setting> Arguments::of(const Option& option) const {
  return flags.contains(option.name) ? flags.at(option.name) : std::vector<Setting>();
}

Arguments parse_arguments(const Words& words, const std::vector<Option>& flags, const std::string& command,
                          Diagnostics& problems) {
  const std::string see_help = fmt::format("see `{} --help`", command);
  refuse_detached_values(words, flags, problems);
  Arguments arguments;
  for (const po::option& use : split(words, flags, see_help)) {
    if (use.position_key >= 0) {
      arguments.positional.push_back(use.value.at(0));
    } else if (const auto flag = std::ranges::find(flags, use.string_key, &Option::name); flag != flags.end()) {
      add_flag(*flag, use, arguments.flags[flag->name], problems);
    } else {
      const std::string word = use.string_key.starts_with('-') ? use.string_key : "--" + use.string_key;
      const auto meant = likely_flag(word, flags);
      problems.error("unknown-option", {}, fmt::format("`{}` has no flag `{}`", command, word))
          .suggest(meant ? fmt::format("did you mean `{}`?", *meant) : see_help);
    }
  }
  return arguments;
}

Words peek_at_flag(const Words& words, const Option& flag) {
  const std::string name = "--" + flag.name;
  Words values;
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    if (words[i].starts_with(name + "=")) {
      values.push_back(words[i].substr(name.size() + 1));
    } else if (words[i] == name || (!flag.letter.empty() && words[i] == "-" + flag.letter)) {
      if (flag.type == Type::Flag)
        values.emplace_back();
      else if (i + 1 < words.size() && !words[i + 1].starts_with("--"))
        values.push_back(words[i + 1]);
    }
  }
  if (flag.type != Type::Flag) std::erase(values, "");
  return values;
}

std::string take_command(Words& words, const std::vector<Option>& flags) {
  bool is_value = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!is_value && !word->starts_with('-')) {
      std::string command = std::move(*word);
      words.erase(word);
      return command;
    }
    is_value = std::ranges::any_of(
        flags, [&](const Option& flag) { return flag.type != Type::Flag && *word == "--" + flag.name; });
  }
  return {};
}

} // namespace archec::host
