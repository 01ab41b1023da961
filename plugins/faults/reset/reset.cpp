#include "extension/fault.hpp"

namespace archec {
namespace {

class Reset final : public FaultInjector {
  std::string_view form() const override { return "reset part"; }

  void inject(Injection& injection) const override {
    injection.require_part();
    injection.require_no_arguments();
    injection.at_once = {on_part(prog::Statement::Kind::Restart, injection.fault.part)};
    injection.end("freeze");
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Reset)
