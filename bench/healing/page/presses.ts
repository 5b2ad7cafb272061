const PRESSES = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"] as const;

/** Keeps real presses that pass the test from the page's own code. `instead` hears each such click. */
export function swallowPresses(test: (event: MouseEvent) => boolean, instead?: () => void): void {
  for (const type of PRESSES)
    window.addEventListener(
      type,
      (event) => {
        if (!event.isTrusted || !test(event)) return;
        event.stopImmediatePropagation();
        if (type !== "pointerdown") event.preventDefault();
        if (type === "click") instead?.();
      },
      true,
    );
}

export function onPress(test: (event: MouseEvent) => boolean, hear: (x: number, y: number) => void): void {
  window.addEventListener(
    "pointerdown",
    (event) => {
      if (test(event)) hear(Math.round(event.clientX), Math.round(event.clientY));
    },
    true,
  );
}
