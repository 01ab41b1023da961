#include "ros/idl.hpp"

#include "base/text.hpp"
#include "ros/idl_words.hpp"

namespace archec::ros {
namespace {

constexpr std::pair<std::string_view, Kind> primitives[] = {
    {"boolean", Kind::Bool}, {"octet", Kind::U8},          {"char", Kind::U8},
    {"int8", Kind::I8},      {"uint8", Kind::U8},          {"int16", Kind::I16},
    {"short", Kind::I16},    {"uint16", Kind::U16},        {"unsigned short", Kind::U16},
    {"int32", Kind::I32},    {"long", Kind::I32},          {"uint32", Kind::U32},
    {"int64", Kind::I64},    {"unsigned long", Kind::U32}, {"long long", Kind::I64},
    {"uint64", Kind::U64},   {"float", Kind::F32},         {"unsigned long long", Kind::U64},
    {"double", Kind::F64},   {"string", Kind::String},     {"wstring", Kind::WideString},
};

class IdlReader {
public:
  IdlReader(std::string_view text, Schema& schema) : words_(text), schema_(schema) {}

  void read() {
    while (!words_.next().empty()) read_definition();
    if (!modules_.empty()) words_.refuse("`}`");
    for (auto& [owner, constants] : constants_)
      if (Type* type = schema_.find(owner)) type->constants = std::move(constants);
  }

private:
  void read_definition() {
    const Type::Extensibility extensibility = read_annotations();
    if (words_.accept("module")) {
      modules_.push_back(words_.name());
      words_.expect("{");
      return;
    }
    if (!modules_.empty() && words_.accept("}"))
      modules_.pop_back();
    else if (words_.accept("struct"))
      read_struct(extensibility);
    else if (words_.accept("typedef"))
      read_typedef();
    else if (words_.accept("const"))
      read_constant();
    else if (words_.accept("enum"))
      read_enum();
    else
      words_.refuse("`module`, `struct`, `typedef`, `const` or `enum`");
    words_.expect(";");
  }

  /// Most are comments and defaults. Those that change a payload in a way that is not read here are refused.
  Type::Extensibility read_annotations() {
    auto extensibility = Type::Extensibility::Unsaid;
    while (words_.accept("@")) {
      std::string name = lower_case(std::string(words_.name()));
      for (int depth = words_.accept("(") ? 1 : 0; depth > 0 && !words_.next().empty();) {
        const std::string_view word = words_.take();
        depth += static_cast<int>(word == "(") - static_cast<int>(word == ")");
        if (name == "extensibility") name = lower_case(std::string(word));
      }
      if (name == "final") extensibility = Type::Extensibility::Final;
      if (name == "appendable") extensibility = Type::Extensibility::Appendable;
      if (name == "mutable" || name == "optional" || name == "bit_bound")
        throw Unreadable(fmt::format("its IDL schema has `@{}`, which archec does not read", name));
    }
    return extensibility;
  }

  void read_struct(Type::Extensibility extensibility) {
    Type type{.name = qualified(words_.name()), .extensibility = extensibility};
    if (!words_.accept("{")) return; // A forward declaration.
    while (!words_.accept("}")) {
      read_annotations();
      const Field common = read_type();
      do type.fields.push_back(read_declarator(common));
      while (words_.accept(","));
      words_.expect(";");
    }
    // IDL has no empty struct, so ROS gives an empty message this byte.
    if (type.fields.size() == 1 && type.fields[0].name == "structure_needs_at_least_one_member") type.fields.clear();
    schema_.add(std::move(type));
  }

  void read_typedef() {
    const Field field = read_declarator(read_type());
    typedefs_[qualified(field.name)] = field;
  }

  void read_enum() {
    typedefs_[qualified(words_.name())] = {.kind = Kind::U32};
    words_.expect("{");
    while (!words_.next().empty() && words_.next() != "}") words_.take();
    words_.expect("}");
  }

  /// ROS puts the constants of `Status` in a module `Status_Constants`.
  void read_constant() {
    Constant constant{.kind = read_type().kind};
    constant.name = words_.name();
    words_.expect("=");
    while (!words_.next().empty() && words_.next() != ";") {
      const std::string_view word = words_.take();
      constant.value += word.starts_with('"') ? word.substr(1, word.size() - 2) : word;
    }
    values_[constant.name] = constant.value;
    if (!modules_.empty() && modules_.back().ends_with("_Constants"))
      constants_[qualified(modules_.back().substr(0, modules_.back().rfind('_')))].push_back(std::move(constant));
  }

  Field read_type() {
    if (!words_.accept("sequence")) return read_element();
    words_.expect("<");
    Field field = read_element();
    if (words_.accept(",")) words_.name();
    words_.expect(">");
    repeat(field, Field::Count::Sequence);
    return field;
  }

  Field read_element() {
    std::string name(words_.name());
    if (name == "unsigned") name.append(" ").append(words_.name());
    if ((name == "long" || name == "unsigned long") && (words_.next() == "long" || words_.next() == "double"))
      name.append(" ").append(words_.name());
    if ((name == "string" || name == "wstring") && words_.accept("<")) {
      words_.name();
      words_.expect(">");
    }
    for (const auto& [primitive, kind] : primitives)
      if (primitive == name) return {.kind = kind};
    if (name == "long double" || name == "wchar" || name == "sequence")
      throw Unreadable(fmt::format("its IDL schema has a `{}` that archec does not read", name));
    name = qualified(name);
    const auto alias = typedefs_.find(name);
    return alias != typedefs_.end() ? alias->second : Field{.record_name = name};
  }

  /// `name` or `name[3]`
  Field read_declarator(Field field) {
    field.name = words_.name();
    while (words_.accept("[")) {
      const auto constant = values_.find(short_name(words_.next()));
      const std::string_view digits = constant != values_.end() ? constant->second : words_.next();
      if (read_all(digits, field.length) != std::errc() || field.length == 0) words_.refuse("a length");
      words_.take();
      words_.expect("]");
      repeat(field, Field::Count::Array);
    }
    return field;
  }

  static void repeat(Field& field, Field::Count count) {
    if (std::exchange(field.count, count) != Field::Count::One)
      throw Unreadable("its IDL schema has a list of lists, which ROS messages do not have");
  }

  /// A name with no package is in the one being read.
  std::string qualified(std::string_view name) const {
    if (name.starts_with("::")) name.remove_prefix(2);
    const bool has_package = name.find(':') != std::string_view::npos && !name.starts_with("msg::");
    return has_package || modules_.empty() ? full_name(name) : fmt::format("{}/{}", modules_[0], short_name(name));
  }

  IdlWords words_;
  Schema& schema_;
  std::vector<std::string_view> modules_;
  std::map<std::string, Field> typedefs_;
  std::map<std::string, std::string, std::less<>> values_; ///< Of constants, which may be lengths.
  std::map<std::string, std::vector<Constant>> constants_; ///< By type.
};

} // namespace

void add_idl_types(std::string_view text, Schema& schema) { IdlReader(text, schema).read(); }

} // namespace archec::ros
