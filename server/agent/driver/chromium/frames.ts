import type { CDPSession, Frame, Page } from "playwright-core";
import { PAGE_API, type PageApi } from "../../injected/api";
import { type ApiResult, type FrameHandle, type FramePlace, MAX_FRAMES, type PageFrames } from "../driver";

interface Handle extends FrameHandle {
  session: CDPSession;
  contextId: number;
}

/** It speaks the DevTools protocol itself because Playwright's `evaluate` counts as a user gesture. */
export class Frames implements PageFrames {
  private readonly handles = new Map<string, Handle>();
  /** Each session, with the id of the frame at its root. */
  private readonly roots = new Map<CDPSession, string>();
  private readonly remote = new Map<Frame, CDPSession>();
  private attaching: Promise<void> = Promise.resolve();

  constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
    private readonly prepare: (session: CDPSession) => Promise<unknown>,
  ) {}

  async attach(): Promise<void> {
    await this.watch(this.session);
    this.page.on("framenavigated", (frame) => {
      if (frame.parentFrame()) this.attaching = this.attaching.then(() => this.attachRemote(frame));
    });
  }

  private async attachRemote(frame: Frame): Promise<void> {
    if (this.remote.has(frame)) return;
    try {
      const session = await this.page.context().newCDPSession(frame);
      this.remote.set(frame, session);
      session.on("close", () => {
        this.remote.delete(frame);
        this.roots.delete(session);
        this.forget(session);
      });
      await this.watch(session);
    } catch {
      // The frame shares its parent's process and session, or it has gone.
    }
  }

  private async watch(session: CDPSession): Promise<void> {
    session.on("Runtime.executionContextCreated", ({ context }) => {
      const { isDefault, frameId } = context.auxData ?? {};
      if (!isDefault || !frameId || context.origin.startsWith("chrome-error")) return;
      this.handles.set(context.uniqueId, { session, contextId: context.id, frameId, origin: context.origin });
    });
    session.on("Runtime.executionContextDestroyed", (event) =>
      this.handles.delete(event.executionContextUniqueId),
    );
    session.on("Runtime.executionContextsCleared", () => this.forget(session));
    const [{ frameTree }] = await Promise.all([
      session.send("Page.getFrameTree"),
      session.send("Runtime.enable"),
      this.prepare(session),
    ]);
    this.roots.set(session, frameTree.frame.id);
  }

  private forget(session: CDPSession): void {
    for (const [id, handle] of this.handles) if (handle.session === session) this.handles.delete(id);
  }

  isMain(handle: FrameHandle): boolean {
    return handle.frameId === this.roots.get(this.session);
  }

  /** One for each of the page's processes. */
  async sessions(): Promise<CDPSession[]> {
    return [...new Set([this.session, ...(await this.all()).map(({ session }) => session)])];
  }

  async all(): Promise<Handle[]> {
    await this.attaching;
    return [...this.handles.values()]
      .sort((a, b) => Number(this.isMain(b)) - Number(this.isMain(a)))
      .slice(0, MAX_FRAMES);
  }

  async call<Name extends keyof PageApi>(
    { session, contextId }: Handle,
    name: Name,
    ...args: Parameters<PageApi[Name]>
  ): Promise<ApiResult<Name> | null> {
    const answer = await session
      .send("Runtime.evaluate", {
        expression: `${PAGE_API}.${name}(...${JSON.stringify(args)})`,
        contextId,
        awaitPromise: true,
        returnByValue: true,
      })
      .catch(() => null);
    return answer && !answer.exceptionDetails ? (answer.result.value ?? null) : null;
  }

  async place(frameId: string): Promise<FramePlace | null> {
    if (frameId === this.roots.get(this.session)) {
      return { x: 0, y: 0, width: 0, height: 0, ...this.page.viewportSize(), scale: 1 };
    }
    for (const [session, rootId] of this.roots) {
      if (rootId === frameId) continue;
      const model = await session
        .send("DOM.getFrameOwner", { frameId })
        .then(({ backendNodeId }) => session.send("DOM.getBoxModel", { backendNodeId }))
        .then((answer) => answer.model)
        .catch(() => null);
      const root = model && (await this.place(rootId));
      if (!model || !root) continue;
      const [left = 0, top = 0, right = 0, , , bottom = 0] = model.content;
      const [outerLeft = 0, , outerRight = 0] = model.border;
      return {
        x: root.x + left * root.scale,
        y: root.y + top * root.scale,
        width: (right - left) * root.scale,
        height: (bottom - top) * root.scale,
        scale: (root.scale * (outerRight - outerLeft)) / (model.width || 1),
      };
    }
    return null;
  }
}
