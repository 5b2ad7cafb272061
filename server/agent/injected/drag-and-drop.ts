import { isDraggable } from "./listeners";
import { listen, native } from "./native";

/**
 * The browser hands a dragged element to the window system, which a headless browser lacks. So the
 * rest of a drag that the page has begun is acted out here.
 */
export function actOutDragging(): void {
  let drag: { source: EventTarget; data: DataTransfer; over: EventTarget | null; accepted: boolean } | null =
    null;

  /** Tells whether the page cancelled the event, which is how it accepts a drop. */
  const send = (type: string, to: EventTarget | null, { clientX, clientY }: MouseEvent): boolean =>
    to?.dispatchEvent(
      new DragEvent(type, {
        bubbles: true,
        cancelable: true,
        composed: true,
        clientX,
        clientY,
        dataTransfer: drag?.data,
      }),
    ) === false;

  // Not captured, so that the page's own listeners have put their data in.
  native.addEventListener.call(window, "dragstart", (event) => {
    const { dataTransfer, defaultPrevented, isTrusted } = event as DragEvent;
    const [source] = event.composedPath();
    if (defaultPrevented || !isTrusted || !(source instanceof Element) || !isDraggable(source)) return;
    const data = new DataTransfer();
    for (const type of dataTransfer?.types ?? []) data.setData(type, dataTransfer?.getData(type) ?? "");
    drag = { source, data, over: null, accepted: false };
    event.preventDefault();
  });
  listen(window, ["mousemove", "mouseup"], (event) => {
    if (!drag || !(event instanceof MouseEvent)) return;
    const under = document.elementFromPoint(event.clientX, event.clientY);
    send("drag", drag.source, event);
    if (under !== drag.over) {
      send("dragenter", under, event);
      send("dragleave", drag.over, event);
      drag.over = under;
    }
    drag.accepted = send("dragover", under, event);
    if (event.type !== "mouseup") return;
    send(drag.accepted ? "drop" : "dragleave", under, event);
    send("dragend", drag.source, event);
    drag = null;
  });
}
