#include "names/library.hpp"

#include "base/text.hpp"
#include "base/units.hpp"

#include <cmath>
#include <map>
#include <numbers>

namespace archec::sysml {
namespace {

using Sizes = std::map<std::string_view, double>;

/// Those that take a prefix.
const Sizes metric_units = {{"m", 1},  {"g", 1e-3}, {"s", 1},   {"A", 1},    {"K", 1},     {"mol", 1},
                            {"cd", 1}, {"Hz", 1},   {"N", 1},   {"Pa", 1},   {"J", 1},     {"W", 1},
                            {"C", 1},  {"V", 1},    {"F", 1},   {"Ω", 1},    {"T", 1},     {"H", 1},
                            {"lm", 1}, {"lx", 1},   {"rad", 1}, {"L", 1e-3}, {"Wh", 3600}, {"bar", 1e5}};
const Sizes prefixes = {{"n", 1e-9}, {"µ", 1e-6}, {"μ", 1e-6}, {"u", 1e-6}, {"m", 1e-3},
                        {"c", 1e-2}, {"h", 1e2},  {"k", 1e3},  {"M", 1e6},  {"G", 1e9}};
const Sizes other_units = {{"metre", 1},   {"kilometre", 1e3}, {"millimetre", 1e-3},
                           {"gram", 1e-3}, {"kilogram", 1},    {"tonne", 1e3},
                           {"t", 1e3},     {"newton", 1},      {"watt", 1},
                           {"volt", 1},    {"ampere", 1},      {"kelvin", 1},
                           {"hertz", 1},   {"pascal", 1},      {"joule", 1},
                           {"m/s", 1},     {"m⋅s⁻¹", 1},       {"m/s²", 1},
                           {"m⋅s⁻²", 1},   {"km/h", 1 / 3.6},  {"N⋅m", 1},
                           {"m²", 1},      {"m³", 1},          {"°", std::numbers::pi / 180}};

std::optional<double> size_of_symbol(std::string_view symbol) {
  for (const Sizes* units : {&metric_units, &other_units})
    if (const auto known = units->find(symbol); known != units->end()) return known->second;
  for (const auto& [prefix, factor] : prefixes)
    if (symbol.starts_with(prefix) && metric_units.contains(symbol.substr(prefix.size())))
      return factor * metric_units.at(symbol.substr(prefix.size()));
  return std::nullopt;
}

bool is_standard_package(std::string_view name) {
  // clang-format off
  return name.starts_with("ISQ") || is_among(name, {
      "Actions", "Allocations", "AnalysisCases", "AnalysisTooling", "Attributes", "Base", "BaseFunctions",
      "BooleanFunctions", "Calculations", "Cases", "CauseAndEffect", "Clocks", "CollectionFunctions", "Collections",
      "Connections", "Constraints", "ControlFunctions", "DataFunctions", "DerivationConnections", "Flows",
      "IntegerFunctions", "Interfaces", "Items", "KerML", "Links", "MeasurementReferences", "Metadata", "Metaobjects",
      "ModelingMetadata", "NaturalFunctions", "NumericalFunctions", "Objects", "Occurrences",
      "ParametersOfInterestMetadata", "Parts", "Performances", "Ports", "Quantities", "QuantityCalculations",
      "RationalFunctions", "RealFunctions", "RequirementDerivation", "Requirements", "RiskMetadata", "SI", "SIPrefixes",
      "SampledFunctions", "ScalarFunctions", "ScalarValues", "SequenceFunctions", "ShapeItems", "SpatialItems",
      "StandardViewDefinitions", "States", "StringFunctions", "SysML", "Time", "TradeStudies", "Transfers",
      "TrigFunctions", "USCustomaryUnits", "UseCases", "VectorFunctions", "VectorValues", "VerificationCases", "Views"});
  // clang-format on
}

} // namespace

bool is_standard(const Term& path) {
  return path.operands.empty() ? is_standard_package(path.text) : is_standard(path.operands[0]);
}

std::string_view scalar_type(const Term& path) {
  const std::string& name = path.text;
  if (is_among(name, {"Boolean", "bool"})) return "bool";
  if (is_among(name, {"Integer", "Natural", "Positive", "int"})) return "i64";
  if (is_among(name, {"Real", "Rational", "Number", "float", "double"})) return "f64";
  if (is_among(name, {"DurationValue", "TimeValue", "duration", "time"})) return "duration";
  if (name == "TimeInstantValue" || name.find("Vector") != std::string::npos ||
      name.find("Tensor") != std::string::npos)
    return "";
  const bool is_of_isq = !path.operands.empty() && path.operands[0].text.starts_with("ISQ");
  const bool is_quantity = is_among(name, {"mass", "length", "distance", "speed", "acceleration", "force", "power",
                                           "energy", "pressure", "temperature", "volume", "torque", "frequency"});
  return is_of_isq || is_quantity || name.ends_with("Value") ? "f64" : "";
}

std::optional<Nanoseconds> length_of(const Term& unit) {
  static const std::map<std::string_view, std::string_view> symbols = {
      {"nanosecond", "ns"}, {"microsecond", "us"}, {"μs", "us"}, {"millisecond", "ms"},
      {"second", "s"},      {"minute", "min"},     {"hour", "h"}};
  if (!unit.is_path()) return std::nullopt;
  if (unit.text == "d" || unit.text == "day") return one_second * 24 * 3600;
  const auto spelt_out = symbols.find(unit.text);
  return time_unit(spelt_out == symbols.end() ? unit.text : spelt_out->second);
}

std::optional<double> size_of(const Term& unit) {
  if (const auto length = length_of(unit)) return static_cast<double>(*length) / one_second;
  if (unit.is_path()) return size_of_symbol(unit.text);
  if (double number = 0; unit.kind == Term::Kind::Number && read_all(unit.text, number) == std::errc()) return number;
  if (unit.kind != Term::Kind::Operator) return std::nullopt;
  const std::optional<double> left = size_of(unit.operands.front());
  if (left && unit.operands.size() == 1 && unit.text == "-") return -*left;
  const std::optional<double> right = unit.operands.size() == 2 ? size_of(unit.operands[1]) : std::nullopt;
  if (!left || !right || !is_among(unit.text, {"*", "/", "**", "^"})) return std::nullopt;
  return unit.text == "*" ? *left * *right : unit.text == "/" ? *left / *right : std::pow(*left, *right);
}

} // namespace archec::sysml
