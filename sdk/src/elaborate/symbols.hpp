// The top-level names of one kind. Declarations come in any order, so each is elaborated when it is first needed.
#pragma once

#include "model/model.hpp"

#include <unordered_map>

namespace archec::elaborate {

enum class Progress : std::uint8_t { NotStarted, Started, Done };

template <class Declaration, class Result>
struct Symbol {
  std::string name; ///< With its unit's prefix.
  Location where;
  const model::Unit* unit = nullptr;
  Declaration declaration;
  /// Foreign files gave the name to something else as well. That is an error only where it is used.
  std::optional<Location> rival;
  Progress progress = Progress::NotStarted;
  Result result{};
};

template <class Declaration, class Result>
class Symbols {
public:
  using Entry = Symbol<Declaration, Result>;

  /// `what` is the kind, for messages: "message".
  explicit Symbols(std::string_view what) : what_(what) {}
  std::string_view what() const { return what_; }

  /// Gives the entry that had the name already, if one did. That one keeps it.
  Entry* add(const model::Unit& unit, const model::Name& name, Declaration declaration) {
    Entry& entry = entries_.emplace_back(Entry{unit.prefix + name.text, name.where, &unit, std::move(declaration)});
    const auto [at, added] = by_name_.emplace(entry.name, &entry);
    return added ? nullptr : at->second;
  }

  /// As a file imported under `prefix` sees it: its own names first, and then those of the files around it.
  Entry* find(std::string_view prefix, const std::string& name) const {
    for (;; prefix = prefix.substr(0, prefix.rfind('.', prefix.size() - 2) + 1)) {
      const auto at = by_name_.find(prefix.empty() ? name : std::string(prefix) + name);
      if (at != by_name_.end()) return at->second;
      if (prefix.empty()) return nullptr;
    }
  }

  /// All of them, after `others`.
  std::vector<std::string> names(std::vector<std::string> others = {}) const {
    for (const Entry& entry : entries_) others.push_back(entry.name);
    return others;
  }

  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

private:
  std::string_view what_;
  std::deque<Entry> entries_;
  std::unordered_map<std::string, Entry*> by_name_;
};

} // namespace archec::elaborate
