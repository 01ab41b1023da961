#include "extension/options.hpp"

#include "base/units.hpp"
#include "base/unusable.hpp"

#include <archec/options.hpp>

#include <fmt/core.h>

namespace archec {

const std::vector<Setting>& Options::all(const std::string& name) const {
  const auto found = settings_.find(name);
  if (found == settings_.end())
    throw std::invalid_argument(fmt::format("it asked for the option `{}`, which its plugin.yaml lacks", name));
  return found->second;
}

std::uint64_t Options::count(const std::string& name, std::int64_t least) const {
  const Setting& given = all(name).at(all(name).size() - 1);
  if (const std::int64_t number = std::stoll(given.text); number >= least) return static_cast<std::uint64_t>(number);
  throw Unusable("bad-value", given.where,
                 fmt::format("`{}` takes a number from {} up, not `{}`", name, least, given.text));
}

bool PluginOptions::has(const std::string& name) const { return options_->last(name) != nullptr; }
std::string PluginOptions::text(const std::string& name) const { return options_->text(name); }
bool PluginOptions::flag(const std::string& name) const { return options_->flag(name); }
std::int64_t PluginOptions::integer(const std::string& name) const { return has(name) ? std::stoll(text(name)) : 0; }

Nanoseconds PluginOptions::duration(const std::string& name) const {
  return has(name) ? parse_duration(text(name)).value() : 0;
}

std::vector<std::string> PluginOptions::texts(const std::string& name) const {
  std::vector<std::string> found;
  for (const Setting& setting : options_->all(name)) found.push_back(setting.text);
  return found;
}

void PluginOptions::refuse(const std::string& name, const std::string& why, const std::string& mend) const {
  throw Unusable("bad-value", has(name) ? options_->last(name)->where : Location(), fmt::format("`{}` {}", name, why),
                 mend);
}

} // namespace archec
