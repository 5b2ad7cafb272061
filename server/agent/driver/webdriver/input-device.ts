import type { TimedInput } from "@/core/input/gesture";
import type { Point, Size } from "@/core/screen/geometry";
import type { BrowserWindow } from "@/server/platform/browser/webdriver/browser";
import type { PageInput } from "../driver";
import { keyValue } from "./keys";

/** WebDriver's pointer cannot leave the page, so it rests in the corner. */
const REST: Point = { x: 0, y: 0 };

export class InputDevice implements PageInput {
  private pressed = false;
  private at: Point | null = null;
  private readonly heldKeys = new Set<string>();

  constructor(
    private readonly act: BrowserWindow["act"],
    private readonly viewport: () => Size,
  ) {}

  async send(input: TimedInput): Promise<void> {
    if ("key" in input) {
      const down = input.type === "keydown";
      const actions = [{ type: down ? "keyDown" : "keyUp", value: keyValue(input.key) }];
      await this.act({ type: "key", id: "keys", actions });
      this.heldKeys[down ? "add" : "delete"](input.key);
      return;
    }
    if (input.type === "scroll") return;
    const { width, height } = this.viewport();
    const inside = (value: number, size: number): number =>
      Math.min(size - 1, Math.max(0, Math.round(value)));
    const point = { x: inside(input.x, width), y: inside(input.y, height) };
    if (input.type === "wheel") {
      const actions = [
        { type: "scroll", ...point, deltaX: 0, deltaY: Math.round(input.pixels), duration: 0 },
      ];
      return this.act({ type: "wheel", id: "wheel", actions });
    }
    const isThere = this.at?.x === point.x && this.at.y === point.y;
    const actions: object[] = isThere ? [] : [{ type: "pointerMove", ...point, duration: 0 }];
    if (input.type !== "pointermove") {
      this.pressed = input.type === "pointerdown";
      actions.push({ type: this.pressed ? "pointerDown" : "pointerUp", button: 0 });
    }
    this.at = point;
    if (actions.length > 0) await this.act({ type: "pointer", id: "mouse", actions });
  }

  async type(text: string): Promise<void> {
    const actions = [...text].flatMap((character) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value: keyValue(character) })),
    );
    await this.act({ type: "key", id: "keys", actions });
  }

  async reset(): Promise<void> {
    for (const key of [...this.heldKeys]) await this.send({ frame: 0, type: "keyup", key });
    await this.send({ frame: 0, type: this.pressed ? "pointerup" : "pointermove", ...REST });
  }
}
