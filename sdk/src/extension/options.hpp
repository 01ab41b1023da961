#pragma once

#include <archec/location.hpp>

#include <map>
#include <string>
#include <vector>

namespace archec {

/// One value of an option, from the command line or a pipeline.
struct Setting {
  std::string key;  ///< In a map; otherwise empty.
  std::string text; ///< A flag's is "true" or "false". A path is relative to the current folder.
  Location where;   ///< No place, if it came from the command line.
  Location key_where;
};

/// A step's options, or a plugin's. The host has checked each against the manifest, and filled in the defaults.
class Options {
public:
  void declare(const std::string& name) { settings_[name]; }
  void add(const std::string& name, Setting setting) { settings_.at(name).push_back(std::move(setting)); }

  /// Each value of a list or a map. Asking for an option that the manifest does not declare throws.
  const std::vector<Setting>& all(const std::string& name) const;
  /// Null if it was not given.
  const Setting* last(const std::string& name) const { return all(name).empty() ? nullptr : &all(name).back(); }
  /// Empty if it was not given.
  std::string text(const std::string& name) const { return all(name).empty() ? "" : all(name).back().text; }
  /// Of an integer that was given or has a default. Throws Unusable if it is less than `least`.
  std::uint64_t count(const std::string& name, std::int64_t least) const;
  bool flag(const std::string& name) const { return text(name) == "true"; }

private:
  std::map<std::string, std::vector<Setting>> settings_;
};

} // namespace archec
