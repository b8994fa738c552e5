// Three WebDriver commands for the system's own Firefox and WebKitGTK, which Playwright cannot drive.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { firefox } from "../../scripts/browsers.mjs";

const PATHS = { Navigate: "url", ExecuteScript: "execute/sync", PerformActions: "actions" };

type Send = <T>(command: keyof typeof PATHS, body: object) => Promise<T>;
type Task = (send: Send) => Promise<void>;

const HOST = "127.0.0.1";

/** Starts a program that listens on a free port, runs `task`, and ends the program with its children. */
async function withServer(
  command: (port: number) => string[],
  task: (port: number) => Promise<void>,
): Promise<void> {
  const finder = createServer().listen(0, HOST);
  await once(finder, "listening");
  const { port } = finder.address() as AddressInfo;
  await once(finder.close(), "close");
  const [program, ...args] = command(port);
  const { pid } = spawn(program, args, { detached: true, stdio: "ignore" });
  try {
    await expect(() => once(connect(port, HOST).end().resume(), "close")).toPass({ timeout: 90_000 });
    await task(port);
  } finally {
    if (pid) process.kill(-pid);
  }
}

export function withWebKit(task: Task): Promise<void> {
  const command = (port: number) => ["xvfb-run", "-a", "WebKitWebDriver", `--port=${port}`];
  return withServer(command, async (port) => {
    const post = async (path: string, body: object) => {
      const response = await fetch(`http://${HOST}:${port}/${path}`, {
        method: "POST",
        body: JSON.stringify(body),
      });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
      return value;
    };
    const { sessionId } = await post("session", { capabilities: {} });
    await task((name, body) => post(`session/${sessionId}/${PATHS[name]}`, body));
  });
}

/** Firefox speaks Marionette: each message is its length, a colon, and JSON. */
export function withFirefox(task: Task): Promise<void> {
  const command = (port: number) => {
    const profile = test.info().outputPath("profile");
    mkdirSync(profile);
    writeFileSync(join(profile, "user.js"), `user_pref("marionette.port", ${port});`);
    return [firefox() ?? "", "--headless", "--marionette", "--no-remote", "--profile", profile];
  };
  return withServer(command, async (port) => {
    const socket = connect(port, HOST);
    const chunks = socket[Symbol.asyncIterator]();
    const receive = async () => {
      let bytes = Buffer.of();
      for (;;) {
        bytes = Buffer.concat([bytes, (await chunks.next()).value]);
        const json = bytes.subarray(bytes.indexOf(":") + 1);
        if (json.length === Number.parseInt(String(bytes), 10)) return JSON.parse(String(json));
      }
    };
    const send = async (name: string, body: object) => {
      const json = JSON.stringify([0, 0, `WebDriver:${name}`, body]);
      socket.write(`${Buffer.byteLength(json)}:${json}`);
      const [, , error, result] = await receive();
      if (error) throw new Error(`${name}: ${error.error} ${error.message}`);
      return result.value;
    };
    await receive();
    await send("NewSession", {});
    await task(send).finally(() => socket.destroy());
  });
}
