import assert from "node:assert/strict";
import { test } from "node:test";
import { hasType, importableTypes } from "../src/importable";
import { Workspace } from "./workspace";

test("a file of any frontend's type may be imported, in either case", async () => {
  const types = await importableTypes(new Workspace({}).archec);
  const files = ["a.arche", "a.dbc", "A.CSV", "a.tsv", "a.sysml", "a.mcap.zst", "a.zst", "a.log"];
  assert.deepEqual(
    files.filter((file) => !hasType(file, types)),
    ["a.zst", "a.log"],
  );
});

test("without archec, Arche files still count", async () => {
  assert.deepEqual(await importableTypes(new Workspace({}).impostor("exit 2")), [".arche"]);
});
