// Just enough WebDriver to drive WebKitGTK, which Playwright cannot.

import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as { port: number };
  await new Promise((closed) => server.close(closed));
  return port;
}

export type Send = <T>(command: string, body: object) => Promise<T>;

/** Runs `task` in a browser on a virtual screen, and ends both afterwards. */
export async function withWebKit(task: (send: Send) => Promise<void>): Promise<void> {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const post: Send = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  try {
    await expect(() => fetch(`http://127.0.0.1:${port}/status`)).toPass({ timeout: 30_000 });
    const { sessionId } = await post<{ sessionId: string }>("session", { capabilities: {} });
    await task((command, body) => post(`session/${sessionId}/${command}`, body));
  } finally {
    if (driver.pid) process.kill(-driver.pid);
  }
}
