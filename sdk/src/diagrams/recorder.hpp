// A simulated run as a sequence chart. It hears what a trace hears, and its memory does not grow with the run.
#pragma once

#include "diagrams/digest.hpp"
#include "diagrams/post.hpp"
#include "trace/writer.hpp"

#include <set>

namespace archec::diagrams {

class Recorder : public trace::Writer {
public:
  /// It keeps the run as it stood at the end of each of these instants, and if there are any, nothing after the last.
  explicit Recorder(const prog::Program& program, std::set<Nanoseconds> instants = {});

  /// Up to one of those instants, or else all of it. `failure` is what is wrong by then, if anything.
  figures::Chart chart(std::string caption, std::optional<Nanoseconds> until, const std::string& failure) const;
  /// Whether the coming moves can have any bearing on what is shown.
  void set_bearing(bool bears) { bears_ = bears; }

  void move(Nanoseconds time, std::string_view name, std::span<const std::int64_t> choices) override;
  void sends(Nanoseconds time, const sys::Passage& passage) override;
  void publishes(Nanoseconds /*time*/, const sys::Passage& passage) override { post_.publish(passage); }
  void receives(Nanoseconds time, const sys::Passage& passage, bool passes_on) override;
  void drops(Nanoseconds time, const sys::Passage& passage, std::string_view cause) override;
  void states(Nanoseconds time, sys::PartId part, std::span<const sys::StateId> active) override;
  void variable(Nanoseconds time, sys::PartId part, sys::VariableId variable, const Value& value) override;
  void prints(Nanoseconds time, sys::PartId part, std::string_view text) override;
  void fails(Nanoseconds time, sys::PartId part, std::string_view run_time_error) override;
  void observe(Nanoseconds /*time*/) override {}
  void loops(Nanoseconds time) override;
  std::vector<Diagnostic> finish(Nanoseconds /*end*/, bool /*mid_instant*/) override { return {}; }

private:
  using Row = figures::Chart::Row;

  static constexpr std::size_t outside = 0;
  static std::size_t lifeline_of(sys::PartId part) { return part ? part.index() + 1 : outside; }

  void add(Row row, Weight weight);
  void add_arrow(Row::Kind kind, const Post::Journey& journey, const std::string& text, const std::string& remark = {});
  std::string text_of(const sys::Passage& passage) const;
  Digest so_far() const;

  const prog::Program& program_;
  std::set<Nanoseconds> instants_; ///< Those that are still to come.
  std::map<Nanoseconds, Digest> kept_;
  Post post_;
  std::map<std::tuple<std::size_t, std::size_t, sys::MessageId, Row::Kind>, std::string> last_said_;
  Digest digest_;
  bool bears_ = true;
  bool is_done_ = false;
  bool is_in_loop_ = false;

  // Of the present move:
  Nanoseconds now_ = 0;
  std::string move_;
  std::size_t first_entry_ = 0;
};

} // namespace archec::diagrams
