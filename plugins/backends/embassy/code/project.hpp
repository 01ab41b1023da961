// What all the files of one workspace share.
#pragma once

#include "code/types.hpp"

namespace archec::embassy {

struct Project {
  Project(prog::Program& of, bool defensive)
      : program(of), system(of.system), types(of, items), is_defensive(defensive) {}

  prog::Program& program;
  const sys::System& system;
  Items items;
  Types types;
  bool is_defensive;
};

} // namespace archec::embassy
