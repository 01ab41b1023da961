// Signals, states and events over a stretch of time, each in a lane, with the limits and deadlines that they are held
// to.
#pragma once

#include <archec/time.hpp>

#include <map>
#include <vector>

namespace archec::figures {

/// However many values it is given, it keeps only what a screen can show: in each column of pixels the first, the
/// least, the greatest and the last. So a spike of one frame is never lost.
class Series {
public:
  struct Sample {
    Nanoseconds time = 0;
    double value = 0; ///< Until the next. NaN while it is unknown; with its sign set, a NaN that was read.
  };

  Series(std::string name, Nanoseconds from, Nanoseconds to);

  /// In the order of time. Of those before the stretch only the last counts, and none after it.
  void add(Nanoseconds time, double value);

  const std::string& name() const { return name_; }
  const std::vector<Sample>& samples() const { return samples_; }

private:
  std::string name_;
  Nanoseconds from_;
  Nanoseconds to_;
  Nanoseconds column_ = -1;
  std::size_t column_start_ = 0; ///< Among the samples.
  std::vector<Sample> samples_;
};

struct Plot {
  struct Limit {
    double value = 0;
    std::string label;
  };

  struct Lane {
    enum class Kind : std::uint8_t {
      Number,
      Ramp,   ///< A number that grows with time between its samples, as an age does.
      Truth,  ///< Its values are 0 and 1.
      States, ///< Its values stand for its `labels`.
      Events, ///< Only its times count.
    };

    Kind kind = Kind::Number;
    std::vector<Series> series; ///< Only a lane of numbers has more than one.
    std::string unit;
    std::vector<Limit> limits;
    std::map<double, std::string> labels;
  };

  /// A deadline, or how long a violation lasted.
  struct Span {
    Nanoseconds from = 0;
    std::optional<Nanoseconds> to; ///< Nothing: it goes on for ever.
    std::string label;
  };

  std::string caption;
  Nanoseconds from = 0;
  Nanoseconds to = 0;
  std::vector<Lane> lanes;
  std::vector<Span> brackets;
  std::vector<Span> violations;
  std::optional<Nanoseconds> broken_at;
  /// For a timeline that is not to scale. Otherwise the axis has seconds.
  std::optional<std::map<Nanoseconds, std::string>> ticks;
  /// Of the whole run, which is then shown small, with this stretch and all violations marked in it.
  std::optional<Nanoseconds> run_length;
};

std::string svg_of(const Plot& plot);

} // namespace archec::figures
