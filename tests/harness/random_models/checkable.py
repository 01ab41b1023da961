"""Models with all that the generator can draw, but small enough to check, and with more that can be broken."""

from . import description as d
from .dice import FEATURES, TINY, Dice, Size
from .printing import text, to_arche
from .requirements import conditions_of, events_of
from .systems import generate

DRAWN = FEATURES - {"cases", "faults", "reals", "prints"}
# Room for composites and regions.
SMALL = Size(parts=3, messages=2, states=4, variables=1, actions=1, depth=1, bits=2, ms=3)


def checkable_model(seed):
    """As Arche. Each model has only some of the features, so that few have too many states."""
    dice = Dice(seed, FEATURES, TINY)
    features = {feature for feature in sorted(DRAWN) if dice.chance(0.7)} | {"requirements", "latency", "inputs"}
    model = generate(seed, features, SMALL if seed % 3 == 2 else TINY)
    for _, part in model.system.all_parts():
        part.component.contract = list(guarantees(dice, part.component))
        add_overflow(dice, part.component)
    for holder in [model.system, *(part.component for _, part in model.system.all_parts())]:
        for link in holder.links:
            link.queue = link.queue or dice.randint(2, 3)
    model.requirements |= further_requirements(dice, model)
    return to_arche(model) + "".join(extension(dice, message) for message in model.messages)


def numbers_of(message):
    return [field for field in message.fields if isinstance(field.type, d.Int) and not field.counter]


def guarantees(dice, component):
    for port in component.outputs:
        for field in numbers_of(message := dice.choice(port.messages))[:1]:
            term = f"{port.name}.{message.name}.{field.name} <= {text(dice.constant(field.type))}"
            deadline = component.inputs and dice.chance(0.4)
            yield f"guarantee {term}" + (f" within {dice.ms()}ms after {component.inputs[0].name}" if deadline else "")


def add_overflow(dice, component):
    """The generator's own run-time errors are too rare for so few models."""
    if component.transitions and dice.chance(0.15):
        dice.choice(component.transitions).actions.append(
            d.Assign(d.Name(component.variables[0].name), d.Const(1), "+")
        )


def extension(dice, message):
    """A range that the senders know nothing of, and a period."""
    narrow = [field for field in numbers_of(message) if not field.type.range and dice.chance(0.6)]
    lines = [f"{field.name} range 0..1" for field in narrow] + [f"period {dice.ms() + 1}ms"] * dice.chance(0.3)
    return f"extend message {message.name} {{ {'; '.join(lines)} }}\n" if lines else ""


def further_requirements(dice, model):
    conditions, events = list(conditions_of(dice, model)), list(events_of(model))
    values = [f"{message.name}.{field.name}" for message in model.messages for field in numbers_of(message)]
    shapes = [
        "{e} implies previous {c}",
        "{e} implies once {f} within {t}",
        "{e} implies (not {c} since {f})",
        "always ({e} implies next ({c} or {f}))",
        "always ({e} implies ({c} until {f}))",
        "({c} for {t}) leads to {e} within {u}",
        "{e} leads to ({c} for {t}) within {u}",
        "{c} leads to {d} within {t}",
        "{c} leads to {e} within {u}",
        "never ({c} and falls({d}))",
        "never {e} between {c} and {f}",
        "never {c} after {e} until {f}",
        "never {c} before {e}",
        "({e} leads to {c} within {t}) after {f}",
        "eventually {e} within {u}",
        "always ({e} implies not (eventually {f} within {t}))",
        "{c} implies age({m}) <= {u}",
        "{m} implies interval({m}) >= {t}",
        "{m} implies interval({m}) <= {u}",
        "time > {u} implies {c}",
    ]
    if values:
        shapes += ["{v} >= prev({v})", "{e} leads to {v} == trigger({w}) within {u}", "changes({v}) implies {c}"]

    def draw():
        (c, d), (e, f), (v, w) = (dice.choices(pool or [""], k=2) for pool in (conditions, events, values))
        t, u, m = f"{dice.ms()}ms", f"{dice.ms() + dice.ms()}ms", dice.choice(model.messages).name
        return dice.choice(shapes).format(c=c, d=d, e=e, f=f, v=v, w=w, t=t, u=u, m=m)

    return {f"MORE-{number}": draw() for number in range(8)}
