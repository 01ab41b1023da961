#include "declarations.hpp"
#include "readers.hpp"

#include "base/text.hpp"
#include "log/account.hpp"
#include "log/stream.hpp"
#include "system/system.hpp"

#include <fmt/core.h>

namespace archec::ros {
namespace {

Schema schema_of(const log::TopicState& topic) {
  const log::Encoding& encoding = topic.encoding;
  if (encoding.schema_language == "jsonschema") return read_json_schema(topic.type, encoding.schema);
  return read_schema(topic.type, encoding.schema_language, encoding.schema);
}

/// A bag's folder often holds notes and exports too.
bool is_named_as_bag(const std::string& path) {
  const std::string name = lower_case(path);
  return std::ranges::any_of(std::array{".mcap", ".mcap.gz", ".mcap.zst", ".mcap.zstd"},
                             [&](const char* type) { return name.ends_with(type); });
}

class BagReader {
public:
  explicit BagReader(const Importing& bag) : bag_(bag), where_(bag.sources.add(bag.path)), formats_(bag.plugins) {}

  model::File read() {
    file_ = {.where = where_, .foreign = true, .shares_declarations = true};
    file_.own_bus = model::Bus{.name = {"ros", where_}, .medium = model::Name{"ros", where_}};
    const Setting path{.text = bag_.path.string(), .where = bag_.named_at};
    try {
      const log::Recording recording = log::find_recordings({&path, 1}, {}, bag_.sources).front();
      for (const log::Log& piece : recording.logs)
        if (is_named_as_bag(piece.path.text) && !piece.is_missing) add_topics_of(piece);
    } catch (const Unusable& unusable) {
      const Diagnostic& why = unusable.diagnostic();
      throw Unusable(why.code(), bag_.named_at, why.message(), why.mend());
    }
    // A topic that is called as a type keeps the name.
    for (model::Message& type : types_)
      if (std::ranges::count(file_.routes, type.name.text, &model::Route::topic) == 0)
        file_.messages.push_back(std::move(type));
    return std::move(file_);
  }

private:
  /// A bag's decoder declares all its topics before the first message, and no payload is asked for.
  void add_topics_of(const log::Log& piece) {
    const log::Recording alone{piece.path, {piece}};
    const sys::System nothing;
    log::Stream stream({&alone, 1}, formats_);
    stream.open({.subscriptions = {nothing, [](sys::MessageId, sys::FieldId) { return false; }}, .needs_times = false});
    stream.next();
    for (const log::TopicState& topic : stream.account(0).state->topics.all()) add_topic(topic);
  }

  void add_topic(const log::TopicState& topic) {
    const auto [entry, is_new] = known_.try_emplace({topic.type, std::string(topic.encoding.schema)});
    if (is_new) entry->second = add_type(topic);
    const Declared& type = entry->second;
    if (topic.name.empty() || !topics_.emplace(topic.name, type.message.fingerprint).second) return;
    file_.messages.push_back(type.message);
    file_.messages.back().name.text = topic.name;
    file_.routes.push_back({.message = {topic.name, where_}, .topic = topic.name});
    for (model::Constant constant : type.constants) {
      constant.name.text = fmt::format("{}.{}", topic.name, short_name(constant.name.text));
      file_.constants.push_back(std::move(constant));
    }
  }

  Declared add_type(const log::TopicState& topic) {
    Declared type;
    try {
      type = declare(schema_of(topic), [&](const Type&, std::uint32_t) { return where_; }, file_);
    } catch (const Unreadable& why) {
      type.message = {.unusable = why.what(), .fingerprint = std::hash<std::string>()(why.what())};
    }
    type.message.name = {std::string(short_name(topic.type)), where_};
    if (!topic.type.empty()) types_.push_back(type.message);
    return type;
  }

  const Importing& bag_;
  Location where_;
  log::Formats formats_;
  model::File file_;
  std::map<std::pair<std::string, std::string>, Declared> known_; ///< By type and schema.
  std::set<std::pair<std::string, model::Fingerprint>> topics_;
  std::vector<model::Message> types_;
};

} // namespace

model::File read_bag(const Importing& bag) { return BagReader(bag).read(); }

} // namespace archec::ros
