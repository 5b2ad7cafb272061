import type { PadState } from "./api";

const BUTTONS = 17;

let pad: object | null = null;

/** No browser lets a program plug a pad in, so the page is shown a standard one in the first of the four places. */
export function setGamepad(state: PadState | null): void {
  const was = pad;
  pad = state && {
    id: "Playproof pad (STANDARD GAMEPAD)",
    index: 0,
    connected: true,
    mapping: "standard",
    timestamp: performance.now(),
    axes: [...state.stick, 0, 0],
    buttons: Array.from({ length: BUTTONS }, (_, index) => {
      const pressed = state.buttons.includes(index);
      return { pressed, touched: pressed, value: Number(pressed) };
    }),
    vibrationActuator: {
      effects: ["dual-rumble"],
      playEffect: async () => "complete",
      reset: async () => "complete",
    },
  };
  Navigator.prototype.getGamepads = () => [pad as Gamepad | null, null, null, null];
  if (Boolean(was) === Boolean(pad)) return;
  const event = new Event(pad ? "gamepadconnected" : "gamepaddisconnected");
  dispatchEvent(Object.assign(event, { gamepad: pad ?? { ...was, connected: false } }));
}
