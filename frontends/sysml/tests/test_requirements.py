"""What a requirement is applied to, and contracts."""

CARS = """
    part def Car { attribute dry : Real; attribute load : Real default 100; attribute mass = dry + load; }
    part small : Car { attribute :>> dry = 900; }
    part big : Car { attribute :>> dry = 1900; attribute :>> load = 500; }
    requirement def Light { subject car : Car; attribute most : Real; require constraint { car.mass <= most } }
"""

VALVE = """
    item def Ask {{ attribute n : Natural; }} item def Flow {{ attribute n : Integer; }}
    part def Valve {{
      port i {{ in item ask : Ask; }} port o {{ out item flowing : Flow; }}
      exhibit state {{ entry; then a; state a; accept m : Ask via i do send new Flow(m.n) via o then a; }}
    }}
    part v : Valve; part w : Valve;
    requirement <C> passing {{
      subject valve : Valve;
      assume constraint {{ valve.i.ask.n <= {asked} }}
      require constraint {{ valve.o.flowing.n <= 10 }}
    }}
    satisfy passing by v;
"""


def test_satisfy_binds_the_subject(sysml):
    text = """
        requirement A : Light { attribute :>> most = 1000; } satisfy A by small;
        requirement B : Light { attribute :>> most = 1000; } satisfy B by big;
        requirement C : Light { attribute :>> most = 2400; subject = big; }"""
    verdicts = sysml.verdicts(CARS + text)
    assert [verdicts[name] for name in ("A", "B", "C", "Light")] == ["pass", "fail", "pass", "fail"]
    assert "satisfied-by P.big" in sysml.as_arche(CARS + text)


def test_with_no_satisfy_it_is_about_every_such_part(sysml):
    text = "requirement A : Light { attribute :>> most = 2399; } requirement B : Light { attribute :>> most = 2400; }"
    verdicts = sysml.verdicts(CARS + text)
    assert (verdicts["A"], verdicts["B"]) == ("fail", "pass")


def test_a_group_passes_its_subject_on(sysml):
    text = """
        constraint def Below { in value : Real; in limit : Real; value < limit }
        requirement G {
          subject car : Car;
          requirement A { require constraint : Below { in value = car.load; in limit = 200; } }
          requirement B { require constraint { Below(car.dry, 900) } }
        }
        satisfy G by small;"""
    verdicts = sysml.verdicts(CARS + text)
    assert [verdicts[name] for name in "GAB"] == ["fail", "pass", "fail"]


def test_each_system_gets_its_own_verdict(sysml):
    text = """
        part def Wheel { attribute size : Real default 1; assert constraint round { size < 2 } }
        part def Cart { part wheel : Wheel[2]; }
        part def Bike { part wheel : Wheel { attribute :>> size = 3; } }"""
    cart, bike = (sysml.verdicts(text, None, "--system", name) for name in ("Cart", "Bike"))
    assert (cart["round.Cart"], cart["round.Bike"], cart["round"]) == ("pass", "skip", "not-checkable")
    assert (bike["round.Cart"], bike["round.Bike"]) == ("skip", "fail")


def test_constraints_on_ports_are_the_contract_of_that_part_alone(sysml):
    verdicts = sysml.verdicts(VALVE.format(asked=10))
    assert verdicts["contract v #2"] == "pass" and verdicts["C"] == "not-checkable"
    assert not [name for name in verdicts if name.startswith("contract w")]
    assert sysml.verdicts(VALVE.format(asked=11))["contract v #2"] == "fail"


def test_a_formula_in_arche_can_be_required(sysml):
    text = """
        part p { exhibit state { entry; then a; state a; accept after 1 [s] then b; state b; } }
        requirement A { require constraint { language "arche" /* eventually p in b within 1s */ } }
        requirement B { require constraint { language "arche" /* eventually p in b within 999ms */ } }"""
    verdicts = sysml.verdicts(text)
    assert (verdicts["A"], verdicts["B"]) == ("pass", "fail")


def test_with_no_system_a_requirement_is_the_contract_of_each_definition(sysml):
    text = """
        part def Tank { attribute level : Real default 1; } part def Big :> Tank { attribute :>> level default 9; }
        requirement R { subject tank : Tank; require constraint { tank.level < 5 } }"""
    verdicts = sysml.verdicts(text, "system S { part small: Tank; part big: Big }")
    assert (verdicts["contract small #1"], verdicts["contract big #1"]) == ("pass", "fail")


def test_a_part_with_no_behaviour_does_not_prove_its_contract(sysml):
    text = """
        part p { port o { out speed : Real; } }
        requirement R { require constraint { p.o.speed < 5 } }"""
    assert sysml.verdicts(text)["contract p #1"] in ("inconclusive", "not-checkable")
