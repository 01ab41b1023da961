// The C types of a Program's. An array is wrapped in a struct, so that it is a value as in the model.
#pragma once

#include "code/scalars.hpp"

namespace archec::c {

class Types {
public:
  static constexpr const char* header = "arche_types.h";

  Types(const prog::Program& program, codegen::Identifiers& names);

  const prog::Types& model() const { return model_; }
  /// It has no scalar, and so no C type: nothing of it is stored or passed.
  bool is_empty(prog::TypeId type) const { return model_.scalars_in(type) == 0; }

  /// The narrowest for its range. For an array or a struct, this and the next give Bool, which means nothing.
  Scalar scalar_of(prog::TypeId type) const;
  /// Whatever its range: for a piece of an array or a struct, and for what the user's code gives.
  Scalar by_bits(prog::TypeId type) const;
  std::string name_of(prog::TypeId type);
  std::string name_by_bits(prog::TypeId type);
  const std::string& member_of(prog::TypeId whole, std::size_t position);
  /// The place of an item of the array, or a member of the struct, that is at `place`.
  std::string piece_at(const std::string& place, prog::TypeId whole, std::size_t position);

  /// "brake_cmd", and "ARCHE_MSG_BRAKE_CMD".
  const std::string& stem_of(sys::MessageId message) const { return stems_[message.index()]; }
  std::string id_of(sys::MessageId message) const { return "ARCHE_MSG_" + codegen::upper_case(stem_of(message)); }
  sys::MessageId message_of(prog::TypeId fields) const { return messages_.at(fields); }
  bool has_fields(sys::MessageId message) const { return !is_empty(model_.of(message)); }
  /// For one that has: "brake_cmd_msg_t".
  const std::string& name_of(sys::MessageId message) const { return named_.at(model_.of(message)); }
  /// "const brake_cmd_msg_t *msg"; empty if the message has no fields.
  std::string fields_parameter(sys::MessageId message) const;

  /// One of lowering's own enums is this C enum, with a constant for each of its values.
  void make_enum(prog::TypeId type, std::string name, Texts constants);
  /// Of a scalar type. An integer that has no label is a literal of the narrowest type.
  Code constant(prog::TypeId type, const Value& value) const;

  /// What its C type does not say: "4 bits, 0..14 km/h".
  std::string about(prog::TypeId declared) const;
  /// The labels of the model's enums, and every array and struct that has been named by now.
  void declare_all(Source& out) const;

private:
  struct Compound {
    std::string name;
    prog::TypeId type; ///< The first that had it.
    Texts members;     ///< Their declarations; empty for one that is.
  };
  struct Enum {
    std::string name;
    Texts constants;
  };

  Texts members_of(prog::TypeId type);
  std::string compound(prog::TypeId type);
  void declare(const Compound& compound, Source& out) const;

  const sys::System& system_;
  const prog::Types& model_;
  codegen::Identifiers& names_;
  Texts stems_;
  std::map<prog::TypeId, sys::MessageId> messages_;
  std::map<prog::TypeId, Texts> labels_; ///< Of the model's enums, by their origin.
  std::map<prog::TypeId, Enum> enums_;
  std::map<prog::TypeId, Texts> member_names_;
  std::vector<Compound> compounds_;          ///< Each comes after those that it holds.
  std::map<std::string, std::string> known_; ///< Their names, by all that tells them apart.
  std::map<prog::TypeId, std::string> named_;
};

/// A place is written as C has it, or as "*name" if that points to it.
std::string member_text(const std::string& place, const std::string& member);
std::string address_of(const std::string& place);

} // namespace archec::c
