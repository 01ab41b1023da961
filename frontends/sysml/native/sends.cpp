// `send`. A field whose value is not known is zero in a test, and anything in a proof.
#include "native/behaviour.hpp"

#include <fmt/core.h>

namespace archec::sysml {

std::size_t Behaviour::port(const Term& via, const Site& site) {
  const Frame* named = t_.frames.within(t_.frames.find(via, site), *blueprint_.root);
  if (const auto port = blueprint_.ports.find(named); port != blueprint_.ports.end()) return port->second;
  if (const auto item = blueprint_.items.find(named); item != blueprint_.items.end()) return item->second.port;
  throw Unfit{fmt::format("`{}` is no port of the part", model::as_name(via.span.text)), via.span.where};
}

void Behaviour::fill(const std::string& field, const Term& given, const Site& site, Content& content) {
  try {
    content.fields[field] = value(given, site);
  } catch (const Unfit& unfit) {
    t_.ledger.skip("argument of a send", {std::string(given.span.text), given.span.where}, unfit.why);
  }
}

void Behaviour::fill_from_arguments(const Term& sent, const Site& site, Content& content) {
  const Signal& signal = *content.signal;
  const std::span<const Term> arguments = std::span(sent.operands).subspan(1);
  if (signal.wraps && arguments.size() == 1) return fill("value", arguments[0], site, content);
  if (arguments.size() > signal.features.size()) throw Unfit{"it has more arguments than its message has attributes"};
  const Frame& whole = t_.frames.make(*signal.definition, nullptr);
  for (const auto& [feature, field] : signal.features)
    if (const Given given = t_.frames.value_of(t_.frames.make(*feature, &whole)); given && !field.empty())
      fill(field, *given.value, given.site, content);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const bool is_named = arguments[i].kind == Term::Kind::Named;
    const auto has_the_name = [&](const auto& it) { return it.first->name.text == arguments[i].text; };
    const auto feature = is_named ? std::ranges::find_if(signal.features, has_the_name)
                                  : signal.features.begin() + static_cast<std::ptrdiff_t>(i);
    if (feature == signal.features.end())
      throw Unfit{fmt::format("its message has no attribute `{}`", arguments[i].text)};
    content.fields.erase(feature->second);
    if (!feature->second.empty())
      fill(feature->second, is_named ? arguments[i].operands[0] : arguments[i], site, content);
  }
}

Behaviour::Content Behaviour::content_of(const Term& sent, const Site& site, std::optional<std::size_t> port) {
  const Element* named = t_.names.resolve(sent.kind == Term::Kind::Call ? sent.operands[0] : sent, *site.scope);
  Content content;
  if (named != nullptr && named->is_definition() && !named->is({"calc", "constraint"})) {
    content.signal = &data_.signal_of(*named);
    if (sent.kind == Term::Kind::Call) fill_from_arguments(sent, site, content);
    return content;
  }
  const Frame* feature = sent.is_path() ? t_.frames.find(sent, site) : nullptr;
  const Element* definition =
      feature != nullptr && std::ranges::any_of(t_.names.lineage(*feature->element), &Element::is_definition)
          ? feature->element
          : nullptr;
  if (feature != nullptr && feature == payload_)
    content.signal = received_;
  else if (definition != nullptr)
    content.signal = &data_.signal_of(*definition);
  // A bare number goes as the one message of its port that is a number.
  if (port && (content.signal == nullptr || (content.signal->wraps && content.signal->definition == nullptr))) {
    std::set<const Signal*> candidates;
    for (const auto& [frame, item] : blueprint_.items)
      if (item.port == *port && item.signals[0]->wraps && passage_of(t_.names, *frame).out)
        candidates.insert(item.signals[0]);
    if (candidates.size() == 1) content.signal = *candidates.begin();
  }
  if (content.signal == nullptr) throw Unfit{"it is not known which message it sends"};
  if (content.signal->wraps) fill("value", sent, site, content);
  if (content.signal->wraps || content.signal->fields.empty()) return content;
  const Expr whole = value(sent, site);
  for (const model::Field& field : content.signal->fields)
    content.fields[field.name.text] = member(whole, {field.name.text, sent.span.where});
  return content;
}

std::size_t Behaviour::outbox(const Term& addressee, const Site& site, const Signal& signal) {
  const Frame* frame = t_.frames.find(addressee, site);
  if (frame == nullptr) throw Unfit{fmt::format("`{}` is not declared", model::as_name(addressee.span.text))};
  if (const auto own = blueprint_.ports.find(t_.frames.within(frame, *blueprint_.root)); own != blueprint_.ports.end())
    return own->second;
  const Location where = addressee.span.where;
  std::vector<model::Port>& ports = blueprint_.component.ports;
  const auto [outbox, is_new] = outboxes_.try_emplace(frame, ports.size());
  if (is_new)
    ports.push_back({.name = blueprint_.member_names.claim({"to_" + model::as_name(addressee.text), where}),
                     .direction = model::Direction::Out,
                     .sends = {{signal.name.text, where}}});
  blueprint_.parcels.push_back({{{ports[outbox->second].name, std::nullopt}}, frame, &signal, where});
  return outbox->second;
}

void Behaviour::add_send(const Frame& action, model::Block& block) {
  const Element& element = *action.element;
  const Site site = site_in(action);
  const Location where = element.span.where;
  if (!element.value || (!element.via && !element.target)) throw Unfit{"it does not say what it sends, or where to"};
  std::optional<std::size_t> index = element.via ? std::optional(port(*element.via, site)) : std::nullopt;
  const Content content = content_of(*element.value, site, index);
  if (!index) index = outbox(*element.target, site, *content.signal);
  if (element.via && element.target)
    blueprint_.leave_out("the `send`", where, "goes to all that its port is linked to");
  let_pass(blueprint_.component.ports[*index], *content.signal, true);

  std::vector<Expr> known;
  std::vector<Expr> all;
  for (const model::Field& field : content.signal->fields) {
    const auto given = content.fields.find(field.name.text);
    all.push_back(argument({field.name.text, where},
                           given != content.fields.end() ? given->second : blueprint_.any_value(field.type, where)));
    if (given != content.fields.end()) known.push_back(all.back());
  }
  const auto send = [&](const std::vector<Expr>& arguments) {
    return call_action(call({"send", where}, {named({blueprint_.component.ports[*index].name.text, where}),
                                              call({content.signal->name.text, where}, arguments)}));
  };
  if (known.size() == all.size()) return block.push_back(send(known));
  block.push_back({.kind = model::Action::Kind::If,
                   .where = where,
                   .operands = {blueprint_.either(where)},
                   .body = {send(all)},
                   .otherwise = {send(known)}});
}

} // namespace archec::sysml
