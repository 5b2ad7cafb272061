import type { CDPSession, Page } from "playwright-core";
import type { TimedInput } from "@/core/input/gesture";
import { keyOn, type Layout } from "@/core/input/layouts";
import type { Point } from "@/core/screen/geometry";
import type { PageInput } from "../driver";

const MOUSE_EVENTS = {
  pointermove: "mouseMoved",
  pointerdown: "mousePressed",
  pointerup: "mouseReleased",
} as const;
const TOUCH_EVENTS = { pointermove: "touchMove", pointerdown: "touchStart", pointerup: "touchEnd" } as const;

type Finger = Point & { id: number };

/** On a touch screen the pointer is a finger, so it cannot hover. */
export class InputDevice implements PageInput {
  private pressed = false;
  private pointed = false;
  private readonly fingers = new Map<boolean, Finger>();
  private readonly heldKeys = new Set<string>();

  constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
    private readonly touch: boolean,
    private readonly layout?: Layout,
  ) {}

  async send(input: TimedInput): Promise<void> {
    if ("key" in input) {
      const down = input.type === "keydown";
      const foreign = this.layout && keyOn(this.layout, input.key);
      if (foreign) {
        const { key, keyCode } = foreign;
        const event = { code: input.key, key, windowsVirtualKeyCode: keyCode, ...(down && { text: key }) };
        await this.session.send("Input.dispatchKeyEvent", { type: down ? "keyDown" : "keyUp", ...event });
      } else await this.page.keyboard[down ? "down" : "up"](input.key);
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
    if (this.touch) return this.moveFinger(type, { x, y }, input.isSecondFinger ?? false);
    if (type !== "pointermove") this.pressed = type === "pointerdown";
    this.pointed = true;
    await this.session.send("Input.dispatchMouseEvent", {
      type: MOUSE_EVENTS[type],
      x,
      y,
      button: this.pressed || type === "pointerup" ? "left" : "none",
      buttons: Number(this.pressed),
      clickCount: type === "pointermove" ? 0 : 1,
    });
  }

  /** A start or a move lists every finger that is down, and an end the one that lifts. */
  private async moveFinger(
    type: keyof typeof TOUCH_EVENTS,
    { x, y }: Point,
    isSecond: boolean,
  ): Promise<void> {
    const last = this.fingers.get(isSecond);
    if (!last && type !== "pointerdown") return;
    if (type === "pointerup") this.fingers.delete(isSecond);
    // As on a phone, a new touch gets the lowest free number, and a page lists touches in that order.
    else this.fingers.set(isSecond, { x, y, id: last?.id ?? Number(this.fingers.get(!isSecond)?.id === 0) });
    const lifted = last && this.fingers.size > 0 ? [last] : [];
    const touchPoints = type === "pointerup" ? lifted : [...this.fingers.values()];
    await this.session.send("Input.dispatchTouchEvent", { type: TOUCH_EVENTS[type], touchPoints });
  }

  type(text: string): Promise<void> {
    return this.page.keyboard.type(text);
  }

  async reset(): Promise<void> {
    for (const key of [...this.heldKeys]) await this.send({ frame: 0, type: "keyup", key });
    for (const [isSecond, finger] of [...this.fingers]) await this.moveFinger("pointerup", finger, isSecond);
    if (this.pressed) await this.send({ frame: 0, type: "pointerup", x: -1, y: -1 });
    if (this.pointed) await this.send({ frame: 0, type: "pointermove", x: -1, y: -1 });
    this.pointed = false;
  }
}
