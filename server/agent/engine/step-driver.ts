import { drawnNode, findRef, nameOf, type Snapshot, type SnapshotNode } from "@/core/engine/snapshot";
import {
  click,
  concat,
  FRAME_MS,
  framesIn,
  idle,
  performed,
  pressKey,
  type Timeline,
} from "@/core/input/gesture";
import { type Box, centerOf, distance, intersect, type Point } from "@/core/screen/geometry";
import type { ElementCommand } from "../injected/api";
import { VIEWPORTS } from "../page/devices";
import type { GamePage } from "../page/game-page";
import { readText } from "../vision/ocr";
import { StepError } from "./failure";
import { type PageAction, perform } from "./page-actions";
import { idOf, readSnapshot } from "./read-snapshot";

const POLL_MS = 100;
/** A target that slides in gets this many looks to come to rest. One that never rests is clicked as it is. */
const MAX_SETTLING_LOOKS = 12;

/**
 * A step's hands and eyes, on either clock. Its budget counts the time given to the page, and not
 * our own work, so that a busy machine fails no step.
 */
export class StepDriver {
  readonly actions: PageAction[] = [];
  /** The field that was set last: its form is the one to submit. */
  lastField: SnapshotNode | null = null;
  /** The step before was a form step, so a picker that is open is its doing. */
  followsFormStep = false;
  /** Told of what a step has found, and of the screen around it, before the step acts. */
  onTarget?: (target: SnapshotNode | null, nodes: SnapshotNode[]) => Promise<void>;
  elapsedMs = 0;
  private endsAtMs = 0;

  constructor(
    readonly page: GamePage,
    /** What `today` means. */
    readonly nowMs: number,
  ) {}

  allow(ms: number): void {
    this.endsAtMs = this.elapsedMs + ms;
  }

  get leftMs(): number {
    return this.endsAtMs - this.elapsedMs;
  }

  isSecret(text: string): boolean {
    return this.page.tab.host.keeper.isIn(text);
  }

  async act(action: PageAction): Promise<boolean> {
    this.page.tab.host.deadline.check();
    this.actions.push(action.type === "command" ? { ...action, id: undefined } : action);
    if (action.type === "play") this.elapsedMs += action.timeline.frames * FRAME_MS;
    return perform(this.page, action, true);
  }

  async play(...parts: Timeline[]): Promise<void> {
    await this.act({ type: "play", timeline: concat(...parts) });
  }

  wait(ms = POLL_MS): Promise<void> {
    return this.play(idle(Math.max(1, framesIn(ms))));
  }

  press(key: string, times = 1): Promise<void> {
    return this.play(...Array.from({ length: times }, () => pressKey(key, 1)));
  }

  /** A frame passes after each character, so that a mask or a framework can move the caret. */
  async type(text: string): Promise<void> {
    for (const character of text) {
      await this.act({ type: "type", text: character });
      await this.wait(0);
    }
  }

  async command(node: SnapshotNode, command: ElementCommand): Promise<void> {
    const [frame = 0, ...path] = node.path;
    if (!(await this.act({ type: "command", frame, id: idOf(node), path, command })))
      throw new StepError("not-found", `"${nameOf(node)}" went away before it could be used.`);
  }

  snapshot(selector: string | null = null): Promise<Snapshot> {
    return readSnapshot(this.page.tab, selector);
  }

  /** Text that is part of a canvas's picture. */
  async recognise(): Promise<SnapshotNode[]> {
    const { surface, surfaceKind } = await this.page.tab.readScreen();
    const texts = surfaceKind === "canvas" ? await readText(await this.page.picture(), surface) : [];
    return texts.flatMap(({ text, box }, index) => (box ? [drawnNode("ocr", text, box, index)] : []));
  }

  /** Looks until `read` gives something, for as long as the step and `patienceMs` allow. */
  async until<T>(
    read: (snapshot: Snapshot) => T,
    patienceMs = this.leftMs,
    selector: string | null = null,
  ): Promise<T> {
    const endsAtMs = this.elapsedMs + Math.min(patienceMs, this.leftMs);
    for (; ; await this.wait()) {
      const result = read(await this.snapshot(selector));
      if (result || this.elapsedMs >= endsAtMs) return result;
    }
  }

  /** Brings a node into view, waits for it to rest, and gives the point to press. */
  async aim(target: SnapshotNode, boxOf = (node: SnapshotNode): Box => node.bbox): Promise<Point> {
    const viewport = { x: 0, y: 0, ...VIEWPORTS[this.page.tab.host.device] };
    const pointOf = (node: SnapshotNode): Point => centerOf(intersect(boxOf(node), viewport));
    if (target.aria_role === "canvas") return pointOf(target);
    let node = target;
    for (let looks = 0; looks < MAX_SETTLING_LOOKS; looks++) {
      if (!node.in_viewport) await this.command(node, { name: "reveal" });
      const before = pointOf(node);
      await this.play({
        inputs: node.in_viewport ? [{ frame: 0, type: "pointermove", ...before }] : [],
        frames: 2,
      });
      const now = findRef(await this.snapshot(), node);
      if (!now?.visible)
        throw new StepError("not-found", `"${nameOf(node)}" went away before it could be clicked.`);
      node = now;
      if (node.in_viewport && !node.covered && distance(before, pointOf(node)) < 2) break;
    }
    if (node.covered || !node.in_viewport)
      throw new StepError("covered", `Something lies over "${nameOf(node)}".`);
    return pointOf(node);
  }

  clickAt(point: Point, times = 1): Promise<void> {
    const quick = { inputs: click(point).inputs.map((input, frame) => ({ ...input, frame })), frames: 2 };
    return times > 1
      ? this.play(...Array.from({ length: times }, () => quick))
      : this.play(performed(click(point)), idle(1));
  }

  async click(node: SnapshotNode, times = 1): Promise<void> {
    await this.clickAt(await this.aim(node), times);
  }
}
