"""Writes a description as Arche."""

from . import description as d

BUILT_INS = ("min", "max", "abs", "clamp", "sqrt")


def to_arche(model):
    lines = [f"enum {enum.name}: u2 {{ {', '.join(enum.labels)} }}" for enum in model.enums]
    lines += [message_text(message) for message in model.messages]
    for _, part in model.system.all_parts():
        lines += block(f"component {part.component.name}", component_lines(part.component))
    lines += block(f"system {model.system.name}", structure_lines(model.system))
    lines += [f"property {id}: {formula}" for id, formula in model.requirements.items()]
    lines += [f'failure-mode {id} {{ inject "{fault_text(fault)}" }}' for id, fault in model.failure_modes.items()]
    if model.cases:
        cases = [line for case in model.cases for line in block(f"case {case.name}", map(case_line, case.lines))]
        lines += block(f"test-plan {d.PLAN}", cases)
    return "\n".join(lines) + "\n"


def block(head, lines):
    return [head + " {", *("  " + line for line in lines), "}"]


def type_text(type):
    match type:
        case d.Bool():
            return "bool"
        case d.Int(bits, signed, range):
            return f"{'i' if signed else 'u'}{bits}" + (f" in {range[0]}..{range[1]}" if range else "")
        case d.Real(bits):
            return f"f{bits}"
        case d.Enum(name):
            return name
        case d.Array(item, length):
            return f"{type_text(item)}[{length}]"


def message_text(message):
    fields = [f"{field.name}: {type_text(field.type)}{' counter' * field.counter}" for field in message.fields]
    period = [f"period {message.period_ms}ms"] * bool(message.period_ms)
    return f"message {message.name} {{ {'; '.join(period + fields)} }}"


def text(expression):
    match expression:
        case d.Const(value, enum):
            return f"{enum.name}.{enum.labels[value]}" if enum else repr(value)
        case d.Name(name):
            return name
        case d.FieldOfTrigger(name):
            return f"msg.{name}"
        case d.Item(array, index):
            return f"{array}[{text(index)}]"
        case d.Cast(type, operand):
            return f"{type_text(type)}({text(operand)})"
        case d.InState(state):
            return f"(in {state.name})"
        case d.Call(function, arguments):
            return f"{function.name}({', '.join(map(text, arguments))})"
        case d.Op(op, operands):
            return operation_text(op, [text(operand) for operand in operands])


def operation_text(op, operands):
    if op in BUILT_INS:
        return f"{op}({', '.join(operands)})"
    # The brackets keep a negative constant whole, whatever stands before it.
    operands = [f"({operand})" if operand.startswith("-") else operand for operand in operands]
    forms = {"neg": "(-{})", "not": "(not {})", "?": "({} ? {} : {})", "in": "({} in {}..{})"}
    return forms.get(op, f"({{}} {op} {{}})").format(*operands)


def duration_text(ms):
    return f"{ms.value}ms" if isinstance(ms, d.Const) else f"({text(ms)} * 1ms)"


def send_text(send, prefix=""):
    fields = ", ".join(f"{name} = {text(value)}" for name, value in send.fields.items())
    return f"send({prefix}{send.port}, {send.message.name}({fields}))"


def body(actions):
    return "{ " + "; ".join(map(action_text, actions)) + " }"


def action_text(action):
    match action:
        case d.Assign(target, value, op):
            return f"{text(target)} {op}= {text(value)}"
        case d.Let(name, type, value):
            return f"let {name}: {type_text(type)} = {text(value)}"
        case d.If(condition, then, otherwise):
            return f"if {text(condition)} {body(then)}" + (f" else {body(otherwise)}" if otherwise else "")
        case d.For(name, low, high, actions):
            return f"for {name} in {low}..{high} {body(actions)}"
        case d.While(condition, actions):
            return f"while {text(condition)} {body(actions)}"
        case d.Await(ms):
            return f"await wait({duration_text(ms)})"
        case d.Send():
            return send_text(action)
        case d.Raise(event):
            return f"raise({event})"
        case d.Goto(state):
            return f'goto("{state.name}")'
        case d.Print(label, values):
            return "print(" + ", ".join([f'"{label}"', *map(text, values)]) + ")"
        case d.Assert(condition):
            return f"assert {text(condition)}"
        case d.Return(value):
            return f"return {text(value)}" if value else "return"
        case d.Call():
            return text(action)


def trigger_text(trigger):
    match trigger:
        case d.OnMessage(port, message):
            return "on " + ".".join(filter(None, [port, message and message.name]))
        case d.OnEvent(event):
            return f"on {event}"
        case d.OnStale(port):
            return f"on stale {port}"
        case d.After(ms):
            return f"after {duration_text(ms)}"
        case d.Spontaneous(word):
            return word


def guard_text(transition):
    guard = transition.guard
    if guard in (None, d.ELSE):
        return guard
    debounce = f" for {transition.debounce_ms}ms" if transition.debounce_ms else ""
    return f"if {guard if guard == d.IN_WORDS else text(guard)}{debounce}"


def transition_text(transition):
    words = [
        "*" if transition.wildcard else transition.source.name,
        transition.target and f"-> {transition.target.name}",
        trigger_text(transition.trigger),
        guard_text(transition),
        transition.preempts and "preempts",
        transition.actions and f"do {body(transition.actions)}",
    ]
    return " ".join(filter(None, words))


def state_lines(state, transitions):
    lines = ["pseudo initial"] * state.marked_initial + state.marks
    lines += {"": [], "shallow": ["history"], "deep": ["history deep"]}[state.history]
    lines += [f"{word} {body(actions)}" for word, actions in [("entry", state.entry), ("exit", state.exit)] if actions]
    for child in state.children:
        lines += block(f"{'region' if child.is_region else 'state'} {child.name}", state_lines(child, transitions))
    return lines + [transition_text(transition) for transition in transitions if transition.block is state]


def port_text(port):
    way, verb = ("in", "receives") if port.is_input else ("out", "sends")
    stale = f" stale-after {port.stale_ms}ms" if port.stale_ms else ""
    return f"{way} {port.name} {verb} {', '.join(message.name for message in port.messages)}{stale}"


def variable_text(variable):
    return f"{variable.name}: {type_text(variable.type)}" + (f" = {text(variable.initial)}" if variable.initial else "")


def function_text(function):
    parameters = ", ".join(f"{name}: {type_text(type)}" for name, type in function.parameters.items())
    result = f" -> {type_text(function.result)}" if function.result else ""
    every = f" every {function.every_ms}ms" if function.every_ms else ""
    return f"fn {function.name}({parameters}){result}{every} {body(function.body)}"


def component_lines(component):
    lines = [port_text(port) for port in component.ports]
    lines += [f"param {variable_text(parameter)}" for parameter in component.parameters]
    lines += [f"var {variable_text(variable)}" for variable in component.variables]
    lines += [f"event {event}" for event in component.events]
    lines += [f"init {body(component.init)}"] if component.init else []
    lines += [function_text(function) for function in component.functions]
    lines += [f"{trigger_text(handler.trigger)} {body(handler.body)}" for handler in component.handlers]
    lines += [f"task {task.name} {body(task.body)}" for task in component.tasks]
    lines += block("states", state_lines(component.machine, component.transitions)) if component.machine else []
    lines += block("contract", component.contract) if component.contract else []
    return lines + structure_lines(component)


def part_text(part):
    arguments = ", ".join(f"{name} = {text(value)}" for name, value in part.arguments.items())
    return f"part {part.name}: {part.component.name}" + (f"({arguments})" if arguments else "")


def link_text(link):
    ends = " -> ".join(f"{end.part}.{end.port}" if end.part else end.port for end in (link.source, link.target))
    low, high = link.latency_ms
    settings = [
        high and f"latency {low}ms" + f"..{high}ms" * (low < high),
        link.queue and f"queue {link.queue}",
        link.lossy and "lossy",
    ]
    return f"link {ends} {{ {'; '.join(filter(None, settings))} }}"


def structure_lines(component):
    return [*map(part_text, component.parts), *map(link_text, component.links)]


def case_line(line):
    match line:
        case d.At(ms):
            return f"at {ms}ms"
        case d.DoSend(part, send):
            return f"do {send_text(send, part + '.')}"
        case d.Fire(part, transition):
            return f"fire {part}: {transition.source.name} -> {transition.target.name}"
        case d.Expect(part, state):
            return f"expect {part} in {state.name}"
        case d.Fault():
            return f"fault {fault_text(line)}"


def fault_text(fault):
    stuck = ", ".join(f"{name}={text(value)}" for name, value in fault.stuck.items())
    arguments = f"{fault.delay_ms}ms" if fault.delay_ms else stuck
    return f"{fault.verb} {fault.part}{f'.{fault.port}' if fault.port else ''} {arguments}".rstrip()
