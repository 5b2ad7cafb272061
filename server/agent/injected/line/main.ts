import { PAGE_API } from "../api";
import { holdAnimations } from "./hold-animations";
import { LINE_PATH, type LineCall, type LineMessage, type LineSettings, TOP_FRAME } from "./messages";
import { relayEvents } from "./relay-events";
import { setUpVisitor } from "./visitor";

const { parse, stringify } = JSON;

/** Such as `top.0.2`. A frame in a shadow tree is not among its parent's, and gets -1. */
function frameIdOf(frame: Window): string {
  const { parent } = frame;
  if (parent === frame) return TOP_FRAME;
  const siblings = Array.from({ length: parent.length }, (_, index) => parent[index]);
  return `${frameIdOf(parent)}.${siblings.indexOf(frame)}`;
}

function placeOf(index: number): object | null {
  const owners = document.querySelectorAll<HTMLIFrameElement>("iframe, frame, object");
  const owner = [...owners].find(({ contentWindow }) => contentWindow && contentWindow === window[index]);
  if (!owner?.offsetWidth) return null;
  const { x, y, width } = owner.getBoundingClientRect();
  const scale = width / owner.offsetWidth;
  const { clientLeft, clientTop, clientWidth, clientHeight } = owner;
  return {
    x: x + clientLeft * scale,
    y: y + clientTop * scale,
    width: clientWidth * scale,
    height: clientHeight * scale,
    scale,
  };
}

/** Gives the names of the databases, which cannot be deleted while the game has them open. */
async function emptyStores(): Promise<(string | undefined)[]> {
  const emptyCaches = async (): Promise<unknown> =>
    Promise.all((await caches.keys()).map((name) => caches.delete(name)));
  const emptyFiles = async (): Promise<void> => {
    const root = (await navigator.storage.getDirectory()) as FileSystemDirectoryHandle & {
      keys(): AsyncIterable<string>;
    };
    for await (const name of root.keys()) await root.removeEntry(name, { recursive: true });
  };
  // A page that is not secure has neither.
  await Promise.allSettled([emptyCaches(), emptyFiles()]);
  return (await indexedDB.databases()).map(({ name }) => name);
}

/**
 * Runs before the page script in Firefox and WebKit. It does what Chromium's own protocol does there: it
 * takes calls, which count as no gesture, and tells of errors and console lines.
 */
export function connect(settings: LineSettings): void {
  document.currentScript?.remove();
  const query = new URLSearchParams({ frame: frameIdOf(window), url: location.href });
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${LINE_PATH}line?${query}`);
  const send = socket.send.bind(socket);
  let early: string[] | null = [];
  const tell = (message: LineMessage): void =>
    void (early?.push(stringify(message)) ?? send(stringify(message)));
  socket.onopen = (): void => {
    early?.forEach(send);
    early = null;
  };
  socket.onmessage = async ({ data }): Promise<void> => {
    const { id, name, args }: LineCall = parse(data);
    try {
      const call = Reflect.get({ placeOf, emptyStores }, name) ?? Reflect.get(window, PAGE_API)[name];
      tell({ type: "answer", id, value: await call(...args) });
    } catch {
      tell({ type: "answer", id });
    }
  };
  relayEvents(tell);
  setUpVisitor(settings);
  if (settings.holdsAnimations) holdAnimations();
}
