// Buses, routes and binaries, as written.
#pragma once

#include "model/expr.hpp"

namespace archec::model {

struct Bus {
  Name name;
  std::string doc;
  std::optional<Name> medium;
  std::optional<Expr> bitrate;
  std::optional<Expr> data_bitrate;
  std::vector<Expr> channels;
};

struct Route {
  Name message;
  std::optional<Name> bus; ///< Nothing in an imported file: the bus of its import, or else the file's own.
  std::optional<Expr> id;
  bool extended = false;
  bool fd = false;
  bool j1939 = false; ///< Frames match by their parameter group, whatever their priority and addresses.
  std::optional<std::string> topic;
};

struct Thread {
  Name name;
  std::optional<Expr> period;
  std::vector<Expr> runs;
};

struct Binary {
  Name name;
  std::string doc;
  std::vector<Thread> threads;
};

/// A DBC file's node. It becomes a part if the model has no system.
struct Node {
  Name name;
  std::string doc;
  std::vector<Name> sends;
  std::vector<Name> receives;
};

} // namespace archec::model
