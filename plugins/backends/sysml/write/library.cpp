// The package `Archec`, which each export carries so that it stands alone.
#include "base/text.hpp"
#include "write/writers.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/core.h>

namespace archec::sysml {
namespace {

constexpr const char* fixed_part = R"(doc /* What archec knows of a model, and SysML has no word for. */

public import Base::Anything;
public import ScalarValues::Boolean;
public import ScalarValues::String;
public import ISQBase::DurationValue;
public import SI::s;
public import RequirementDerivation::derivation;
public import RequirementDerivation::original;
public import RequirementDerivation::derive;
private import ScalarValues::Integer;
private import ScalarValues::Natural;
private import ScalarValues::Real;

item def Stale { doc /* Comes to a port that has been silent for its staleAfter. */ }
state def AnyState { doc /* Stands for each state of its block but the transition's target. */ }
attribute index : Natural { doc /* A part's or a region's own number in its array, from 0. */ }

calc def arche { doc /* An expression in Arche. */ in text : String; return : Anything; }
calc def inWords { doc /* A guard that is no expression. */ in text : String; return : Boolean; }
calc def chosen { doc /* A protocol's free choice. */ return : Boolean; }
calc def isIn { doc /* Whether that state is active. */ in x; return : Boolean; }
calc def inRange { doc /* With both ends. */ in x; in low; in high; return : Boolean; }
calc def cast { doc /* To the type after `as`: saturates, and truncates. */ in x; return : Anything; }
calc def implicit { doc /* To the type after `as`: the same value. */ in x; return : Anything; }
calc def quotient { doc /* Of integers, truncated toward zero. */ in x; in y; return : Real; }
calc def mod { doc /* Has the sign of y. */ in x; in y; return : Real; }
calc def min { in x; in y; return : Real; }
calc def max { in x; in y; return : Real; }
calc def abs { in x; return : Real; }
calc def clamp { in x; in low; in high; return : Real; }
calc def sqrt { in x; return : Real; }
calc def isfinite { in x; return : Boolean; }
calc def len { in x[*] ordered nonunique; return : Natural; }
calc def bitAnd { in x; in y; return : Integer; }
calc def bitOr { in x; in y; return : Integer; }
calc def bitXor { in x; in y; return : Integer; }
calc def bitNot { in x; return : Integer; }
calc def shiftLeft { in x; in y; return : Integer; }
calc def shiftRight { in x; in y; return : Integer; }

/* A setting is a number, a boolean, or Arche text in a string, such as "20ms". */
metadata def Named { attribute name; attribute title; }
metadata def Source { attribute prefix; attribute buses[*]; attribute foreign; attribute shared; }
metadata def Values { attribute lengths[*] ordered nonunique; attribute low; attribute high; attribute unit; }
metadata def Encoding { attribute type; }
metadata def Code { attribute value; }
metadata def Message { attribute period; attribute tolerance; attribute size; attribute unusable; }
metadata def Layout {
    attribute startBit; attribute bigEndian; attribute scale; attribute offset;
    attribute selector; attribute selected[*]; attribute invalid[*];
    attribute counter; attribute checksum; attribute dataId; attribute unusable;
}
metadata def Port { attribute medium; attribute staleAfter; }
metadata def Link { attribute bothWays; attribute latency; attribute queue; attribute lossy; }
metadata def Every { attribute period; }
metadata def Response { attribute within; attribute trigger; }
metadata def History { attribute deep; }
metadata def Debounce { attribute time; }
metadata def PortType; metadata def Event; metadata def Plan; metadata def Metric;
metadata def Contract; metadata def Always; metadata def Eventually;
metadata def Init; metadata def Handler; metadata def Task; metadata def Protocol; metadata def Parallel;
metadata def Final; metadata def End; metadata def Progress;
metadata def Internal; metadata def Sometime; metadata def Maybe; metadata def Else; metadata def Preempts;

attribute def f32 :> Real;
attribute def f64 :> Real;)";

std::vector<std::string> split(const char* separators) {
  std::vector<std::string> pieces;
  boost::split(pieces, std::string_view(fixed_part), boost::is_any_of(separators));
  return pieces;
}

Lines write_integer_types(std::set<std::string> names) {
  names.merge(std::set<std::string>{"u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64"});
  std::vector<std::string> sorted(names.begin(), names.end());
  std::ranges::stable_sort(sorted, {}, [](const std::string& name) { return std::pair(name[0], name.size()); });
  Lines lines;
  for (const std::string& name : sorted)
    lines += element(fmt::format("attribute def {} :> {}", name, name[0] == 'u' ? "Natural" : "Integer"));
  return lines;
}

Lines write_unit(const std::string& label) {
  static const codegen::Words standard = codegen::words_in("m kg A K N Pa J W V Hz rad km m/s km/h");
  return element(standard.contains(label) ? "public import SI::" + spell_name(label)
                                          : "attribute " + spell_name(label) + " : MeasurementReferences::SimpleUnit");
}

} // namespace

bool is_in_library(const std::string& name) {
  static const std::set<std::string> declared = [] {
    const std::vector<std::string> words = split(" ;:\n");
    std::set<std::string> names{"index"};
    for (std::size_t i = 2; i < words.size(); ++i)
      if (words[i - 1] == "def" || (i >= 3 && words[i - 3] == "import")) names.insert(words[i]);
    return names;
  }();
  return declared.contains(name) || is_integer_type(name);
}

bool is_integer_type(std::string_view name) {
  unsigned bits = 0;
  return name.size() > 1 && (name[0] == 'u' || name[0] == 'i') && name[1] != '0' &&
         read_all(name.substr(1), bits) == std::errc() && bits <= 64;
}

Lines write_library(const Export& all) {
  Lines lines;
  for (const std::string& line : split("\n")) lines.push_back({line});
  Lines units;
  for (const std::string& label : all.units) units += write_unit(label);
  return braces("library package Archec", paragraphs({lines + write_integer_types(all.integer_types), units}));
}

} // namespace archec::sysml
