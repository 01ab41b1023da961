"""Lists every position of the game, with every move of each side, for every subset of the requirements."""

from itertools import combinations, count, product

from .rules import first_state, inside, step

MODEL = """
message GO { x: u2 invalid 3 }
message STOP
message PING
message OUT { y: u8 in 0..1 }
component P {
  in bus receives GO, STOP
  out line sends OUT
  var n: u8 in 0..2 = 1
  ASSUMPTION
  states { state A; state B { state X, Y }; state C }
}
component Q {
  in bus receives PING
  states { state On; state Off { pseudo initial } }
}
system S { part p: P; part q: Q }
"""
INPUTS = {"p.inbox": [None, "GO", "STOP"], "GO.x": [0, 1, 2, 3], "q.inbox": [None, "PING"]}
OUTPUTS = {"p": ["A", "B.X", "B.Y", "C"], "q": ["Off", "On"], "p.n": [1, 0, 2], "OUT": [False, True], "OUT.y": [0, 1]}
START = {name: options[0] for name, options in (INPUTS | OUTPUTS).items()}
CHOSEN_FOR = {
    "GO": ["p.inbox"],
    "STOP": ["p.inbox"],
    "PING": ["q.inbox"],
    "GO.x": ["p.inbox", "GO.x"],
    "prev(GO.x)": ["p.inbox", "GO.x"],
    "OUT": ["OUT"],
    "OUT.y": ["OUT", "OUT.y"],
    "p.n": ["p.n"],
}


def choices_read(formula):
    words = [f[1] if f[0] == "in" else None for f in inside(formula)]
    words += [name for f in inside(formula) for word in f[1:] for name in CHOSEN_FOR.get(word, [])]
    return sorted({word for word in words if word})


def all_moves(options, read):
    names = [name for name in options if name in read]
    return [dict(zip(names, values, strict=True)) for values in product(*(options[name] for name in names))]


class Game:
    """`never_given` is a value of GO.x that an assumption rules out."""

    def __init__(self, formulas, horizon, never_given=None):
        self.formulas, self.horizon = formulas, horizon
        self.reads = [choices_read(formula) for formula in formulas]
        read = {name for names in self.reads for name in names}
        self.inputs = [
            given
            for given in all_moves(INPUTS, read)
            if given.get("p.inbox") != "GO" or never_given is None or given.get("GO.x") != never_given
        ]
        self.outputs = all_moves(OUTPUTS, read)
        self.before_the_start = tuple(first_state(formula) for formula in formulas)

    def after(self, position, move):
        """Each requirement's state; None for one that is broken."""
        return tuple(
            step(formula, self.horizon, state, tuple((name, move[name]) for name in names))
            for formula, state, names in zip(self.formulas, position, self.reads, strict=True)
        )

    def answers(self, position, given):
        return {after for chosen in self.outputs if None not in (after := self.after(position, given | chosen))}

    def last_tick(self):
        """The tick by which the environment can break a requirement; None if it never can."""
        start = self.after(self.before_the_start, START)
        if None in start:
            return 0
        graph, unseen = {}, {start}
        while unseen:
            position = unseen.pop()
            graph[position] = [self.answers(position, given) for given in self.inputs]
            unseen |= set().union(*graph[position]) - graph.keys()
        lost = set()
        for tick in count(1):
            more = {position for position, inputs in graph.items() if any(answers <= lost for answers in inputs)}
            if start in more:
                return tick
            if more == lost:
                return None
            lost = more


def minimal_conflicts(requirements, horizon, never_given=None):
    """From ids and formulas, the last tick of each conflict, by its members."""
    found = {}
    for size in range(1, len(requirements) + 1):
        for ids in combinations(requirements, size):
            if not any(set(known) < set(ids) for known in found):
                tick = Game([requirements[id] for id in ids], horizon, never_given).last_tick()
                if tick is not None:
                    found[ids] = tick
    return found
