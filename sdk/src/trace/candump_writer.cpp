#include "trace/candump_writer.hpp"

#include "base/output_file.hpp"
#include "base/words.hpp"
#include "wire/encoder.hpp"
#include "wire/frames.hpp"

#include <fmt/core.h>
#include <set>

namespace archec::trace {
namespace {

/// What stands between a line's time and its data: "can0 123#".
std::string address_of(const sys::Route& route, const sys::Bus& bus) {
  std::string channel = bus.channels.empty() ? bus.name : bus.channels.front();
  std::ranges::replace_if(channel, [](char c) { return c <= ' ' || c > '~'; }, '_');
  return fmt::format("{} {:0{}X}#{}", channel, *route.id, route.extended ? 8 : 3, route.fd ? "#0" : "");
}

class CandumpWriter final : public Writer {
public:
  CandumpWriter(const sys::System& system, const Setting& file)
      : system_(system), path_(file), file_(file.text, file.where), outlets_(system.messages.size()) {
    // A frame on each of a message's routes would be read back as that many messages.
    for (const sys::Route& route : system.routes) {
      const sys::Message& message = system.messages[route.message];
      if (std::optional<Outlet>& outlet = outlets_[route.message.index()];
          !outlet && wire::is_one_frame(route, message))
        outlet.emplace(address_of(route, system.buses[route.bus]),
                       wire::Encoder(system, message, *route.id, wire::frame_size(message.size)));
    }
  }

  void publishes(Nanoseconds time, const sys::Passage& passage) override {
    if (std::optional<Outlet>& outlet = outlets_[passage.message.index()])
      write_frame(time, outlet->address, outlet->encoder.encode(passage.fields));
    else
      unrouted_.insert(passage.message);
  }

  // A comment could hold a drop, but python-can's reader stops at any line that is no frame.
  void drops(Nanoseconds /*time*/, const sys::Passage& /*passage*/, std::string_view /*cause*/) override { ++drops_; }
  void states(Nanoseconds /*time*/, sys::PartId /*part*/, std::span<const sys::StateId> active) override {
    has_states_ = has_states_ || !active.empty();
  }
  void variable(Nanoseconds /*time*/, sys::PartId /*part*/, sys::VariableId /*id*/, const Value& /*value*/) override {
    has_variables_ = true;
  }
  void fails(Nanoseconds /*time*/, sys::PartId /*part*/, std::string_view /*run_time_error*/) override {
    has_failed_ = true;
  }

  void move(Nanoseconds /*time*/, std::string_view /*name*/, std::span<const std::int64_t> /*choices*/) override {}
  void sends(Nanoseconds /*time*/, const sys::Passage& /*passage*/) override {}
  void receives(Nanoseconds /*time*/, const sys::Passage& /*passage*/, bool /*passes_on*/) override {}
  void prints(Nanoseconds /*time*/, sys::PartId /*part*/, std::string_view /*text*/) override {}
  void observe(Nanoseconds /*time*/) override {}

  std::vector<Diagnostic> finish(Nanoseconds end, bool /*mid_instant*/) override {
    file_.keep();
    const std::vector<std::string> lacks = left_out(end);
    if (lacks.empty()) return {};
    Diagnostic warning(Severity::Warning, "partial-trace", path_.where,
                       fmt::format("a candump log holds only frames, so these cannot be judged from {}: {}", path_.text,
                                   listed(lacks)));
    warning.suggest("write the trace as JSON lines, to a file that ends in `.jsonl`");
    return {warning};
  }

private:
  struct Outlet {
    Outlet(std::string address, wire::Encoder encoder) : address(std::move(address)), encoder(std::move(encoder)) {}
    std::string address;
    wire::Encoder encoder;
  };

  void write_frame(Nanoseconds time, std::string_view address, wire::Bytes frame) {
    // Other readers expect microseconds, but a rounded time could turn a verdict.
    const bool is_coarse = time % 1000 == 0;
    line_.clear();
    fmt::format_to(std::back_inserter(line_), "({:010}.{:0{}}) {}", time / one_second,
                   time % one_second / (is_coarse ? 1000 : 1), is_coarse ? 6 : 9, address);
    constexpr std::string_view digits = "0123456789ABCDEF";
    for (const std::uint8_t byte : std::span(frame.data, frame.size))
      line_.append({digits[byte / 16U], digits[byte % 16U]});
    file_.stream() << line_ << '\n';
    if (!first_) first_ = time;
    last_ = time;
  }

  std::string unrouted_names() const {
    constexpr std::size_t few = 5;
    std::vector<std::string> names;
    for (const sys::MessageId id : unrouted_)
      if (names.size() < few) names.push_back("`" + system_.messages[id].name + "`");
    if (unrouted_.size() > few) names.push_back(fmt::format("{} more", unrouted_.size() - few));
    return listed(names);
  }

  std::vector<std::string> left_out(Nanoseconds end) const {
    std::vector<std::string> lacks;
    if (!unrouted_.empty()) lacks.push_back(fmt::format("messages that no CAN frame carries ({})", unrouted_names()));
    if (std::ranges::any_of(system_.links, [](const sys::Link& link) { return link.greatest_latency > 0; }))
      lacks.emplace_back("the latencies of links (a frame counts as received when it is sent)");
    if (has_states_) lacks.emplace_back("states");
    if (has_variables_) lacks.emplace_back("variables");
    if (drops_ > 0) lacks.push_back(counted(drops_, "dropped message"));
    if (has_failed_) lacks.emplace_back("the error that ended the run");
    if (!first_) lacks.emplace_back("the run itself, which sent no frame");
    if (first_ > 0) lacks.push_back(fmt::format("the {} before the first frame", format_duration(*first_)));
    if (first_ && end > last_)
      lacks.push_back(fmt::format("the {} after the last frame", format_duration(end - last_)));
    return lacks;
  }

  const sys::System& system_;
  Setting path_;
  OutputFile file_;
  std::vector<std::optional<Outlet>> outlets_; ///< By message.
  std::string line_;

  std::set<sys::MessageId> unrouted_;
  std::uint64_t drops_ = 0;
  bool has_states_ = false;
  bool has_variables_ = false;
  bool has_failed_ = false;
  // The times of the frames:
  std::optional<Nanoseconds> first_;
  Nanoseconds last_ = 0;
};

} // namespace

std::unique_ptr<Writer> open_candump(const sys::System& system, const Setting& file) {
  return std::make_unique<CandumpWriter>(system, file);
}

} // namespace archec::trace
