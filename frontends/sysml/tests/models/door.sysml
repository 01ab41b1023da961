// A door that a panel opens, and that closes by itself.
package Door {
  private import ScalarValues::*;
  private import ISQ::*;
  private import SI::*;
  private import RequirementDerivation::*;

  enum def Urge { gentle; firm; }
  item def Open { attribute urge : Urge; attribute width : Integer; }
  item def Block;
  item def Position { attribute width : Integer; }
  attribute def Press;
  attribute widest : Integer = 80;

  port def DrivePort {
    in item request : Open;
    out item position : Position;
  }

  part def Panel {
    port drive : ~DrivePort;
    attribute shown : Integer := 0;
    exhibit state {
      entry; then ready;
      state ready;
      accept Press do send new Open(Urge::firm, 100) via drive then waiting;
      state waiting;
      accept p : Position via drive do assign shown := p.width then ready;
    }
  }

  part def Motor {
    port drive : DrivePort;
    port edge { in item block : Block; }
    attribute width : Integer := 0;
    attribute lamp : Boolean := false;
    attribute pause : DurationValue default 2 [s];

    exhibit state modes {
      first start then closed;
      state closed { entry assign width := 0; }
      state opened parallel {
        entry assign lamp := true;
        exit assign lamp := false;
        state leaf {
          entry; then resting;
          state resting;
          state blocked;
          transition first resting accept Block via edge then blocked;
        }
        state chime {
          entry; then ringing;
          state ringing;
          accept after 0.25 [s] then quiet;
          state quiet;
        }
      }
      transition first closed accept o : Open via drive if o.urge == Urge::firm
        do action {
          if o.width > widest { assign width := widest; } else { assign width := o.width; }
          then send new Position(width = width) via drive;
        }
        then opened;
      transition first opened accept after pause then closed;
    }
  }

  part def Entrance {
    part panel : Panel;
    part motor : Motor { attribute :>> pause = 0.5 [s]; }
    interface panel.drive to motor.drive;
    flow motor.drive.position to panel.drive.position;
  }

  requirement def Limit {
    subject m : Motor;
    attribute most : Integer;
    require constraint { m.width <= most }
  }
  requirement <'R-1'> fits : Limit { attribute :>> most = widest; }
  requirement <'R-2'> narrow { subject m : Motor; require constraint { m.width <= 79 } }
  requirement <'R-3'> lit {
    subject m : Motor;
    assume constraint { m.width > 0 }
    require constraint { m.lamp }
  }
  requirement <'R-4'> closes {
    doc /* When motor receives Open,
         * motor shall be in opened. */
  }
  requirement <'R-5'> both { subject m : Motor; require fits; require lit; }
  requirement <'R-6'> pleasant {
    doc /* The door should feel welcoming. */
    requirement <'R-6.1'> shown { subject e : Entrance; require constraint { e.panel.shown <= 80 } }
  }
  #derivation connection { end #original ::> pleasant; end #derive ::> lit; }
  verification walk { objective { verify lit; } }
}
