import { mix } from "./hash";
import { patch } from "./patch";

/** These ask or allocate, and cannot change a picture. */
const PASSIVE = /^(constructor|get|is|check|create|delete|read|fence|client|wait|finish|flush|make)/;
/** In elements. Reading more would cost as much as drawing. */
const MAX_DATA = 2 ** 16;

const number = new Float64Array(1);
const words = new Int32Array(number.buffer);
const ids = new WeakMap<object, number>();
let lastId = 0;
let isListening = false;
/** Null once something was passed that the hash cannot stand for. */
let hash: number | null = 0;

function mixNumber(sum: number, value: number): number {
  number[0] = value;
  return mix(mix(sum, words[0] as number), words[1] as number);
}

/** A wasm engine passes its whole memory, followed by the start and length of the part that it means. */
function mixData(sum: number, data: ArrayLike<number>, start: unknown, length: unknown): number | null {
  const from = Number(start) || 0;
  const count = Number(length) || data.length - from;
  if (count > MAX_DATA) return null;
  let mixed = sum;
  for (let at = from; at < from + count; at++) mixed = mixNumber(mixed, data[at] as number);
  return mixed;
}

function mixArgument(sum: number, args: unknown[], index: number): number | null {
  const value = args[index];
  if (typeof value !== "object" || value === null) return mixNumber(sum, Number(value) || 0);
  if ("length" in value) return mixData(sum, value as ArrayLike<number>, args[index + 1], args[index + 2]);
  if (value instanceof ArrayBuffer) return mixData(sum, new Uint8Array(value), 0, 0);
  // A picture that becomes a texture may hold anything.
  if ("width" in value) return null;
  if (!ids.has(value)) ids.set(value, ++lastId);
  return mix(sum, ids.get(value) as number);
}

/** Keeps a hash of what the game tells WebGL. Twins that tell it the same draw the same, so neither need draw. */
export function trackDrawStream(): void {
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const methods = Object.entries(Object.getOwnPropertyDescriptors(prototype));
    for (const [call, [name, { value }]] of methods.entries()) {
      if (typeof value !== "function" || PASSIVE.test(name)) continue;
      patch(
        prototype,
        name,
        (original) =>
          function (this: unknown, ...args: unknown[]): unknown {
            if (isListening && hash !== null) {
              hash = mix(hash, call);
              for (let index = 0; index < args.length && hash !== null; index++)
                hash = mixArgument(hash, args, index);
            }
            return original.apply(this, args);
          },
      );
    }
  }
}

export function listenToDraws(listens: boolean): void {
  isListening = listens;
}

/** Of the calls since this was last asked. */
export function takeDrawHash(): number | null {
  const taken = hash;
  hash = 0;
  return taken;
}
