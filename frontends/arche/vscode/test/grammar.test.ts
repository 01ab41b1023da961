import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";

const file = "syntaxes/arche.tmLanguage.json";
const wasm = readFileSync("node_modules/vscode-oniguruma/release/onig.wasm");
const grammar = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: () => Promise.resolve(textmate.parseRawGrammar(readFileSync(file, "utf8"), file)),
}).loadGrammar("source.arche");

/** Each token that has a scope, as its text and the innermost one. */
async function scopesOf(text: string): Promise<[string, string][]> {
  const loaded = await grammar;
  assert.ok(loaded);
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = loaded.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter(({ scopes }) => scopes.length > 1)
      .map(({ startIndex, endIndex, scopes }): [string, string] => [
        line.slice(startIndex, endIndex).trim(),
        scopes.at(-1) ?? "",
      ]);
  });
}

/** For some tokens of each line, the start of its scope, or null for none. */
const lines: Record<string, Record<string, string | null>> = {
  "component Bremse_ä extends Ecu {": { component: "storage.type", Bremse_ä: "entity.name.type", extends: "keyword" },
  "  in cmd: can-fd receives GO stale-after 70ms": {
    in: "storage.type",
    "can-fd": "support.type",
    "stale-after": "keyword",
    ms: "keyword.other.unit",
  },
  "extern fn read() -> u16 in 0..4095": {
    "extern fn": "storage.type",
    read: "entity.name.function",
    u16: "support.type.primitive",
    "0": "constant.numeric",
    "..": "keyword.operator",
    "4095": "constant.numeric",
  },
  "const A = 130km/h + 9.8m/s^2 + 40% + 5°C + 20ms/2 + 0xFF + 1.5e-3": {
    "km/h": "keyword.other.unit",
    "m/s^2": "keyword.other.unit",
    "%": "keyword.other.unit",
    "°C": "keyword.other.unit",
    "/": "keyword.operator",
    "0xFF": "constant.numeric",
    "1.5e-3": "constant.numeric",
  },
  "const B = N-1": { "-": "keyword.operator", "1": "constant.numeric" },
  'requirement REQ-BRK-1.2 "A \\"b\\" // c" {': {
    "REQ-BRK-1.2": "entity.name.tag",
    '\\"': "constant.character",
    "// c": "string",
  },
  "  verified-by TP-1/TC-2, TC-3": { "verified-by": "keyword", "TP-1": "entity.name.tag", "TC-3": "entity.name.tag" },
  "trace satisfies C -> R-1": { "R-1": "entity.name.tag" },
  "property R-1: a leads to never b": { "R-1": "entity.name.tag", "leads to": "keyword", never: "keyword" },
  "  property always x": { property: "keyword", always: "keyword" },
  "states { state Idle, Busy { pseudo initial } }": {
    Busy: "entity.name.type.state",
    "pseudo initial": "storage.modifier",
  },
  "A -> B on GO if True do send(p, M(period = 1))": {
    "->": "keyword.operator",
    True: "constant.language",
    send: "support.function",
    period: null,
  },
  "message M { state: u2; counter: u4 }": { state: null, counter: null },
  "expect p.state == x.after and inner": { expect: "keyword", state: null, after: null, in: null, and: "keyword" },
  "x = `in // it`": { "`in // it`": "variable.other.quoted" },
  "at 1ms fault drop p.q": { at: "keyword", drop: "support.function" },
  "/// Documents": { "/// Documents": "comment.line.documentation" },
  "x // archec: allow naming": { "archec: allow": "keyword.other.directive" },
  "/* if\nstate A */ const C = 1": { "state A": "comment.block", "1": "constant.numeric" },
  'text "never closed\nconst D = 2': { D: "variable.other.constant" },
};

for (const [line, expected] of Object.entries(lines))
  test(`highlights ${JSON.stringify(line)}`, async () => {
    const scopes = await scopesOf(line);
    for (const [text, start] of Object.entries(expected)) {
      const scope = scopes.find(([token]) => token === text || (start === "string" && token.endsWith(text)))?.[1];
      assert.ok(start === null ? scope === undefined : scope?.startsWith(start), `${text} is ${scope ?? "plain"}`);
    }
  });

test("every declaration of the model with every form starts with a keyword", async () => {
  const text = readFileSync("../tests/every_form.arche", "utf8");
  const declarations = text.split("\n").filter((line) => /^[a-z]/.test(line));
  assert.ok(declarations.length > 80);
  for (const line of declarations) {
    const [word = "?", scope = ""] = (await scopesOf(line))[0] ?? [];
    assert.ok(line.startsWith(word) && /^(storage|keyword)/.test(scope), line);
  }
  assert.deepEqual(
    (await scopesOf(text)).filter(([, scope]) => scope.startsWith("invalid")),
    [],
  );
});
