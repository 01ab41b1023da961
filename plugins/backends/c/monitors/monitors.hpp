// `arche_monitors.h` and `arche_monitors.c`: the model's requirements, chains and contracts as monitors.
#pragma once

#include "monitors/reader_code.hpp"

namespace archec::c {

class Monitors {
public:
  static constexpr const char* header = "arche_monitors.h";

  Monitors(Project& project, Functions& functions, const Modules& modules, const codegen::Readers& readers,
           const std::deque<codegen::WatchedCheck>& checks);

  std::vector<GeneratedFile> files();

  const Seen& seen() const { return seen_; }
  const std::deque<codegen::WatchedCheck>& checks() const { return checks_; }

private:
  struct Named {
    std::size_t check;
    const codegen::Monitor& monitor;
    std::string member;
    std::string adding;
    std::string was_shown; ///< Empty if it needs no value that may be unknown.
  };

  GeneratedFile write_header() const;
  void declare_memory(Source& out, const Named& named) const;
  void write_was_shown(Source& out, const Named& named) const;
  void write_adding(Source& out, const Named& named) const;
  std::string write_readers(Source& out, const std::string& name, std::span<const std::size_t> readers) const;
  void write_future(Source& out, const codegen::Monitor& monitor) const;
  std::string property_text(Source& out, const Named& named) const;
  void write_entries(Source& out) const;

  Project& project_;
  const std::deque<codegen::WatchedCheck>& checks_;
  Seen seen_;
  ReaderCode code_;
  Texts constants_;
  std::vector<Named> monitors_;
};

} // namespace archec::c
