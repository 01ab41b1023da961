#include "text.hpp"

#include <cfloat>
#include <fmt/format.h>

namespace archec::dbc_writer {
namespace {

constexpr const char* nobody = "Vector__XXX";

constexpr const char* header = R"(VERSION ""

NS_ :
	CM_
	BA_DEF_
	BA_
	VAL_
	BA_DEF_DEF_
	SIG_VALTYPE_
	BO_TX_BU_
	SG_MUL_VAL_

BS_:

)";

/// The choices of VFrameFormat stand where Vector's tools have them, since some readers go by their numbers.
constexpr const char* fixed_definitions =
    R"(BA_DEF_ BO_ "GenMsgSendType" ENUM "Cyclic","NoMsgSendType";
BA_DEF_ BO_ "VFrameFormat" ENUM "StandardCAN","ExtendedCAN","reserved","J1939PG","reserved","reserved","reserved",)"
    R"("reserved","reserved","reserved","reserved","reserved","reserved","reserved","StandardCAN_FD","ExtendedCAN_FD";
BA_DEF_ BU_ "SystemNodeLongSymbol" STRING ;
BA_DEF_ BO_ "SystemMessageLongSymbol" STRING ;
BA_DEF_ SG_ "SystemSignalLongSymbol" STRING ;
BA_DEF_ "DBName" STRING ;
BA_DEF_ "BusType" STRING ;
BA_DEF_ "ProtocolType" STRING ;
)";

constexpr const char* fixed_defaults = R"(BA_DEF_DEF_ "GenMsgCycleTime" 0;
BA_DEF_DEF_ "GenMsgSendType" "NoMsgSendType";
BA_DEF_DEF_ "VFrameFormat" "StandardCAN";
BA_DEF_DEF_ "SystemNodeLongSymbol" "";
BA_DEF_DEF_ "SystemMessageLongSymbol" "";
BA_DEF_DEF_ "SystemSignalLongSymbol" "";
BA_DEF_DEF_ "DBName" "";
BA_DEF_DEF_ "BusType" "CAN";
BA_DEF_DEF_ "ProtocolType" "";
)";

constexpr Nanoseconds one_millisecond = one_second / 1000;

/// `\"` is the only escape. So a space keeps a last backslash from the closing quote, and a quote from a semicolon,
/// which readers that go by lines take for the statement's end.
std::string in_quotes(std::string_view text) {
  std::string safe = "\"";
  for (const char c : text) {
    if (c == ';' && safe.ends_with("\\\"")) safe += ' ';
    if (c == '"') safe += '\\';
    safe += c;
  }
  return safe + (text.ends_with('\\') ? " \"" : "\"");
}

/// Only a comment may have several lines.
std::string in_quotes_on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return in_quotes(text);
}

std::uint32_t id_of(const Frame& frame) { return *frame.route->id | (frame.route->extended ? 0x80000000U : 0U); }

int format_of(const sys::Route& route) {
  if (route.j1939) return 3;
  return (route.fd ? 14 : 0) + (route.extended ? 1 : 0);
}

std::string milliseconds(Nanoseconds time) {
  const std::string fraction = format_seconds(time % one_millisecond * 1000, 1).substr(1);
  return fmt::format("{}{}", time / one_millisecond, fraction == ".0" ? "" : fraction);
}

std::string bound(const Value& value) {
  return to_text(value.is_real() ? Value::real(std::clamp(value.as_real(), -DBL_MAX, DBL_MAX)) : value);
}

std::string mark_of(const Signal& signal) {
  const std::string page = signal.pages.empty() ? "" : "m" + to_text(signal.pages.front().low);
  const std::string mark = page + (signal.is_multiplexer ? "M" : "");
  return mark.empty() ? "" : " " + mark;
}

/// Whether the marks alone cannot say which signals a frame holds.
bool has_extended_multiplexing(const Frame& frame) {
  const auto has_several_pages = [](const Signal& signal) {
    return signal.pages.size() > 1 || (!signal.pages.empty() && signal.pages[0].low != signal.pages[0].high);
  };
  return std::ranges::count_if(frame.signals, &Signal::is_multiplexer) > 1 ||
         std::ranges::any_of(frame.signals, has_several_pages);
}

/// Goes through the network once, and adds each statement to its section.
class Writer {
public:
  explicit Writer(const Network& network) : network_(network) {}

  std::string text() && {
    add_bus(*network_.bus);
    for (const Node& node : network_.nodes) add(node);
    for (const Frame& frame : network_.frames) add(frame);
    std::string text = fmt::format("{}BU_:{}\n", header, nodes_) + frames_;
    for (const std::string& section : {senders_, comments_, cycle_time_definition() + fixed_definitions + definitions_,
                                       fixed_defaults + defaults_, attributes_, labels_, floats_, pages_})
      if (!section.empty()) text += "\n" + section;
    return text;
  }

private:
  template <class Test>
  bool any_frame(const Test& test) const {
    return std::ranges::any_of(network_.frames, test);
  }

  /// Tools expect whole milliseconds, so the type is another only where it must be.
  std::string cycle_time_definition() const {
    Nanoseconds longest = 65535 * one_millisecond;
    for (const Frame& frame : network_.frames) longest = std::max(longest, frame.message->period.value_or(0));
    const bool has_fraction =
        any_frame([](const Frame& frame) { return frame.message->period.value_or(0) % one_millisecond != 0; });
    return fmt::format("BA_DEF_ BO_ \"GenMsgCycleTime\" {} 0 {};\n", has_fraction ? "FLOAT" : "INT",
                       milliseconds(longest));
  }

  // A `subject` is "BO_ 256 ", say, or empty for the network.

  void comment(const std::string& subject, const std::string& doc, const Remarks& remarks) {
    std::string text = doc;
    for (const std::string& remark : remarks) text += (text.empty() ? "" : "\n") + remark;
    if (!text.empty()) comments_ += fmt::format("CM_ {}{};\n", subject, in_quotes(text));
  }

  void attribute(std::string_view name, const std::string& subject, const std::string& value) {
    attributes_ += fmt::format("BA_ \"{}\" {}{};\n", name, subject, value);
  }

  void long_name(std::string_view attribute_name, const std::string& subject, const Name& name) {
    if (name.whole != name.symbol) attribute(attribute_name, subject, in_quotes_on_one_line(name.whole));
  }

  /// It is defined only if it is known, since readers would take its default for the bus's rate.
  void rate(std::string_view name, std::optional<std::int64_t> bits) {
    if (!bits) return;
    definitions_ += fmt::format("BA_DEF_ \"{}\" INT 0 {};\n", name, std::max<std::int64_t>(*bits, 16'000'000));
    defaults_ += fmt::format("BA_DEF_DEF_ \"{}\" {};\n", name, *bits);
    attribute(name, "", std::to_string(*bits));
  }

  std::string symbols_of(std::span<const std::size_t> nodes) const {
    std::string symbols;
    for (const std::size_t node : nodes) symbols += (symbols.empty() ? "" : ",") + network_.nodes[node].name.symbol;
    return symbols.empty() ? nobody : symbols;
  }

  void add_bus(const sys::Bus& bus) {
    comment("", "Written by archec from a model. Change that, and not this file.", network_.remarks);
    attribute("DBName", "", in_quotes_on_one_line(bus.name));
    const bool is_fd = bus.medium == "can-fd" || any_frame([](const Frame& frame) { return frame.route->fd; });
    attribute("BusType", "", in_quotes(is_fd ? "CAN FD" : "CAN"));
    // That makes parameter groups of all extended ids.
    if (any_frame([](const Frame& frame) { return frame.route->j1939; }) &&
        !any_frame([](const Frame& frame) { return frame.route->extended && !frame.route->j1939; }))
      attribute("ProtocolType", "", in_quotes("J1939"));
    rate("Baudrate", bus.bitrate);
    rate("BaudrateCANFD", bus.data_bitrate);
  }

  void add(const Node& node) {
    const std::string subject = fmt::format("BU_ {} ", node.name.symbol);
    nodes_ += " " + node.name.symbol;
    comment(subject, node.comment, {});
    long_name("SystemNodeLongSymbol", subject, node.name);
  }

  void add(const Frame& frame) {
    const std::string subject = fmt::format("BO_ {} ", id_of(frame));
    const std::span<const std::size_t> senders = frame.senders;
    frames_ += fmt::format("\n{}{}: {} {}\n", subject, frame.name.symbol, frame.size,
                           symbols_of(senders.first(senders.empty() ? 0 : 1)));
    if (senders.size() > 1) senders_ += fmt::format("BO_TX_BU_ {} : {};\n", id_of(frame), symbols_of(senders));
    comment(subject, frame.message->doc, frame.remarks);
    long_name("SystemMessageLongSymbol", subject, frame.name);
    if (const int format = format_of(*frame.route); format != 0)
      attribute("VFrameFormat", subject, std::to_string(format));
    if (frame.message->period) {
      attribute("GenMsgSendType", subject, "0");
      attribute("GenMsgCycleTime", subject, milliseconds(*frame.message->period));
    }
    for (const Signal& signal : frame.signals) {
      add_layout(frame, signal);
      add_details(fmt::format("{} {}", id_of(frame), signal.name.symbol), signal);
    }
    if (has_extended_multiplexing(frame)) add_pages(frame);
  }

  void add_layout(const Frame& frame, const Signal& signal) {
    const wire::Signal& layout = *signal.layout;
    const wire::Scaling scaling = layout.scaling.value_or(wire::Scaling(1, 0));
    const Range range = signal.type->range.value_or(Range{Value::integer(0), Value::integer(0)});
    frames_ += fmt::format(" SG_ {}{} : {}|{}@{}{} ({},{}) [{}|{}] {} {}\n", signal.name.symbol, mark_of(signal),
                           layout.start, layout.bits, layout.big_endian ? 0 : 1,
                           layout.encoding == wire::Signal::Encoding::Unsigned ? '+' : '-', scaling.scale(),
                           scaling.offset(), bound(range.low), bound(range.high),
                           in_quotes_on_one_line(signal.type->unit), symbols_of(frame.receivers));
  }

  /// `address` is the frame's id and the signal's symbol.
  void add_details(const std::string& address, const Signal& signal) {
    const std::string subject = fmt::format("SG_ {} ", address);
    comment(subject, signal.field->doc, signal.remarks);
    long_name("SystemSignalLongSymbol", subject, signal.name);
    if (signal.layout->encoding == wire::Signal::Encoding::Float)
      floats_ += fmt::format("SIG_VALTYPE_ {} : {};\n", address, signal.layout->bits / 32);
    if (signal.labels.empty()) return;
    labels_ += "VAL_ " + address;
    for (const sys::Label& label : signal.labels)
      labels_ += fmt::format(" {} {}", to_text(label.value), in_quotes_on_one_line(label.name));
    labels_ += " ;\n";
  }

  void add_pages(const Frame& frame) {
    for (const Signal& signal : frame.signals) {
      if (signal.pages.empty()) continue;
      std::vector<std::string> ranges;
      ranges.reserve(signal.pages.size());
      for (const Range& page : signal.pages) ranges.push_back(to_text(page.low) + "-" + to_text(page.high));
      pages_ += fmt::format("SG_MUL_VAL_ {} {} {} {};\n", id_of(frame), signal.name.symbol, signal.multiplexer,
                            fmt::join(ranges, ", "));
    }
  }

  const Network& network_;
  std::string nodes_;
  std::string frames_;
  std::string senders_;
  std::string comments_;
  std::string definitions_;
  std::string defaults_;
  std::string attributes_;
  std::string labels_;
  std::string floats_;
  std::string pages_;
};

} // namespace

std::string text_of(const Network& network) { return Writer(network).text(); }

} // namespace archec::dbc_writer
