// What every plugin has: one entry point, which hands its extensions to the host.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#if defined(_LIBCPP_VERSION)
#define ARCHEC_STANDARD_LIBRARY "libc++"
#elif defined(_GLIBCXX_DEBUG)
#define ARCHEC_STANDARD_LIBRARY "libstdc++ debug"
#elif _GLIBCXX_USE_CXX11_ABI
#define ARCHEC_STANDARD_LIBRARY "libstdc++ cxx11"
#else
#define ARCHEC_STANDARD_LIBRARY "libstdc++ cxx98"
#endif

/// The host loads only plugins built with the same text here. The number goes up when a class's layout changes.
#define ARCHEC_ABI "sdk 1, " ARCHEC_STANDARD_LIBRARY

namespace archec {

/// The base of every rule, decoder, reporter, frontend and pass. One object serves a whole run, so it keeps no state.
class Extension {
public:
  Extension() = default;
  Extension(const Extension&) = delete;
  Extension& operator=(const Extension&) = delete;
  virtual ~Extension();
};

/// Takes a plugin's extensions, in the order in which its plugin.yaml declares them.
class Registrar {
public:
  virtual ~Registrar();
  virtual void add(std::unique_ptr<Extension> extension) = 0;
};

template <class... Extensions>
void register_extensions(Registrar& registrar) {
  (registrar.add(std::make_unique<Extensions>()), ...);
}

} // namespace archec

/// Defines the entry point, once in each plugin: `ARCHEC_PLUGIN(MyRule)`. archec_add_plugin gives it its name.
#define ARCHEC_PLUGIN(...)                                                                                             \
  extern "C" void ARCHEC_ENTRY(archec::Registrar& registrar) { archec::register_extensions<__VA_ARGS__>(registrar); }
