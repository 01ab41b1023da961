"""A formula is a tuple of its operator and its operands. Durations are whole milliseconds; a field is named `x`."""

FORMS = {
    "in": "{} in {}",
    "variable": "{}.{} {} {}",
    "field": "{}.x {} {}",
    "copy": "{}.{} {} {}.x",
    "grew": "{0}.x {1} prev({0}.x)",
    "as_at_trigger": "{0}.x {1} trigger({0}.x)",
    "sent": "{}",
    "sends": "{} sends {}",
    "receives": "{} receives {}",
    "changes": "changes({}.x)",
    "age": "age({}) {} {}ms",
    "interval": "interval({}) {} {}ms",
    "time": "time {} {}ms",
    "rises": "rises{}",
    "falls": "falls{}",
    "for": "{} for {}ms",
    "once_within": "once {} within {}ms",
    "eventually_within": "eventually {} within {}ms",
    "leads_to": "{} leads to {}",
    "leads_to_within": "{} leads to {} within {}ms",
    "never_before": "never {} before {}",
    "never_after": "never {} after {}",
    "never_between": "never {} between {} and {}",
    "never_after_until": "never {} after {} until {}",
    "eventually_between": "eventually {} between {} and {}",
    "eventually_after_until": "eventually {} after {} until {}",
    "ctl": "ctl {}",
    "AU": "A[{} until {}]",
    "EU": "E[{} until {}]",
}
SCOPES = {  # With how many conditions bound each.
    "never_before": 1,
    "never_after": 1,
    "never_between": 2,
    "never_after_until": 2,
    "eventually_between": 2,
    "eventually_after_until": 2,
}
TIMED = {"age", "interval", "time", "for", "once_within", "eventually_within", "leads_to_within"}
FUTURE = {"next", "until", "unless", "always", "eventually", "eventually_within"}
OF_FIELDS = {"field", "grew", "as_at_trigger", "changes"}
FIELD_VALUES = range(64)


def text(formula):
    """In Arche, with every operand in parentheses."""
    operator, *operands = formula
    shown = [f"({text(f)})" if isinstance(f, tuple) else f for f in operands]
    default = f"{operator} {{}}" if len(shown) == 1 else f"{{}} {operator} {{}}"
    return FORMS.get(operator, default).format(*shown)


def inside(formula):
    """Itself and all its subformulas, each after those inside it."""
    return [inner for f in formula[1:] if isinstance(f, tuple) for inner in inside(f)] + [formula]


def contains(formula, operators):
    return any(f[0] in operators for f in inside(formula))


def durations(formula):
    return [f[-1] for f in inside(formula) if f[0] in TIMED]


def message_read(atom):
    """The message whose field it reads, if any."""
    return atom[1] if atom[0] in OF_FIELDS else atom[-1] if atom[0] == "copy" else None


def messages_in(formula):
    named = [f[-1] for f in inside(formula) if f[0] in ("sent", "sends", "receives")]
    timed = [f[1] for f in inside(formula) if f[0] in ("age", "interval")]
    return {*named, *timed, *filter(None, map(message_read, inside(formula)))}


def no(formula):
    return ("not", formula)


def whenever(trigger, claim):
    return ("always", ("implies", trigger, claim))


def with_captured(formula, value):
    if formula[0] == "as_at_trigger":
        return ("field", *formula[1:], value)
    return tuple(with_captured(f, value) if isinstance(f, tuple) else f for f in formula)


def response(trigger, claim):
    """`trigger(M.x)` is spelt out, as one response for each value."""
    captured = [f[1] for f in inside(claim) if f[0] == "as_at_trigger"]
    if not captured:
        return whenever(trigger, claim)
    cases = [("or", ("field", captured[0], "!=", value), with_captured(claim, value)) for value in FIELD_VALUES]
    return whenever(trigger, ("and", *cases))


def plain(formula):
    """Without the patterns and their scopes."""
    match (formula[0], *(plain(f) if isinstance(f, tuple) else f for f in formula[1:])):
        case ("never", a):
            return ("always", no(a))
        case ("leads_to", a, b):
            return response(a, ("eventually", b))
        case ("leads_to_within", a, b, ms):
            return response(a, ("eventually_within", b, ms))
        case ("precedes", a, b):
            return whenever(b, ("or", a, ("once", ("surely", a))))
        case (scope, p, *ends) if scope in SCOPES:
            return scoped(scope, p, *(("surely", end) for end in ends))
        case other:
            return other


def scoped(scope, p, q, r=None):
    """As Dwyer gives them. A scope opens and closes only when its condition is known to hold."""
    opens, answered = ("and", q, no(r)), ("and", p, no(r))
    return {
        "never_before": ("implies", ("eventually", q), ("until", no(p), q)),
        "never_after": whenever(q, ("always", no(p))),
        "never_between": whenever(("and", opens, ("eventually", r)), ("until", no(p), r)),
        "never_after_until": whenever(opens, ("unless", no(p), r)),
        "eventually_between": whenever(opens, ("unless", no(r), answered)),
        "eventually_after_until": whenever(opens, ("until", no(r), answered)),
    }[scope]


def meaning(formula):
    formula = plain(formula)
    return formula if contains(formula, FUTURE) else ("always", formula)


def trigger_of(formula):
    """What must hold in some run, for the formula not to be vacuous."""
    match formula:
        case ("ctl", ("AG", ("implies", a, _))):
            return a
        case ("always", ("implies", a, b)) if not contains(plain(a), FUTURE):
            return ("and", a, inner) if b[0] == "implies" and (inner := trigger_of(("always", b))) else a
        case ("leads_to" | "leads_to_within", a, *_):
            return a
        case ("precedes", _, b):
            return b
        case ("implies", a, _) if not contains(plain(formula), FUTURE):
            return a
    return None
