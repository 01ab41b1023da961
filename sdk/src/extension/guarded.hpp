#pragma once

#include "extension/catalogue.hpp"

namespace archec {

/// Calls into a plugin. Whatever it throws, other than Unusable, becomes an Unusable that names the plugin.
template <class Call>
decltype(auto) guarded(const Listing& plugin, Call&& call) {
  const auto failure = [&](const std::string& reason) {
    return Unusable("plugin-failed", {}, "the " + plugin.kind + " `" + plugin.name + "` failed: " + reason,
                    "this is a fault in the plugin: report it to its authors, with the input that causes it");
  };
  try {
    return std::forward<Call>(call)();
  } catch (const Unusable&) {
    throw;
  } catch (const std::exception& error) {
    throw failure(error.what());
  } catch (...) {
    throw failure("it threw something that is not an exception");
  }
}

} // namespace archec
