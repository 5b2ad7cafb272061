import type { CDPSession, Page } from "playwright-core";
import type { TimedInput } from "@/core/input/gesture";
import type { PageInput } from "../driver";

const MOUSE_EVENTS = {
  pointermove: "mouseMoved",
  pointerdown: "mousePressed",
  pointerup: "mouseReleased",
} as const;
const TOUCH_EVENTS = { pointermove: "touchMove", pointerdown: "touchStart", pointerup: "touchEnd" } as const;

/** On a touch screen the pointer is a finger, so it cannot hover. */
export class InputDevice implements PageInput {
  private pressed = false;
  private pointed = false;
  private readonly heldKeys = new Set<string>();

  constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
    private readonly touch: boolean,
  ) {}

  async send(input: TimedInput): Promise<void> {
    if ("key" in input) {
      const down = input.type === "keydown";
      await this.page.keyboard[down ? "down" : "up"](input.key);
      this.heldKeys[down ? "add" : "delete"](input.key);
      return;
    }
    if (input.type === "scroll") return;
    const { type, x, y } = input;
    if (type === "wheel") {
      await this.session.send("Input.dispatchMouseEvent", {
        type: "mouseWheel",
        x,
        y,
        deltaX: 0,
        deltaY: input.pixels,
      });
      return;
    }
    if (type !== "pointermove") this.pressed = type === "pointerdown";
    this.pointed = true;
    if (!this.touch) {
      await this.session.send("Input.dispatchMouseEvent", {
        type: MOUSE_EVENTS[type],
        x,
        y,
        button: this.pressed || type === "pointerup" ? "left" : "none",
        buttons: Number(this.pressed),
        clickCount: type === "pointermove" ? 0 : 1,
      });
    } else if (this.pressed || type === "pointerup") {
      const touchPoints = type === "pointerup" ? [] : [{ x, y }];
      await this.session.send("Input.dispatchTouchEvent", { type: TOUCH_EVENTS[type], touchPoints });
    }
  }

  type(text: string): Promise<void> {
    return this.page.keyboard.type(text);
  }

  async reset(): Promise<void> {
    for (const key of [...this.heldKeys]) await this.send({ frame: 0, type: "keyup", key });
    if (this.pressed) await this.send({ frame: 0, type: "pointerup", x: -1, y: -1 });
    if (this.pointed) await this.send({ frame: 0, type: "pointermove", x: -1, y: -1 });
    this.pointed = false;
  }
}
