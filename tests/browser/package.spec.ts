// The npm package as its users get it: packed, then installed in a copy of tests/package outside the checkout.

import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";
import { build, createServer } from "vite";
import { test } from "./host";
import { drawDigit } from "./visitor";

let project: string;
let tarball: string;

function run(program: string, args: string[], cwd = project): string {
  const shell = process.platform === "win32";
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, shell, encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
  return stdout.trim();
}

test.beforeAll(() => {
  project = realpathSync(mkdtempSync(join(tmpdir(), "quantum-reservoir-")));
  cpSync("tests/package", project, { recursive: true });
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  tarball = run("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", project], ".");
  run("npm", ["install", "--offline", "--no-audit", `./${tarball}`]);
});

test.afterAll(() => rmSync(project, { recursive: true, force: true }));

test("the tarball is at most 30 MB", () => {
  expect(statSync(join(project, tarball)).size).toBeLessThanOrEqual(30e6);
});

test("it works in Node, and brings no other package", () => {
  expect(run("node", ["--test-reporter=tap", "node.mjs"])).toMatch(/# pass [1-9]/);
  expect(readdirSync(join(project, "node_modules")).sort()).toEqual([
    ".package-lock.json",
    "quantum-reservoir",
  ]);
});

test("its types take a right use and refuse wrong ones", () => {
  const types = ["--lib", "es2022", "--types", "node", "--typeRoots", resolve("node_modules/@types")];
  run(resolve("node_modules/.bin/tsc"), [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    ...types,
    "types.ts",
  ]);
});

test("it works in Vite's development server and build, which leaves MNIST out", async ({ page, host }) => {
  const app = { root: join(project, "app"), configFile: false, logLevel: "warn" } as const;
  const server = await (await createServer({ ...app, server: { port: 0 } })).listen();
  try {
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await expect(page.locator("output")).toHaveText("7 west");
  } finally {
    await server.close();
  }

  await build(app);
  const folder = join(app.root, "dist");
  await page.goto((await host({ folder })).url);
  await expect(page.locator("output")).toHaveText("7 west");
  const sizes = readdirSync(join(folder, "assets")).map(
    (name) => statSync(join(folder, "assets", name)).size,
  );
  expect(Math.max(...sizes)).toBeLessThan(9e6);
});

test("it carries the site", async ({ page, host }) => {
  const folder = join(project, "node_modules", "quantum-reservoir", "dist");
  expect(existsSync(join(folder, "quantum-reservoir.html"))).toBe(true);
  await page.goto((await host({ folder })).url);
  await drawDigit(page, 7);
});
