import { type Direction, ScrollCoordinator, scrollers } from "@/core/engine/scroll-coordinator";
import { findRef, type Snapshot, type SnapshotNode } from "@/core/engine/snapshot";
import type { StepDriver } from "./step-driver";

/** Of a box's height, so that no row is skipped. */
const PAGE_SHARE = 0.8;
const MAX_BOXES = 3;

/** Pages through the boxes that scroll, for what a list makes only as it comes into view. */
export class ScrollSearch {
  private readonly coordinator = new ScrollCoordinator();

  constructor(private readonly driver: StepDriver) {}

  /** Gives the pixels that it moved. */
  async scroll(
    box: SnapshotNode,
    direction: Direction,
    pixels = box.bbox.height * PAGE_SHARE,
  ): Promise<number> {
    const { driver } = this;
    await driver.command(box, { name: "scroll", by: direction * pixels });
    await driver.wait(50);
    const top = findRef(await driver.snapshot(), box)?.scroll?.top;
    const movedBy = top === undefined ? 0 : top - (box.scroll?.top ?? 0);
    this.coordinator.record(box.ref, direction, movedBy);
    return movedBy;
  }

  /** Scrolls once more. False when no scroll is left that could help. `fresh` is what a click has just opened. */
  async advance(snapshot: Snapshot, fresh: SnapshotNode[] = []): Promise<boolean> {
    for (const box of scrollers(snapshot, fresh).slice(0, MAX_BOXES)) {
      const direction = this.coordinator.nextDirection(box.ref);
      if (!direction) continue;
      await this.scroll(box, direction);
      return true;
    }
    return false;
  }
}
