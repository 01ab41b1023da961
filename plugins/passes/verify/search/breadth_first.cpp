#include "search/breadth_first.hpp"

#include "search/census.hpp"
#include "search/retrace.hpp"

namespace archec::verify {
namespace {

/// Neighbouring states of one level, which one thread expands.
struct alignas(64) Chunk {
  /// A successor that may be news to the search.
  struct Lead {
    std::uint64_t hash;
    std::uint32_t position;
    std::uint32_t source; ///< Among `states`.
  };

  std::vector<StateId> states;
  Successors next;
  std::vector<std::uint32_t> ends; ///< Of each state's successors.
  std::vector<std::uint64_t> hashes;
  std::vector<Lead> leads;
  std::exception_ptr trouble;
};

/// The last move of a counterexample.
struct Breach {
  StateId from = none;
  std::size_t position = 0;
  bool is_free = false;
};

class Search {
public:
  Search(const Space& space, const Limits& limits, Crew& crew)
      : space_(space), limits_(limits), crew_(crew), graph_(space.width()), expanders_(crew.size()),
        chunks_(most_chunks) {
    for (Chunk& chunk : chunks_) chunk.next.width = space.width();
    graph_.memory_of = [this](StateId id) { return expander(0).memory_in(graph_.states[id]); };
  }

  Report run() {
    try {
      start();
      while (!breach_ && next_level()) search_level();
      graph_.is_whole = !breach_;
      if (breach_ && breach_->from != none) report_.steps = report_.depth - (breach_->is_free ? 1 : 0);
    } catch (const Halt& halt) {
      report_.limit = halt.limit;
      report_.widest = halt.widest;
    }
    return conclude();
  }

private:
  static constexpr std::size_t most_chunks = 32;
  static constexpr std::size_t successors_in_a_chunk = 2048;

  Expander& expander(std::size_t thread) {
    if (!expanders_[thread]) expanders_[thread] = std::make_unique<Expander>(space_, limits_);
    return *expanders_[thread];
  }

  void start() {
    Chunk& chunk = chunks_[0];
    chunk.states = {none};
    expander(0).start(chunk.next);
    chunk.ends = {static_cast<std::uint32_t>(chunk.next.arcs.size())};
    look_up(chunk);
    take_in(chunk);
    graph_.firsts = later_;
  }

  bool next_level() {
    level_.clear();
    for (const StateId id : later_)
      if (!is_reached_[id]) reach(id);
    later_.clear();
    return !level_.empty();
  }

  void reach(StateId id) {
    is_reached_[id] = true;
    level_.push_back(id);
  }

  /// A level grows while it is searched, since waiting takes no step. After a step that breaks the question, the rest
  /// of it may still hold a wait that does.
  void search_level() {
    const auto is_done = [&] { return breach_ && (breach_->is_free || !space_.manner.counts_time); };
    for (std::size_t done = 0; done < level_.size() && !is_done();) {
      std::uint32_t count = 0;
      const std::size_t size = std::clamp<std::size_t>((level_.size() - done) / 8, 16, 256);
      for (; count < most_chunks && done < level_.size(); ++count) {
        const auto states = std::span(level_).subspan(done, std::min({size, chunk_size_, level_.size() - done}));
        chunks_[count].states.assign(states.begin(), states.end());
        done += states.size();
      }
      crew_.run(count, expand_);
      take_in(std::span(chunks_).first(count));
    }
    if (++report_.depth > limits_.steps && !breach_) throw Halt{Limit::Steps};
  }

  void expand(Chunk& chunk, std::size_t thread) {
    try {
      chunk.next.clear();
      chunk.ends.clear();
      Expander& own = expander(thread);
      for (const StateId id : chunk.states) {
        own.expand(graph_.states[id], chunk.next);
        chunk.ends.push_back(static_cast<std::uint32_t>(chunk.next.arcs.size()));
      }
      look_up(chunk);
    } catch (...) {
      chunk.trouble = std::current_exception();
    }
  }

  /// Each lookup would wait for memory twice, so the slots and the rows are asked for well before they are read.
  void look_up(Chunk& chunk) const {
    constexpr std::size_t ahead = 12;
    const Rows& known = graph_.states;
    const std::size_t count = chunk.next.arcs.size();
    const Marks wanted = space_.manner.needs_graph ? ~Marks{0} : mark::free | mark::breaks;
    chunk.hashes.resize(count);
    chunk.leads.clear();
    std::uint32_t source = 0;
    for (std::size_t i = 0; i < count + 2 * ahead; ++i) {
      if (i < count) known.prefetch(chunk.hashes[i] = hash_of(chunk.next.row(i), known.width()));
      if (i >= ahead && i - ahead < count) known.prefetch_row(chunk.hashes[i - ahead]);
      if (i < 2 * ahead) continue;
      const auto position = static_cast<std::uint32_t>(i - 2 * ahead);
      Arc& arc = chunk.next.arcs[position];
      arc.to = known.find(chunk.next.row(position), chunk.hashes[position]);
      if (arc.to != none && (arc.marks & wanted) == 0 && !space_.manner.needs_graph) continue;
      while (chunk.ends[source] <= position) ++source;
      chunk.leads.push_back({chunk.hashes[position], position, source});
    }
  }

  void take_in(std::span<Chunk> chunks) {
    std::size_t states = 0;
    std::size_t successors = 0;
    for (Chunk& chunk : chunks) {
      if (chunk.trouble) std::rethrow_exception(chunk.trouble);
      check_limits(chunk.leads.size());
      take_in(chunk);
      states += chunk.states.size();
      successors += chunk.next.arcs.size();
    }
    report_.transitions += successors;
    chunk_size_ = std::clamp<std::size_t>(successors_in_a_chunk * states / (successors + 1), 1, 2 * chunk_size_);
    chunk_size_ = std::min(chunk_size_, successors_in_a_chunk);
    if (Clock::now() > limits_.deadline) throw Halt{Limit::Time};
  }

  void check_limits(std::size_t more) const {
    const std::size_t lists = (level_.capacity() + later_.capacity()) * sizeof(StateId) + graph_.size() / 4;
    if (graph_.bytes(more) + lists + space_.watch->bytes() > limits_.bytes || graph_.size() + more > Rows::most)
      throw Halt{Limit::Memory};
    if (graph_.size() > limits_.states || report_.transitions > limits_.transitions) throw Halt{Limit::States};
  }

  void take_in(Chunk& chunk) {
    constexpr std::size_t ahead = 8;
    for (std::size_t i = 0; i < chunk.leads.size(); ++i) {
      if (i + ahead < chunk.leads.size()) graph_.states.prefetch(chunk.leads[i + ahead].hash);
      const auto [hash, position, source] = chunk.leads[i];
      const StateId from = chunk.states[source];
      const Arc& arc = chunk.next.arcs[position];
      const bool is_free = (arc.marks & mark::free) != 0;
      StateId to = none;
      if ((arc.marks & mark::breaks) != 0) {
        if (!breach_ || (is_free && !breach_->is_free))
          breach_ = {from, position - (source > 0 ? chunk.ends[source - 1] : 0), is_free};
      } else if ((arc.marks & mark::nowhere) == 0) {
        to = arc.to != none ? arc.to : add(chunk.next.row(position), hash, from);
        if (is_free && !is_reached_[to]) {
          graph_.parents[to] = from;
          reach(to);
        }
      }
      if (space_.manner.needs_graph && from != none) graph_.add_edge(from, to, arc.move, arc.marks);
    }
  }

  StateId add(ConstRow row, std::uint64_t hash, StateId from) {
    const auto [id, is_new] = graph_.states.add(row, hash);
    if (is_new) {
      graph_.parents.push_back(from);
      is_reached_.push_back(false);
      later_.push_back(id);
    }
    return id;
  }

  Report conclude() {
    graph_.states.drop_index();
    report_.states = graph_.size();
    if (space_.manner.needs_graph) report_.depth = 0;
    for (const std::unique_ptr<Expander>& each : expanders_) {
      if (!each) continue;
      report_.signs |= each->signs();
      report_.has_reduced = report_.has_reduced || each->has_reduced();
    }
    if (breach_) {
      Retracer retracer(space_);
      retracer.go_to(graph_, breach_->from);
      retracer.go_by(breach_->from != none ? graph_.states[breach_->from] : nullptr, breach_->position);
      report_.path = retracer.take();
    } else if (const std::optional<Route> route = space_.watch->examine(graph_, report_.signs)) {
      Retracer retracer(space_);
      retracer.follow(graph_, *route);
      if (route->has_run) report_.path = retracer.take();
      report_.is_broken = true;
      report_.finding = route->finding;
    }
    report_.is_broken = report_.is_broken || breach_;
    if (report_.limit && !report_.is_broken && report_.widest.empty())
      report_.widest = widest_in(graph_.states, space_.bits);
    return report_;
  }

  const Space& space_;
  const Limits& limits_;
  Crew& crew_;
  Graph graph_;
  std::vector<std::unique_ptr<Expander>> expanders_;
  std::vector<Chunk> chunks_;
  std::size_t chunk_size_ = 1; ///< In states; it follows how many successors they have.
  Crew::Work expand_ = [this](std::size_t chunk, std::size_t thread) { expand(chunks_[chunk], thread); };

  std::vector<StateId> level_;   ///< All that take as many steps to reach as there have been levels.
  std::vector<StateId> later_;   ///< Those that take one more, unless a wait reaches them first.
  std::vector<bool> is_reached_; ///< In this level or an earlier one.
  std::optional<Breach> breach_;
  Report report_;
};

} // namespace

Report search_breadth_first(const Space& space, const Limits& limits, Crew& crew) {
  return Search(space, limits, crew).run();
}

} // namespace archec::verify
