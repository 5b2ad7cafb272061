import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { WebSocket } from "ws";
import { Desk, printed } from "./desk";

const PREFERENCES = {
  // A window has a proxy of its own. Whatever belongs to no window goes to a port where nothing listens.
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": 1,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": 1,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.proxy.allow_hijacking_localhost": true,
  "network.proxy.testing_localhost_is_secure_when_hijacked": true,
  // These would go around the proxy.
  "media.peerconnection.ice.proxy_only": true,
  "network.http.http3.enable": false,
  "network.webtransport.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  // A withheld write keeps its connection.
  "network.http.max-persistent-connections-per-proxy": 256,
  "network.http.max-persistent-connections-per-server": 64,
  "network.websocket.delay-failed-reconnects": false,
  "dom.security.https_first": false,
  // Noise in a canvas would make twins differ.
  "privacy.baselineFingerprintingProtection": false,
  "privacy.fingerprintingProtection": false,
  // WebGL in software, and everything else drawn the same way on every machine.
  "webgl.force-enabled": true,
  "gfx.webrender.software": true,
  "gfx.canvas.accelerated": false,
  // With no sound card, an audio context would never start.
  "media.cubeb.force_mock_context": true,
  // Keys that WebDriver sends never reach a frame in another process. A whole browser holds one game alone.
  "fission.webContentIsolationStrategy": 0,
  "general.smoothScroll": false,
  "accessibility.typeaheadfind.manual": false,
  "full-screen-api.ignore-widgets": true,
  "browser.sessionhistory.max_total_viewers": 0,
  "browser.chrome.site_icons": false,
  "dom.ipc.processPrelaunch.enabled": false,
  "dom.max_script_run_time": 0,
};

interface Answer {
  id?: number;
  result?: unknown;
  error?: string;
  message?: string;
}

/** One running Firefox, spoken to in WebDriver BiDi. It takes one session, and none from a web page. */
export class FirefoxProcess {
  readonly ended: Promise<void>;
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private lastId = 0;

  private constructor(
    readonly desk: Desk,
    private readonly socket: WebSocket,
  ) {
    socket.on("message", (data) => {
      const answer: Answer = JSON.parse(String(data));
      this.waiting.get(answer.id ?? 0)?.(answer);
    });
    socket.on("error", () => undefined);
    this.ended = new Promise<void>((resolve) => socket.once("close", () => resolve())).then(() => {
      for (const settle of this.waiting.values()) settle({ error: "closed", message: "Firefox has closed." });
      return desk.close();
    });
  }

  static async start(path: string, headed: boolean): Promise<FirefoxProcess> {
    const desk = await Desk.open(headed);
    try {
      const lines = Object.entries(PREFERENCES).map(
        ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
      );
      await writeFile(join(desk.home, "user.js"), lines.join(""));
      const args = ["--profile", desk.home, "--no-remote", "--remote-debugging-port", "0"];
      const program = desk.start(path, headed ? args : [...args, "--headless"]);
      const socket = new WebSocket(`${await printed(program, /ws:\/\/\S+(?=\s)/)}/session`);
      await once(socket, "open");
      const firefox = new FirefoxProcess(desk, socket);
      await firefox.send("session.new", {
        capabilities: { alwaysMatch: { unhandledPromptBehavior: { default: "accept", file: "dismiss" } } },
      });
      return firefox;
    } catch (error) {
      await desk.close();
      throw error;
    }
  }

  get isRunning(): boolean {
    return this.socket.readyState === WebSocket.OPEN;
  }

  send<Result>(method: string, params: object): Promise<Result> {
    if (!this.isRunning) return Promise.reject(new Error("Firefox has closed."));
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, ({ result, error, message }) => {
        this.waiting.delete(id);
        if (error) reject(new Error(`${method}: ${message ?? error}`));
        else resolve(result as Result);
      });
      this.socket.send(JSON.stringify({ id, method, params }));
    });
  }

  async close(): Promise<void> {
    await this.desk.close();
    this.socket.terminate();
  }
}
