import assert from "node:assert/strict";
import { homedir } from "node:os";
import { test } from "node:test";
import { archecOf, execute } from "../src/archec";
import { Workspace } from "./workspace";

const none = { path: "archec", pluginPaths: [], arguments: [] };

test("a bare name is left to PATH, and a path starts from the workspace", () => {
  const programs = ["archec", " ", "bin/archec", "${workspaceFolder}/a", "~/a", "/opt/a"].map(
    (path) => archecOf({ ...none, path }, "/w$&").program,
  );
  assert.deepEqual(programs, ["archec", "archec", "/w$&/bin/archec", "/w$&/a", `${homedir()}/a`, "/opt/a"]);
});

test("plugin folders and arguments become flags", () => {
  const { flags } = archecOf({ ...none, pluginPaths: ["our rules", "/r"], arguments: ["--define", "N=3"] }, "/w");
  assert.deepEqual(flags, ["--plugin-path=/w/our rules", "--plugin-path=/r", "--define", "N=3"]);
});

test("no shell reads the arguments", async () => {
  const archec = { ...new Workspace({}).impostor('printf "%s|" "$@"'), flags: ["$HOME *"] };
  assert.equal((await execute(archec, "test", ["a; b"])).stdout, "test|$HOME *|a; b|");
});

test("a program that cannot be started is named, with the setting to change", async () => {
  const workspace = new Workspace({ plain: "" });
  for (const [program, reason] of [
    ["no-such-archec", "is not on the PATH"],
    [workspace.path("gone"), "does not exist"],
    [workspace.path("plain"), "cannot be started (EACCES)"],
  ] as const) {
    const exit = await execute({ ...workspace.archec, program }, "test", []);
    assert.equal(exit.status, undefined);
    assert.equal(exit.account, `${program} ${reason}. Install archec, or give its place in the setting arche.path.`);
  }
});
