// A folder of models for a test, and the archec that the variable ARCHEC names.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import type { Archec } from "../src/archec";

const top = realpathSync(mkdtempSync(path.join(tmpdir(), "arche test ")));
process.on("exit", () => rmSync(top, { recursive: true }));

export const program = process.env.ARCHEC ?? path.resolve("../../../build/bin/archec");

export class Workspace {
  readonly folder = mkdtempSync(path.join(top, "ä "));
  readonly archec: Archec = { program, flags: [], folder: this.folder };
  readonly files: string[];

  constructor(texts: Record<string, string>) {
    this.files = Object.entries(texts).map(([name, text]) => this.write(name, text));
  }

  path(name: string): string {
    return path.join(this.folder, name);
  }

  write(name: string, text: string, mode = 0o644): string {
    mkdirSync(path.dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text, { mode });
    return this.path(name);
  }

  /** A shell script in archec's place, in which `real` runs archec as it was asked to. */
  impostor(script: string): Archec {
    const text = `#!/bin/bash\nwords=("$@")\nreal() { "${program}" "\${words[@]}"; }\n${script}\n`;
    return { ...this.archec, program: this.write("impostor", text, 0o755) };
  }
}

/** Tests count on its lines. */
export const lamp = `message ON
message OFF
component Lamp {
  in switch receives ON, OFF
  out echo sends OFF
  fn greet() { print("lit") }
  fn unused() { }
  states {
    state Dark, Broken
    state Lit
    Dark -> Lit on ON do greet()
    Lit -> Dark on OFF
  }
}
system Room {
  part lamp: Lamp
  part spare: Lamp
  link lamp.echo -> spare.switch
}
`;

export const lampCases = `test-plan TP "The lamp" {
  case LIGHTS "It lights" {
    do send(lamp.switch, ON)
    expect lamp in Lit
  }
  case WRONG {
    wait 1ms
    expect lamp in Lit
  }
}
case LATE { at 5ms; at 1ms }
`;
