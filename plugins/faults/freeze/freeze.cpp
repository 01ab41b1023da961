#include "extension/fault.hpp"

namespace archec {
namespace {

class Freeze final : public FaultInjector {
  std::string_view form() const override { return "freeze part"; }

  void inject(Injection& injection) const override {
    injection.require_part();
    injection.require_no_arguments();
    Fragment& fragment = injection.add_at_part();
    fragment.on_begin({on_part(prog::Statement::Kind::Suspend, injection.fault.part)});
    fragment.on_end({on_part(prog::Statement::Kind::Resume, injection.fault.part)});
  }
};

class Thaw final : public FaultInjector {
  std::string_view form() const override { return "thaw part"; }

  void inject(Injection& injection) const override {
    injection.require_part();
    injection.require_no_arguments();
    injection.end("freeze");
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Freeze, archec::Thaw)
