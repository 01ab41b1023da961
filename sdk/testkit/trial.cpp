#include "trial.hpp"

#include "child.hpp"
#include "loading.hpp"
#include "outcome.hpp"
#include "pages.hpp"

#include "base/output_file.hpp"
#include "base/source.hpp"
#include "base/whole_file.hpp"

#include <csignal>
#include <fmt/core.h>
#include <sys/time.h>

namespace archec::testkit {
namespace {

/// Of the processor's time, so that a busy machine fails no test.
constexpr int seconds_for_a_case = 5;

struct Text {
  void set(std::string_view text) { size = text.copy(letters.data(), letters.size()); }
  std::string get() const { return {letters.data(), size}; }

  std::array<char, 8192> letters;
  std::size_t size = 0;
};

} // namespace

struct Trial::Notes {
  enum class State : std::uint8_t { Running, Passed, Failed, NotChecked };

  void end(State how, std::string_view words) {
    state = how;
    result.set(words);
  }

  State state = State::Running;
  Text description;
  Text result;
  std::span<char> room_for_log;
  std::optional<std::size_t> log_size;
};

Trial::Trial(std::string sample) : sample_(std::move(sample)) {
  const auto pages = std::make_shared<Pages>(sizeof(Notes) + sample_.size());
  notes_ = {pages, new (pages->bytes().data()) Notes{.room_for_log = pages->bytes().subspan(sizeof(Notes))}};
}

std::string Trial::run(const Plugin& plugin, const TestFile& sample, const std::function<std::string(Trial&)>& cases) {
  Trial trial(read_own_file(sample.path()));
  const Words options = sample.options();
  const Ending ending = in_child([&] { trial.work(plugin, options, cases); });
  const Notes& notes = *trial.notes_;
  if (ending.signal == SIGPROF)
    trial.fail(sample, fmt::format("the decoder did not finish in {} s", seconds_for_a_case));
  if (notes.state == Notes::State::Running) trial.fail(sample, "the decoder " + ending.text());
  if (notes.state == Notes::State::Failed) trial.fail(sample, notes.result.get());
  if (notes.state == Notes::State::NotChecked) throw NotChecked(notes.result.get());
  return notes.result.get();
}

void Trial::work(const Plugin& plugin, const Words& options, const std::function<std::string(Trial&)>& cases) {
  try {
    choose_decoder(plugin, options);
    notes_->end(Notes::State::Passed, cases(*this));
  } catch (const NotChecked& why) {
    notes_->end(Notes::State::NotChecked, why.what());
  } catch (const Failure& failure) {
    notes_->end(Notes::State::Failed, failure.what());
  } catch (const std::exception& error) {
    notes_->end(Notes::State::Failed, fmt::format("the decoder threw an exception: {}", error.what()));
  } catch (...) {
    notes_->end(Notes::State::Failed, "the decoder threw something that is not an exception");
  }
}

void Trial::choose_decoder(const Plugin& plugin, const Words& options) {
  start("while loading");
  std::filesystem::current_path(plugin.tests()); // The options' paths are relative to it.
  auto decoders = load_decoders(plugin, options);
  start("as a whole");
  for (auto& [name, decoder] : decoders)
    if (decoder->recognises(std::string_view(sample_).substr(0, std::size_t{64} * 1024))) {
      decoder_ = std::move(decoder);
      decoder_name_ = name;
      return;
    }
  throw Failure("`recognises` is false. Each file named sample* must be a log in the decoder's format");
}

void Trial::start(std::string_view description, std::optional<std::string_view> log) {
  notes_->description.set(description);
  notes_->log_size.reset();
  if (log) notes_->log_size = log->copy(notes_->room_for_log.data(), notes_->room_for_log.size());
  const itimerval limit{.it_value = {.tv_sec = seconds_for_a_case}};
  setitimer(ITIMER_PROF, &limit, nullptr);
}

void Trial::fail(const TestFile& sample, const std::string& what) const {
  std::string text = fmt::format("{}, {}: {}", sample.name(), notes_->description.get(), what);
  if (notes_->log_size) {
    const std::filesystem::path saved = make_temporary_folder() / sample.name();
    write_file(saved, {notes_->room_for_log.data(), *notes_->log_size});
    text += fmt::format("\nThat log is saved as {}", saved.string());
  }
  throw Failure(text);
}

} // namespace archec::testkit
