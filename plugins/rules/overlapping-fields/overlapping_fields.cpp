#include <archec/rule.hpp>

#include <fmt/core.h>
#include <unordered_map>
#include <utility>

namespace archec {
namespace {

void check_message(const Message& message, Lint& lint) {
  const std::vector<Field> fields = message.fields();
  std::unordered_map<std::uint32_t, std::vector<std::size_t>> takers;
  std::vector<std::size_t> last_held_against(fields.size()); // So that each pair is tried once.
  for (std::size_t later = 0; later < fields.size(); ++later) {
    bool reported = false;
    for (const std::uint32_t bit : fields[later].bits()) {
      std::vector<std::size_t>& earlier_fields = takers[bit];
      for (const std::size_t earlier : earlier_fields) {
        if (reported) break;
        if (std::exchange(last_held_against[earlier], later) == later) continue;
        reported = fields[later].can_appear_with(fields[earlier]);
        if (reported)
          lint.warning(fields[later].where(), fmt::format("`{}` overlaps `{}`: both take bit {}", fields[later].name(),
                                                          fields[earlier].name(), bit))
              .note(fields[earlier].where(), fmt::format("the other field of `{}`", message.name()))
              .suggest("move one of them, or put them on different pages of a multiplexer");
      }
      earlier_fields.push_back(later);
    }
  }
}

class OverlappingFields final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Message& message : system.messages()) check_message(message, lint);
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::OverlappingFields)
