// The guards and actions of one component. What is no expression or statement is kept as words.
#pragma once

#include "native/blueprints.hpp"

namespace archec::sysml {

class Behaviour {
public:
  Behaviour(Translation& t, Data& data, Blueprint& blueprint) : t_(t), data_(data), blueprint_(blueprint) {}

  /// Until the next call, this payload of a transition is `msg`, which is such a message. Both may be null.
  void receive(const Frame* payload, const Signal* signal) {
    payload_ = payload;
    received_ = signal;
  }

  /// Throws Unfit.
  Expr value(const Term& term, const Site& site);
  Expr guard(const Term& term, const Site& site);
  Expr guard_in_words(const Span& span, const std::string& why);
  void add_action(const Frame& action, model::Block& block);
  /// What an action is made of, in order. Throws Unfit if that is no plain sequence.
  std::vector<const Frame*> steps_of(const Frame& action);
  /// The index of the component's own port that `via` names. Throws Unfit.
  std::size_t port(const Term& via, const Site& site);

private:
  // actions.cpp
  void add_as_words(const Span& words, const std::string& why, model::Block& block);
  void add_steps(const Frame& action, model::Block& block);
  bool is_in_order(const std::vector<const Frame*>& steps, const Frame& action);
  void add_assignment(const Frame& action, model::Block& block);
  void add_branch(const Frame& action, model::Block& block);
  std::optional<Expr> read(const Frame& feature, Location where);

  // sends.cpp
  struct Content {
    const Signal* signal = nullptr;
    std::map<std::string, Expr> fields; ///< Those that are known.
  };
  void add_send(const Frame& action, model::Block& block);
  Content content_of(const Term& sent, const Site& site, std::optional<std::size_t> port);
  void fill_from_arguments(const Term& sent, const Site& site, Content& content);
  void fill(const std::string& field, const Term& given, const Site& site, Content& content);
  std::size_t outbox(const Term& addressee, const Site& site, const Signal& signal);

  Translation& t_;
  Data& data_;
  Blueprint& blueprint_;
  const Frame* payload_ = nullptr;
  const Signal* received_ = nullptr;
  std::map<const Frame*, std::size_t> outboxes_;
  int depth_ = 0;
};

} // namespace archec::sysml
