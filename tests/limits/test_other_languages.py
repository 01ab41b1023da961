"""The limits of spreadsheets, SysML, XMI, SCADE and ROS types."""

from capping import GIB, MIB, zipped
from limiting import Limit, each, nest, trials_of

UML = "<uml:Model xmlns:uml='http://www.omg.org/spec/UML/20131001' xmlns:xmi='http://www.omg.org/spec/XMI/20131001'>"
CLASS = "<packagedElement xmi:type='uml:Class' xmi:id='c' name='C'/>"
MEMBER = "com.nomagic.magicdraw.uml_model.model"


def submachines(count):
    machine = """<packagedElement xmi:type='uml:StateMachine' xmi:id='m#' name='M#'><region xmi:id='r#'>
<subvertex xmi:type='uml:State' xmi:id='s#' name='S' submachine='m@'/></region></packagedElement>"""
    last = machine.replace(" submachine='m@'", "").replace("#", str(count))
    return f"{UML}{each(count, machine)}{last}</uml:Model>"


def ros_types(count):
    files = {f"T{n}.msg": f"T{n + 1} inner\n" for n in range(count - 1)}
    return files | {f"T{count - 1}.msg": "uint8 x\n", "main.arche": 'import "T0.msg"'}


TestLimits = trials_of(
    [
        Limit(
            "characters in a spreadsheet's cell",
            50_000,
            lambda n: "id,property\nR," + "True".rjust(n - 2).join("()"),
            "this cell has more",
            10**7,
            "syntax",
            "a.csv",
        ),
        Limit("SysML: nested", 200, lambda n: nest(n, "package P {", "", "}"), "nested more", 10**6, file="a.sysml"),
        Limit(
            "SysML: a chain",
            400,
            lambda n: each(n, "part def D# :> D@;") + f"part def D{n};",
            "leads through",
            20_000,
            file="a.sysml",
            is_exact=False,
        ),
        Limit(
            "XMI: nested",
            200,
            lambda n: UML + CLASS + nest(n, "<a b='c'>", "", "</a>") + "</uml:Model>",
            "nest more",
            10**6,
            file="a.xmi",
        ),
        Limit("XMI: a chain", 90, lambda n: submachines(n // 2), "leads through", 20_000, file="a.xmi", is_exact=False),
        Limit(
            "XMI: the models in",
            256 * MIB,
            lambda n: zipped({MEMBER: n}),
            "256 MiB",
            4 * GIB - 2,
            file="a.mdzip",
            is_cheap=False,
        ),
        Limit(
            "SCADE: nested",
            600,
            lambda n: f"const K: int32 = {nest(n // 2, '(', '1', ')')};",
            "nests more",
            10**6,
            file="a.scade",
            is_exact=False,
        ),
        Limit("SCADE: values", 65_536, lambda n: f"type T = int32^{n};", "hold at most", 2**30, file="a.scade"),
        Limit(
            "SCADE: expressions",
            3_000_000,
            lambda n: f"node N(x: int32) returns (y: int32) y = fby(x; {n}; 0);",
            "written out",
            2 * 10**9,
            file="a.scade",
            is_cheap=False,
        ),
        Limit("ROS: types in types", 30, ros_types, "nest more", 1000, "syntax", is_exact=False),
    ]
)
