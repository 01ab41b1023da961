// A picture that a pass attaches to its findings. It is data until a report asks for it, since most never do.
#pragma once

#include <memory>
#include <string>

namespace archec::figures {

class Drawing {
public:
  virtual ~Drawing() = default;
  virtual const std::string& caption() const = 0;
  virtual std::string svg() const = 0;
};

/// A `<figure>`, with its caption.
std::string html_of(const Drawing& drawing);

/// `Subject` is a Graph, a Chart or a Plot.
template <class Subject>
std::shared_ptr<const Drawing> drawing_of(Subject subject) {
  class Drawn final : public Drawing {
  public:
    explicit Drawn(Subject subject) : subject_(std::move(subject)) {}
    const std::string& caption() const override { return subject_.caption; }
    std::string svg() const override { return svg_of(subject_); }

  private:
    Subject subject_;
  };
  return std::make_shared<Drawn>(std::move(subject));
}

} // namespace archec::figures
