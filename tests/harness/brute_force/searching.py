"""Textbook searches, on a graph that is given as each node's successors."""

from collections import defaultdict, deque


def fewest_steps(start, moves, is_goal):
    """`moves` gives pairs of a cost, 0 or 1, and a node. None if no goal is reached."""
    waiting, seen = deque([(0, start)]), set()
    while waiting:
        steps, node = waiting.popleft()
        if node in seen:
            continue
        if is_goal(node):
            return steps
        seen.add(node)
        for cost, target in moves(node):
            if target not in seen:
                (waiting.append if cost else waiting.appendleft)((steps + cost, target))
    return None


def reaching(successors, goals, through=None):
    """The nodes with a path to a goal; if `through` is given, a path by its nodes only."""
    predecessors = defaultdict(list)
    for node, targets in successors.items():
        for target in targets:
            predecessors[target].append(node)
    found, waiting = set(goals), list(goals)
    while waiting:
        new = {
            node for node in predecessors[waiting.pop()] if node not in found and (through is None or node in through)
        }
        found |= new
        waiting += new
    return found


def finishing_order(successors):
    order, seen, path = [], set(), [(None, iter(successors))]
    while path:
        for target in path[-1][1]:
            if target not in seen:
                seen.add(target)
                path.append((target, iter(successors[target])))
                break
        else:
            order.append(path.pop()[0])
    return order[:-1]


def components(successors):
    """Kosaraju's: for each node, one that stands for its strongly connected component."""
    predecessors, leader = defaultdict(list), {}
    for node, targets in successors.items():
        for target in targets:
            predecessors[target].append(node)
    for first in reversed(finishing_order(successors)):
        waiting = [first]
        while waiting:
            if (node := waiting.pop()) not in leader:
                leader[node] = first
                waiting += predecessors[node]
    return leader


def on_cycles(edges, wanted):
    """The nodes on a cycle that collects all the wanted marks. `edges` has each node's pairs of marks and a node."""
    leader = components({node: [target for _, target in pairs] for node, pairs in edges.items()})
    collected = defaultdict(set)
    for node, pairs in edges.items():
        for marks, target in pairs:
            if leader[node] == leader[target]:
                collected[leader[node]].update(marks)
    return {node for node in edges if leader[node] in collected and collected[leader[node]] >= wanted}
