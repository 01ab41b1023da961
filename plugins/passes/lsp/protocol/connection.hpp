// The frames of the Language Server Protocol, on standard input and output.
#pragma once

#include <optional>
#include <string>

namespace archec::lsp {

class Connection {
public:
  /// While it lives, whatever else is printed, as by a rule, goes to standard error.
  Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  /// The next frame's content; empty for a frame whose header gives no length. Nothing at the end of the input, or
  /// without `wait` if no whole frame has come.
  std::optional<std::string> receive(bool wait);
  void send(std::string_view content);
  bool is_open() const { return is_open_; }

private:
  std::optional<std::string> take_frame();
  bool read_more(bool wait);

  int output_;
  std::string unread_;
  bool is_open_ = true;
};

} // namespace archec::lsp
