import type { EventEmitter } from "node:events";
import type { WebSocket } from "ws";
import { z } from "zod";
import type { Size } from "@/core/screen/geometry";
import type { PageApi } from "../../injected/api";
import { type LineCall, type LineMessage, TOP_FRAME } from "../../injected/line/messages";
import {
  type ApiResult,
  type FrameHandle,
  type FramePlace,
  MAX_FRAMES,
  type PageEvents,
  type PageFrames,
} from "../driver";

/** The game shares its page with our script, and can write on the line too. */
const MESSAGE: z.ZodType<LineMessage> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("answer"), id: z.number(), value: z.unknown().optional() }),
  z.object({ type: z.literal("console"), level: z.enum(["error", "warning", "info"]), text: z.string() }),
  z.object({ type: z.literal("exception"), text: z.string(), stack: z.string() }),
  z.object({ type: z.literal("refused"), source: z.enum(["popup", "download"]), text: z.string() }),
]);

function read(data: unknown): LineMessage | undefined {
  try {
    return MESSAGE.parse(JSON.parse(String(data)));
  } catch {
    return undefined;
  }
}

/** The line to one document. It closes when the document goes. */
class Line implements FrameHandle {
  private readonly waiting = new Map<number, (value: unknown) => void>();
  private lastId = 0;

  constructor(
    private readonly socket: WebSocket,
    readonly frameId: string,
    readonly origin: string,
    events: EventEmitter<PageEvents>,
  ) {
    socket.on("error", () => socket.terminate());
    socket.on("close", () => {
      for (const answer of this.waiting.values()) answer(null);
    });
    socket.on("message", (data) => {
      const message = read(data);
      if (message?.type === "answer") this.waiting.get(message.id)?.(message.value ?? null);
      else if (message?.type === "console") events.emit("console", message.level, message.text);
      else if (message?.type === "exception") events.emit("exception", message.text, message.stack);
      else if (message) events.emit("refused", message.source, message.text);
    });
  }

  call<Value>(name: string, args: unknown[]): Promise<Value | null> {
    if (this.socket.readyState !== this.socket.OPEN) return Promise.resolve(null);
    const call: LineCall = { id: ++this.lastId, name, args };
    this.socket.send(JSON.stringify(call));
    return new Promise<unknown>((resolve) => this.waiting.set(call.id, resolve)).finally(() =>
      this.waiting.delete(call.id),
    ) as Promise<Value | null>;
  }

  drop(): void {
    this.socket.terminate();
  }
}

export class Frames implements PageFrames {
  private readonly lines = new Map<string, Line>();

  constructor(
    private readonly events: EventEmitter<PageEvents>,
    private readonly viewport: () => Size,
  ) {}

  /** A frame's new document takes the place of its old one. */
  add(socket: WebSocket, frameId: string, origin: string): void {
    const line = new Line(socket, frameId, origin, this.events);
    this.lines.get(frameId)?.drop();
    this.lines.set(frameId, line);
    socket.on("close", () => this.lines.get(frameId) === line && this.lines.delete(frameId));
  }

  /** The page is getting another document. */
  forgetAll(): void {
    for (const line of this.lines.values()) line.drop();
    this.lines.clear();
  }

  /** Empties the page's caches and files, and gives the names of its databases. */
  async emptyStores(): Promise<string[]> {
    return z
      .array(z.string())
      .catch([])
      .parse(await this.lines.get(TOP_FRAME)?.call("emptyStores", []));
  }

  isMain({ frameId }: FrameHandle): boolean {
    return frameId === TOP_FRAME;
  }

  async all(): Promise<FrameHandle[]> {
    return [...this.lines.values()]
      .sort((a, b) => Number(this.isMain(b)) - Number(this.isMain(a)))
      .slice(0, MAX_FRAMES);
  }

  call<Name extends keyof PageApi>(
    line: FrameHandle,
    name: Name,
    ...args: Parameters<PageApi[Name]>
  ): Promise<ApiResult<Name> | null> {
    return (line as Line).call(name, args);
  }

  async place(frameId: string): Promise<FramePlace | null> {
    if (frameId === TOP_FRAME) return { x: 0, y: 0, ...this.viewport(), scale: 1 };
    const [, parentId = "", index] = /^(.+)\.(\d+)$/.exec(frameId) ?? [];
    const own = await this.lines.get(parentId)?.call<FramePlace>("placeOf", [Number(index)]);
    const parent = own && (await this.place(parentId));
    if (!own || !parent) return null;
    const { scale } = parent;
    return {
      x: parent.x + own.x * scale,
      y: parent.y + own.y * scale,
      width: own.width * scale,
      height: own.height * scale,
      scale: own.scale * scale,
    };
  }
}
