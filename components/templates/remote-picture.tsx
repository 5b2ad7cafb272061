import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
} from "react";
import type { RecordedInput } from "@/core/template/recording";

const SENT_KEYS = /^(Enter|Tab|Escape|Backspace|Delete|Home|End|Page(Up|Down)|Arrow\w+)$/;
/** One more than the server takes, so that it refuses a long paste, and the socket's own limit is never met. */
const LONGEST_SENT = 501;
/** A wheel's many small turns are sent as one scroll, this often. */
const WHEEL_MS = 200;
const LINE_PIXELS = 40;
const MAX_SCROLL = 5000;

/** The live picture. An unseen text field over it takes the inputs, so that pasting and input methods work. */
export function RemotePicture({
  url,
  onInput,
}: {
  url: string;
  onInput(input: RecordedInput): void;
}): ReactNode {
  const hintId = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const scroll = useEffectEvent((pixels: number) => onInput({ type: "scroll", pixels }));

  // React's own wheel listener is passive, and could not keep this page from scrolling too.
  useEffect(() => {
    const listening = new AbortController();
    let turned = 0;
    const turn = (event: WheelEvent): void => {
      event.preventDefault();
      turned += event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS);
    };
    field.current?.addEventListener("wheel", turn, { passive: false, signal: listening.signal });
    const timer = setInterval(() => {
      if (Math.abs(turned) >= 1) scroll(Math.round(Math.max(-MAX_SCROLL, Math.min(MAX_SCROLL, turned))));
      turned = 0;
    }, WHEEL_MS);
    return () => {
      listening.abort();
      clearInterval(timer);
    };
  }, []);

  function click({ currentTarget, clientX, clientY }: MouseEvent): void {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const within = (share: number): number => Math.min(1, Math.max(0, share));
    onInput({ type: "click", x: within((clientX - left) / width), y: within((clientY - top) / height) });
  }

  function press(event: KeyboardEvent): void {
    const { key, shiftKey, nativeEvent } = event;
    if (nativeEvent.isComposing || !SENT_KEYS.test(key) || (key === "Tab" && shiftKey)) return;
    event.preventDefault();
    onInput({ type: "key", key });
  }

  function take(typed: HTMLTextAreaElement): void {
    if (typed.value) onInput({ type: "text", text: typed.value.slice(0, LONGEST_SENT) });
    typed.value = "";
  }

  return (
    <div className="space-y-2">
      <div className="relative mx-auto w-fit overflow-hidden rounded-lg border outline-accent outline-offset-2 focus-within:outline-2">
        {/* biome-ignore lint/performance/noImgElement: clicks are measured against the picture's own shape */}
        <img src={url} alt="The game, live" className="block max-h-[75dvh] max-w-full" />
        <textarea
          ref={field}
          aria-label="Click and type in the game"
          aria-describedby={hintId}
          autoCapitalize="off"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          className="absolute inset-0 size-full cursor-pointer resize-none opacity-0"
          onClick={click}
          onKeyDown={press}
          onInput={({ currentTarget, nativeEvent }) => nativeEvent.isComposing || take(currentTarget)}
          onCompositionEnd={({ currentTarget }) => take(currentTarget)}
        />
      </div>
      <p id={hintId} className="text-muted text-xs">
        Keys and the wheel go to the game, Tab included. Shift+Tab leaves the picture.
      </p>
    </div>
  );
}
