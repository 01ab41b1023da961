// The Program's types in Rust. A scalar has the type of its bits, whatever its range, so that an alias with a range, a
// message's field and a variable of one struct are all the same type.
#pragma once

#include "code/scalars.hpp"

#include <deque>

namespace archec::embassy {

class Types {
public:
  Types(const prog::Program& program, Items& items);

  const prog::Types& model() const { return model_; }
  Scalar scalar_of(prog::TypeId type) const;
  /// Of an enum: the integer that its values are.
  Scalar raw_of(prog::TypeId type) const;
  /// "u16", "[Mode; 4]", "brakes::State"; empty for nothing.
  std::string name_of(prog::TypeId id);
  std::string name_of(sys::MessageId message) { return name_of(model_.of(message)); }
  const std::string& member_of(prog::TypeId whole, std::size_t index);
  bool has_fields(sys::MessageId message) const { return !model_[model_.of(message)].members.empty(); }
  /// The fieldless enum of the messages that a protocol asks room for, and one of its values.
  const std::string& message_id() const { return message_id_; }
  std::string id_of(sys::MessageId message);

  /// What stands at a place of that type.
  Code code(std::string place, prog::TypeId type) const;
  /// A member of a struct, or an item of an array.
  Code piece_at(const Code& whole, prog::TypeId type, std::size_t position);
  /// An array or a struct, from each of its pieces in order.
  Code assembled(prog::TypeId type, const std::function<Code(std::size_t)>& piece);
  /// Of a scalar or a text.
  Code constant(prog::TypeId type, const Value& value);
  /// These two need the value to fit.
  Code as(const Code& code, Scalar to) const;
  Code as(const Code& given, prog::TypeId to);
  /// Whether each value of the enum has a variant of its own, and how many those are.
  bool is_closed(prog::TypeId type) { return enum_of(type).other.empty(); }
  std::size_t variants_in(prog::TypeId type) { return enum_of(type).variants.size(); }
  /// Has the enum implement Display.
  void show(prog::TypeId type) { enum_of(type).is_shown = true; }

  /// For an enum that lowering has made for a component, before any other use. It lives in the component's `module`.
  void adopt(prog::TypeId id, const std::string& module, codegen::Identifiers& scope);
  bool is_made_by_lowering(prog::TypeId id) const;

  // In type_items.cpp
  void declare_adopted(Source& out, const std::string& module);
  void declare_message(Source& out, sys::MessageId id);
  void declare_message_id(Source& out);
  /// The model's enums and structs. Last of all, since other code says which must be shown.
  GeneratedFile file();

private:
  struct Enum {
    prog::TypeId type;
    std::string module; ///< Of its component; empty if it is the model's.
    std::string name;
    std::vector<std::pair<Value, std::string>> variants;
    std::string other; ///< The variant for a value with no label; empty if there is none such.
    bool is_shown = false;

    std::string path() const { return joined({module, name}, "::"); }
  };
  struct Struct {
    prog::TypeId type;
    std::string name;
    Texts members;
  };

  std::string key_of(prog::TypeId id) const;
  Enum& enum_of(prog::TypeId id);
  Enum& add_enum(prog::TypeId id, std::string module, std::string name);
  Struct& struct_of(prog::TypeId id, const char* module = "model::types");

  // In type_items.cpp
  bool has_any(prog::TypeId id, bool (*test)(const sys::Type&)) const;
  std::string about(prog::TypeId id) const;
  std::string zero_text(prog::TypeId id);
  void declare(Source& out, const Enum& declared);
  void define_raw(Source& out, const Enum& declared) const;
  void define_display(Source& out, const Enum& declared);
  void declare(Source& out, const Struct& declared, const sys::Message* message);

  const sys::System& system_;
  const prog::Types& model_;
  Items& items_;
  std::deque<Enum> enums_;
  std::deque<Struct> structs_;
  std::map<std::string, Enum*> enums_by_key_;
  std::map<std::string, Struct*> structs_by_key_;
  std::string message_id_;
  std::set<sys::MessageId> identified_;
};

} // namespace archec::embassy
