#include "declarations.hpp"

#include "attributes.hpp"
#include "base/warning_codes.hpp"
#include "scanner.hpp"

#include "base/words.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace archec::dbc {
namespace {

std::uint32_t id_of(const Message& message) {
  return static_cast<std::uint32_t>(message.id.value.as_bits()) & ~extended_flag;
}

/// Editors keep signals that belong to no message in one that is never sent.
bool holds_spare_signals(const Message& message) {
  return message.name.text == "VECTOR__INDEPENDENT_SIG_MSG" || id_of(message) == 0x40000000;
}

/// A table for a float signal may describe values that no enum can have.
model::Enum to_enum(ValueTable table) {
  std::erase_if(table.labels, [](const Label& label) { return label.value.value.kind() != Value::Kind::Integer; });
  return {.name = {std::string(table.name.text), table.name.where}, .labels = to_labels(table.labels)};
}

class FileMaker {
public:
  FileMaker(const Database& database, Diagnostics& diagnostics) : database_(database), diagnostics_(diagnostics) {}

  model::File make(const SourceFile& source) && {
    file_.where = Location(source);
    file_.foreign = true;
    for (const ValueTable& table : database_.value_tables) file_.enums.push_back(to_enum(table));
    for (const Word& name : database_.nodes) node(name);
    for (const Message& message : database_.messages)
      if (!holds_spare_signals(message)) add(message);
    warn_of_unroutable();
    warn_of_lost_layouts();
    file_.own_bus = own_bus(source);
    return std::move(file_);
  }

private:
  void add(const Message& message) {
    const Remarks& remarks = database_.about(Subject(message.id));
    const model::Name name = unique_name(message);
    file_.messages.push_back({.name = name,
                              .doc = unescaped(remarks.comment.text),
                              .period = period_of(database_, message, diagnostics_),
                              .size = to_expr(message.size),
                              .fields = to_fields(database_, message, diagnostics_)});
    add_route(message, name);

    if (message.sender) attach(*message.sender, &model::Node::sends, name);
    for (const Word& sender : remarks.senders) attach(sender, &model::Node::sends, name);
    for (const Signal& signal : message.signals) {
      signals_.insert(Subject(message.id, signal.name.text));
      for (const Word& receiver : signal.receivers) attach(receiver, &model::Node::receives, name);
    }
  }

  /// Routes go by name, so a second message of one name would be decoded with the first one's signals.
  model::Name unique_name(const Message& message) {
    model::Name name = long_name(database_, Subject(message.id), message.name);
    const auto [first, is_new] = message_names_.emplace(name.text, name.where);
    if (is_new) return name;
    name.text += fmt::format("_{:X}", id_of(message));
    if (message_names_.contains(name.text)) name.text += fmt::format("_{}", name.where.line());
    message_names_.emplace(name.text, name.where);
    diagnostics_
        .warning(warning_code::doubtful_dbc, name.where,
                 fmt::format("there is already a message `{}`, so this one is called `{}`", first->first, name.text))
        .note(first->second, "the first is here");
    return name;
  }

  void add_route(const Message& message, const model::Name& name) {
    const std::uint32_t id = id_of(message);
    if (id > 0x1FFFFFFF) {
      unroutable_.push_back({name.text, message.id.word.where});
      return;
    }
    const bool extended = message.id.value.as_integer() > 0x7FF;
    const std::string digits = std::to_string(id);
    file_.routes.push_back({.message = name,
                            .id = to_expr({Value::integer(id), {digits, message.id.word.where}}),
                            .extended = extended,
                            .fd = is_fd(database_, message),
                            .j1939 = extended && is_j1939(database_, message)});
  }

  /// Makes it on first mention, since files use nodes that they do not declare. Null for the name that means "nobody".
  model::Node* node(const Word& name) {
    if (name.text == "Vector__XXX") return nullptr;
    const auto [found, is_new] = node_numbers_.emplace(name.text, file_.nodes.size());
    if (is_new)
      file_.nodes.push_back({.name = long_name(database_, Subject(name.text), name),
                             .doc = unescaped(database_.about(Subject(name.text)).comment.text)});
    return &file_.nodes[found->second];
  }

  void attach(const Word& name, std::vector<model::Name> model::Node::* role, const model::Name& message) {
    model::Node* found = node(name);
    if (found == nullptr) return;
    std::vector<model::Name>& messages = found->*role;
    if (messages.empty() || messages.back().text != message.text) messages.push_back({message.text, name.where});
  }

  /// A file that has one such id tends to have dozens, so they share a warning.
  void warn_of_unroutable() {
    if (unroutable_.empty()) return;
    const model::Name& first = unroutable_.front();
    std::string text = fmt::format("the id of `{}` has more than 29 bits, so no frame matches it", first.text);
    if (unroutable_.size() > 1) text += "; the same goes for " + counted(unroutable_.size() - 1, "later message");
    diagnostics_.warning(warning_code::doubtful_dbc, first.where, text);
  }

  /// A stray comment is harmless. A stray type or multiplexer may mean that a renamed signal is now read wrongly.
  void warn_of_lost_layouts() {
    std::set<std::int64_t> ids;
    for (const Subject& signal : signals_) ids.insert(signal.id);
    for (const auto& [subject, remarks] : database_.remarks) {
      if ((!remarks.value_type && remarks.pages.empty()) || !ids.contains(subject.id) || signals_.contains(subject))
        continue;
      diagnostics_.warning(
          warning_code::doubtful_dbc,
          remarks.value_type ? remarks.value_type->word.where : remarks.pages.front().selector.where,
          fmt::format("this message has no signal `{}`, so the statement has no effect", subject.name));
    }
  }

  std::optional<model::Expr> rate(std::string_view name) const {
    const std::optional<Word> word = attribute(database_, Subject(), name);
    const std::optional<Value> value = word ? number_in(word->text) : std::nullopt;
    if (!word || !value || value->is_real() || value->as_integer() <= 0) return std::nullopt;
    return to_expr({*value, *word});
  }

  model::Bus own_bus(const SourceFile& source) const {
    const bool fd = is_fd_bus(database_) || std::ranges::any_of(file_.routes, &model::Route::fd);
    const Location start(source, 1);
    return {.name = {std::filesystem::path(source.path()).stem().string(), start},
            .doc = unescaped(database_.about(Subject()).comment.text),
            .medium = model::Name{fd ? "can-fd" : "can", start},
            .bitrate = rate("Baudrate"),
            .data_bitrate = fd ? rate("BaudrateCANFD") : std::nullopt};
  }

  const Database& database_;
  Diagnostics& diagnostics_;
  model::File file_;
  std::map<std::string, Location> message_names_;
  std::map<std::string_view, std::size_t> node_numbers_;
  std::set<Subject> signals_;
  std::vector<model::Name> unroutable_;
};

} // namespace

model::File to_declarations(const Database& database, const SourceFile& source, Diagnostics& diagnostics) {
  return FileMaker(database, diagnostics).make(source);
}

} // namespace archec::dbc
