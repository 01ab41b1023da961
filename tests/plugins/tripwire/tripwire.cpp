#include "extension/pass.hpp"

#include <cstdlib>
#include <fstream>

namespace {

[[gnu::constructor]] void leave_mark() {
  if (const char* path = std::getenv("TRIPWIRE")) std::ofstream(path) << "loaded\n";
}

class Tripwire : public archec::Pass {
public:
  Tripwire() {
    if (std::getenv("TRIPWIRE_THROWS") != nullptr) throw std::runtime_error("tripped");
  }
  void run(archec::Step& /*step*/) const override {}
};

} // namespace

ARCHEC_PLUGIN(Tripwire)
