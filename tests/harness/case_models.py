"""Models on which the harness of each backend is tried."""

# Its cases end in every way that there is.
LAMP = """message PRESS { force: u8 }
message LIT
message Note { words: string }
fn twice(x: i32) -> i32 { return 2 * x }
component Lamp {
  in button receives PRESS
  out status sends LIT
  var presses: u8 in 0..2
  extern fn heat() -> u8
  fn unused() { presses = 0 }
  on PRESS { presses += 1 }
  states {
    state Off; state On; state Broken
    Off -> On on PRESS do { send(status, LIT()); print("hot", heat()) }
    On -> Off after 10ms
    On -> Broken on PRESS if force > 200
  }
}
system Room { part lamp: Lamp }
property DARK: never lamp in On
property LIGHTS: PRESS leads to lamp in On within 1ms
property POLITE: Note.words != "go away"
test-plan TP-1 {
  case TC-1 "It lights" { verifies LIGHTS; stub lamp.heat = 7; do send(lamp.button, PRESS(1)); expect lamp in On }
  case TC-2 "A function" { expect twice(4) == 8 }
}
test-plan TP-2 {
  case WRONG "It is wrong" { at 5ms expect lamp in On or lamp.presses == twice(1) }
  case BREAKS { verifies DARK; at 3ms do send(lamp.button, PRESS(1)) }
  case OVERFLOWS { every 1ms do send(lamp.button, PRESS(1)) }
}
case WORDS { verifies POLITE; expect lamp in Off }
case READS-WORDS { expect never Note.words == "x" }
"""
LAMP_VERDICTS = {
    "TP-1/TC-1": "pass",
    "TP-1/TC-2": "pass",
    "TP-2/WRONG": "fail",
    "TP-2/BREAKS": "fail",
    "TP-2/OVERFLOWS": "error",
    "WORDS": "skip",
    "READS-WORDS": "skip",
}

# It is small, and has something of each kind that `difftest` compares.
SUMMER = """message GO { x: u8 in 0..9 }
message DONE { y: u8 }
component P {
  in i receives GO
  out o sends DONE
  var sum: u8 in 0..77
  on GO { sum += x; print("sum", sum) }
  states {
    state Idle; state Busy
    Idle -> Busy on GO
    Busy -> Idle after 3ms do { send(o, DONE(sum + 100)) }
  }
}
system S { part p: P }
property R: GO leads to DONE within 4ms
failure-mode FM { inject "freeze p" }
case C { do send(p.i, GO(1)); expect within 3ms: p in Idle }
case FAILS { expect p in Busy }
"""
