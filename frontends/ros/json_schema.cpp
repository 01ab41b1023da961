#include "readers.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace archec::ros {
namespace {

using Json = nlohmann::ordered_json;

constexpr int most_levels = 20;
constexpr std::size_t most_properties = 65'536; ///< References can make a short schema stand for a vast one.

/// Null if there is no such member.
const Json& member(const Json& object, const char* key) {
  static const Json null;
  return object.is_object() && object.contains(key) ? object.at(key) : null;
}

/// The one type that a schema allows besides null; empty if there is no such one.
std::string type_of(const Json& schema) {
  const Json& written = member(schema, "type");
  if (written.is_string()) return written;
  if (member(schema, "properties").is_object()) return "object";
  std::set<std::string> types;
  for (const Json& type : written)
    if (type.is_string() && type != "null") types.insert(type.get<std::string>());
  for (const Json& value : member(schema, "enum")) types.insert(value.type_name());
  for (const Json& choice : member(schema, "oneOf")) types.insert(member(choice, "const").type_name());
  return types.size() == 1 ? *types.begin() : "";
}

bool is_stamp(const Json& properties) {
  return properties.size() == 2 && properties.contains("sec") &&
         (properties.contains("nsec") || properties.contains("nanosec"));
}

class JsonSchemaReader {
public:
  explicit JsonSchemaReader(const Json& root) : root_(root) {}

  Schema read(std::string_view type) {
    const Json& root = *followed(root_);
    if (!member(root, "properties").is_object()) throw Unreadable("its JSON schema lists no properties");
    Type& added = add_type(std::string(type), root, 0);
    added.is_anonymous = false;
    schema_.link(added);
    return std::move(schema_);
  }

private:
  /// What it refers to, or else itself.
  const Json* followed(const Json& schema) const {
    const Json& reference = member(schema, "$ref");
    if (!reference.is_string() || !reference.get<std::string>().starts_with('#')) return &schema;
    const Json::json_pointer pointer(reference.get<std::string>().substr(1));
    return root_.contains(pointer) ? &root_.at(pointer) : &schema;
  }

  Type& add_type(std::string name, const Json& object, int depth) {
    Type type{.name = std::move(name), .is_anonymous = true};
    for (const auto& [key, property] : member(object, "properties").items()) {
      if (++properties_ > most_properties)
        throw Unreadable(fmt::format("its JSON schema has more than {} properties", most_properties));
      Field field{.name = key};
      const Json* element = followed(property);
      if (type_of(*element) == "array") {
        field.count = Field::Count::Sequence;
        element = followed(member(*element, "items"));
      }
      if (set_type(field, *element, depth)) type.fields.push_back(std::move(field));
    }
    return schema_.add(std::move(type));
  }

  bool set_type(Field& field, const Json& schema, int depth) {
    static const std::map<std::string, Kind> primitives{
        {"boolean", Kind::Bool}, {"integer", Kind::I64}, {"number", Kind::F64}, {"string", Kind::String}};
    if (const auto primitive = primitives.find(type_of(schema)); primitive != primitives.end()) {
      field.kind = primitive->second;
      return true;
    }
    const Json& properties = member(schema, "properties");
    if (!properties.is_object() || depth == most_levels) return false;
    field.record_name = is_stamp(properties)
                            ? "builtin_interfaces/Time"
                            : add_type(fmt::format("{}/{}", properties_, field.name), schema, depth + 1).name;
    return true;
  }

  const Json& root_;
  Schema schema_;
  std::size_t properties_ = 0;
};

} // namespace

Schema read_json_schema(std::string_view type, std::string_view text) {
  const auto refuse_depth = [](int depth, Json::parse_event_t, const Json&) {
    if (depth > 10 * most_levels) throw Unreadable("its JSON schema is nested too deep");
    return true;
  };
  try {
    return JsonSchemaReader(Json::parse(text, refuse_depth)).read(type);
  } catch (const Json::exception&) {
    throw Unreadable("its JSON schema is malformed");
  }
}

} // namespace archec::ros
