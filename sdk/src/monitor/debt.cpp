#include "monitor/debt.hpp"

#include <algorithm>
#include <functional>

namespace archec::monitor {
namespace {

bool asks_no_more(Debt::Way way, Debt::Way than) { return std::ranges::equal(way, than, std::less_equal<>()); }

} // namespace

void Debt::set_unpayable(std::size_t terms) {
  terms_ = terms;
  strengths_.clear();
}

void Debt::set_paid(std::size_t terms) {
  terms_ = terms;
  strengths_.assign(terms, not_owed);
}

void Debt::set_owing(std::size_t terms, std::size_t term, Strength strength) {
  set_paid(terms);
  strengths_[term] = strength;
}

void Debt::add_ways_of(const Debt& other) {
  for (std::size_t i = 0; i < other.ways(); ++i) {
    strengths_.insert(strengths_.end(), other.way(i).begin(), other.way(i).end());
    absorb_last();
  }
}

void Debt::also_owe(const Debt& other, Debt& scratch) {
  scratch.set_unpayable(terms_);
  for (std::size_t i = 0; i < ways(); ++i) {
    for (std::size_t j = 0; j < other.ways(); ++j) {
      std::ranges::transform(way(i), other.way(j), std::back_inserter(scratch.strengths_), std::ranges::max);
      scratch.absorb_last();
    }
  }
  strengths_.assign(scratch.strengths_.begin(), scratch.strengths_.end());
}

void Debt::add_strength(std::size_t term, Strength more) {
  for (std::size_t i = term; i < strengths_.size(); i += terms_)
    if (strengths_[i] != not_owed) strengths_[i] += more;
}

bool Debt::is_paid() const { return ways() == 1 && std::ranges::max(strengths_) == not_owed; }

bool Debt::operator==(const Debt& other) const {
  if (ways() != other.ways()) return false;
  for (std::size_t i = 0; i < ways(); ++i) {
    std::size_t j = 0;
    while (j < ways() && !std::ranges::equal(way(i), other.way(j))) ++j;
    if (j == ways()) return false;
  }
  return true;
}

void Debt::absorb_last() {
  const std::size_t last = ways() - 1;
  for (std::size_t i = 0; i < last; ++i)
    if (asks_no_more(way(i), way(last))) return strengths_.resize(last * terms_);
  std::size_t kept = 0;
  for (std::size_t i = 0; i <= last; ++i) {
    if (i < last && asks_no_more(way(last), way(i))) continue;
    if (kept != i) std::ranges::copy(way(i), strengths_.begin() + static_cast<std::ptrdiff_t>(kept * terms_));
    ++kept;
  }
  strengths_.resize(kept * terms_);
}

} // namespace archec::monitor
