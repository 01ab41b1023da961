"""A model as plain data. Times are whole milliseconds, and names are unique within a component."""

from __future__ import annotations

from dataclasses import dataclass, field

# Types


@dataclass(frozen=True)
class Bool:
    pass


@dataclass(frozen=True)
class Int:
    bits: int
    signed: bool = False
    range: tuple[int, int] | None = None

    @property
    def limits(self):
        """Of the width alone, which is all that a field enforces."""
        low = -(1 << self.bits - 1) if self.signed else 0
        return low, low + (1 << self.bits) - 1

    @property
    def bounds(self):
        return self.range or self.limits


@dataclass(frozen=True)
class Real:
    bits: int


@dataclass(frozen=True)
class Enum:
    name: str
    labels: tuple[str, ...]  # Numbered from 0.


@dataclass(frozen=True)
class Array:
    item: Int
    length: int


BOOL, I64, F64 = Bool(), Int(64, signed=True), Real(64)

# Expressions


@dataclass(frozen=True)
class Const:
    value: bool | int | float
    enum: Enum | None = None


@dataclass(frozen=True)
class Name:
    """A local, a variable or a parameter."""

    name: str


@dataclass(frozen=True)
class FieldOfTrigger:
    name: str


@dataclass(frozen=True)
class Item:
    array: str
    index: object


@dataclass(frozen=True)
class Op:
    """An operator or a built-in function, as Arche spells it; also "neg", "?" and "in"."""

    op: str
    operands: tuple


@dataclass(frozen=True)
class Cast:
    type: object
    operand: object


@dataclass(frozen=True)
class InState:
    state: State


@dataclass(frozen=True)
class Call:
    """Both an expression and an action."""

    function: Function
    arguments: tuple = ()


# Actions


@dataclass(frozen=True)
class Assign:
    target: Name | Item
    value: object
    op: str = ""  # "+" for `+=`.


@dataclass(frozen=True)
class Let:
    name: str
    type: object
    value: object


@dataclass(frozen=True)
class If:
    condition: object
    then: list
    otherwise: list = field(default_factory=list)


@dataclass(frozen=True)
class For:
    name: str
    low: int
    high: int
    body: list


@dataclass(frozen=True)
class While:
    condition: object
    body: list


@dataclass(frozen=True)
class Await:
    ms: object


@dataclass(frozen=True)
class Send:
    port: str
    message: Message
    fields: dict  # Expressions by name, in the message's order.


@dataclass(frozen=True)
class Raise:
    event: str


@dataclass(frozen=True)
class Goto:
    state: State


@dataclass(frozen=True)
class Print:
    label: str
    values: tuple = ()


@dataclass(frozen=True)
class Assert:
    condition: object


@dataclass(frozen=True)
class Return:
    value: object = None


# Triggers


@dataclass(frozen=True)
class OnMessage:
    """None stands for any."""

    port: str | None
    message: Message | None


@dataclass(frozen=True)
class OnEvent:
    event: str


@dataclass(frozen=True)
class OnStale:
    port: str


@dataclass(frozen=True)
class After:
    ms: object


@dataclass(frozen=True)
class Spontaneous:
    word: str  # "sometime" or "maybe".


# Machines

ELSE, IN_WORDS = "else", '"the operator agrees"'


@dataclass(eq=False)
class State:
    """Also a region, and the `states` block itself, which has no parent."""

    name: str
    parent: State | None = field(default=None, repr=False)
    is_region: bool = False
    children: list[State] = field(default_factory=list, repr=False)
    marked_initial: bool = False
    marks: list[str] = field(default_factory=list)  # "pseudo final", "pseudo end" or "progress".
    history: str = ""  # "shallow" or "deep".
    entry: list = field(default_factory=list, repr=False)
    exit: list = field(default_factory=list, repr=False)

    @property
    def has_regions(self):
        return any(child.is_region for child in self.children)

    @property
    def ancestors(self):
        """Nearest first."""
        return [self.parent, *self.parent.ancestors] if self.parent else []

    @property
    def descendants(self):
        return [state for child in self.children for state in (child, *child.descendants)]

    @property
    def path(self):
        return ".".join(state.name for state in reversed([self, *self.ancestors][:-1]))


@dataclass(eq=False)
class Transition:
    source: State  # For a wildcard, the block that it is written in.
    target: State | None  # None: internal.
    trigger: object = None
    guard: object = None  # An expression, ELSE or IN_WORDS.
    actions: list = field(default_factory=list)
    debounce_ms: int = 0
    preempts: bool = False
    wildcard: bool = False

    @property
    def block(self):
        """Where it is written, after that block's states."""
        return self.source if self.wildcard else self.source.parent


# Components and systems


@dataclass(frozen=True)
class Field:
    name: str
    type: object
    counter: bool = False


@dataclass(frozen=True)
class Message:
    name: str
    fields: tuple[Field, ...]
    period_ms: int = 0


@dataclass(eq=False)
class Port:
    name: str
    is_input: bool
    messages: list[Message]
    stale_ms: int = 0


@dataclass(eq=False)
class Variable:
    name: str
    type: object
    initial: Const | None = None


@dataclass(eq=False)
class Function:
    name: str
    parameters: dict = field(default_factory=dict)  # Types by name.
    result: object = None
    body: list = field(default_factory=list, repr=False)
    every_ms: int = 0


@dataclass(eq=False)
class Handler:
    trigger: object
    body: list


@dataclass(frozen=True)
class End:
    part: str | None  # None: a port of the composite that holds the link.
    port: str


@dataclass(eq=False)
class Link:
    source: End
    target: End
    latency_ms: tuple[int, int] = (0, 0)
    queue: int | None = None
    lossy: bool = False


@dataclass(eq=False)
class Part:
    name: str
    component: Component
    arguments: dict = field(default_factory=dict)  # Constants by name.


@dataclass(eq=False)
class Component:
    """Also the system, which has only parts and links."""

    name: str
    ports: list[Port] = field(default_factory=list)
    parameters: list[Variable] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    events: list[str] = field(default_factory=list)
    init: list = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    handlers: list[Handler] = field(default_factory=list)
    tasks: list[Function] = field(default_factory=list)
    machine: State | None = None
    transitions: list[Transition] = field(default_factory=list)  # In the order written.
    parts: list[Part] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    contract: list[str] = field(default_factory=list)  # Clauses, as text.

    @property
    def inputs(self):
        return [port for port in self.ports if port.is_input]

    @property
    def outputs(self):
        return [port for port in self.ports if not port.is_input]

    @property
    def states(self):
        return [state for state in self.machine.descendants if not state.is_region] if self.machine else []

    def port(self, name):
        return next(port for port in self.ports if port.name == name)

    def all_parts(self, prefix=""):
        """(path, part) at every depth, each composite before those inside it."""
        for part in self.parts:
            yield prefix + part.name, part
            yield from part.component.all_parts(f"{prefix}{part.name}.")


# Lines of a case. `part` is a path.


@dataclass(frozen=True)
class At:
    ms: int


@dataclass(frozen=True)
class DoSend:
    part: str
    send: Send


@dataclass(frozen=True)
class Fire:
    part: str
    transition: Transition


@dataclass(frozen=True)
class Fault:
    verb: str  # "drop", "up", "delay", "stuck", "freeze", "thaw" or "clear".
    part: str
    port: str | None = None
    delay_ms: int = 0
    stuck: dict = field(default_factory=dict)  # Constants by field name.


@dataclass(frozen=True)
class Expect:
    part: str
    state: State


@dataclass(eq=False)
class Case:
    name: str
    lines: list


@dataclass(eq=False)
class Model:
    enums: list[Enum]
    messages: list[Message]
    system: Component
    requirements: dict[str, str] = field(default_factory=dict)  # Formulas by id.
    cases: list[Case] = field(default_factory=list)
    failure_modes: dict[str, Fault] = field(default_factory=dict)


PLAN = "TP"
