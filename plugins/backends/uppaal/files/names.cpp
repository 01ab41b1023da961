#include "names.hpp"

#include "../questions.hpp"
#include "codegen/names.hpp"

#include <fmt/core.h>

namespace archec::uppaal {
namespace {

bool is_reserved(std::string_view name) {
  static const codegen::Words words = codegen::words_in(
      // UPPAAL's language, its queries and its built-in functions
      "A E M R U W X IO Pmax Pr after_update and assert assign before_update bool bounds branchpoint break broadcast "
      "case chan clock commit committed const continue control control_t deadlock default do double dynamic else "
      "exists exit false for forall foreach gantt guard hybrid if imitate imply import inf init int loadStrategy "
      "location maxE maxPr meta minE minPr not numOf or priority probability process progress query rate return sat "
      "saveStrategy scalar select simulate simulation spawn state strategy string struct sum sup switch sync system "
      "trans true typedef under urgent void while xor "
      "abs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 fabs fdim fint "
      "floor fma fmax fmin fmod fpclassify hypot ilogb isfinite isinf isnan isnormal isunordered ldexp lgamma ln log "
      "log10 log1p log2 logb nextafter pow random random_arcsine random_beta random_gamma random_normal "
      "random_poisson random_tri random_weibull round signbit sin sinh sqrt tan tanh tgamma trunc "
      "INT8_MIN INT8_MAX UINT8_MAX INT16_MIN INT16_MAX UINT16_MAX INT32_MIN INT32_MAX int8_t uint8_t int16_t uint16_t "
      "int32_t FLT_MIN FLT_MAX DBL_MIN DBL_MAX M_PI M_PI_2 M_PI_4 M_E M_LOG2E M_LOG10E M_LN2 M_LN10 M_1_PI M_2_PI "
      "M_2_SQRTPI M_SQRT2 M_SQRT1_2 "
      // TChecker's, and what a link's template declares
      "edge end event local nop then tau age place");
  return words.contains(name);
}

class Naming {
public:
  Naming(const Network& network, Names& names) : network_(network), net_(network.net), names_(names) {}

  /// A location would hide a global of its name, so the model's states choose first.
  void run(bool names_all) {
    for (const Automaton& automaton : network_.automata) name_sites(automaton, names_all);
    // The translator to TChecker may add the first, and a question the second.
    for (const char* taken : {"Stuck", probe_name}) globals_.add(taken);
    for (const Automaton& automaton : network_.automata)
      names_.automata.push_back(automaton.owner.kind == Owner::Kind::Part ? add(automaton.name) : "");
    find_used();
    for (const bool is_declared : {true, false})
      for (const CellId cell : cells_)
        if (net_.cells[cell].is_declared() == is_declared) name_cell(cell);
    for (std::size_t i = 0; const Automaton& automaton : network_.automata) name_processes(automaton, i++);
    for (const ClockId clock : clocks_)
      if (names_.clocks[clock].empty()) names_.clocks[clock] = add(network_.clocks[clock].name);
    for (const ChannelId channel : channels_) names_.channels[channel] = add(network_.channels[channel]);
  }

private:
  std::string add(std::string_view words) { return globals_.add(codegen::identifier_for(words)); }

  void name_sites(const Automaton& automaton, bool names_all) {
    codegen::Identifiers own(is_reserved);
    std::vector<std::string>& sites = names_.sites.emplace_back(automaton.sites.size());
    for (const bool has_name : {true, false}) {
      for (std::size_t i = 0; i < sites.size(); ++i) {
        const std::string& words = automaton.sites[i].name;
        if (words.empty() == has_name || (!has_name && !names_all)) continue;
        sites[i] = own.add(has_name ? codegen::identifier_for(words) : fmt::format("in_step_{}", i));
        if (!globals_.has(sites[i])) globals_.add(sites[i]);
      }
    }
  }

  void find_used() {
    for (const Automaton& automaton : network_.automata) {
      for (const Site& site : automaton.sites)
        for (const Timing& timing : site.invariant) clocks_.insert(timing.clock);
      for (const Edge& edge : automaton.edges) find_used(edge);
      if (automaton.place == none) continue;
      names_.bound.insert(automaton.place);
      names_.cells[automaton.place] = "place";
      names_.clocks[automaton.age] = "age";
    }
    for (const Watch& watch : net_.watches)
      for (const Goal& goal : watch.goals)
        if (const Form form = form_of(goal);
            form != Form::Plain && (form != Form::Never || goal.role != Goal::Role::Claim))
          cells_.insert(flag_of(goal));
  }

  void find_used(const Edge& edge) {
    for_each_read(edge, [&](CellId cell) { cells_.insert(cell); });
    for (const Update& update : edge.updates) (update.is_of_clock ? clocks_ : cells_).insert(update.target);
    for (const Timing& timing : edge.timings) clocks_.insert(timing.clock);
    if (edge.sync) channels_.insert(edge.sync->channel);
    for (const Pick& pick : edge.picks) {
      names_.bound.insert(pick.cell);
      cells_.insert(pick.cell);
    }
  }

  std::string owner_of(const Cell& cell) const {
    if (cell.owner.kind == Owner::Kind::Environment) return "";
    return (cell.owner.kind == Owner::Kind::Queue ? short_name_of(net_.queues[cell.owner.index])
                                                  : net_.name_of(cell.owner)) +
           " ";
  }

  void name_cell(CellId id) {
    const Cell& cell = net_.cells[id];
    if (names_.cells[id].empty()) names_.cells[id] = add(owner_of(cell) + cell.name);
    for (const sys::Label& label : cell.labels) {
      const std::string words = (cell.role == Cell::Role::State ? owner_of(cell) : "") + label.name;
      std::string& name = constants_[{words, label.value.as_integer()}];
      if (name.empty()) name = add(words);
      names_.labels[{id, label.name}] = name;
    }
  }

  void name_processes(const Automaton& automaton, std::size_t index) {
    std::string& name = names_.automata[index];
    if (name.empty()) name = add(automaton.name);
    std::vector<std::string>& processes = names_.processes.emplace_back();
    if (automaton.place == none) return processes.push_back(name);
    for (std::uint32_t copy = 0; copy < automaton.copies; ++copy) {
      // In TChecker its clock is a global, with the process's name in front.
      const std::string clock = globals_.add(fmt::format("{}_{}", name, copy), "_age");
      processes.push_back(add(clock.substr(0, clock.rfind('_'))));
    }
  }

  const Network& network_;
  const Net& net_;
  Names& names_;
  codegen::Identifiers globals_{is_reserved};
  std::set<CellId> cells_;
  std::set<ClockId> clocks_;
  std::set<ChannelId> channels_;
  std::map<std::pair<std::string, std::int64_t>, std::string> constants_;
};

} // namespace

Names::Names(const Network& network, bool names_all)
    : cells(network.net.cells.size()), clocks(network.clocks.size()), channels(network.channels.size()) {
  Naming(network, *this).run(names_all);
}

} // namespace archec::uppaal
