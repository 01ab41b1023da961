// Threads that stay, since a search hands out work thousands of times a second.
#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace archec::verify {

class Crew {
public:
  /// Gets the number of the task, and of the thread, where the caller's is 0. It must not throw.
  using Work = std::function<void(std::size_t task, std::size_t thread)>;

  explicit Crew(std::size_t size) : size_(size) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  std::size_t size() const { return size_; }
  /// Returns when all are done. The caller works too, and does not wait for a thread that has not woken up.
  void run(std::uint32_t tasks, const Work& work);

private:
  void serve(std::size_t thread);
  void take_tasks(std::size_t thread);

  std::size_t size_;
  const Work* work_ = nullptr;
  std::atomic<std::uint32_t> round_ = 0;
  std::atomic<std::uint64_t> tasks_ = 0; ///< How many there are, in its upper half, and how many are taken.
  std::atomic<std::uint32_t> unfinished_ = 0;
  std::atomic<bool> is_dismissed_ = false;
  std::vector<std::jthread> others_;
};

} // namespace archec::verify
