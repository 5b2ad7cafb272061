// IndexedDB holds more kinds of value than JSON does. Each is written as a pair: its kind, and its content.

type Encoded = [kind: string, content: unknown];

const BYTES_AT_ONCE = 0x8000;

function textOf(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE)
    text += String.fromCharCode(...bytes.subarray(at, at + BYTES_AT_ONCE));
  return btoa(text);
}

function bytesOf(text: unknown): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(String(text)), (character) => character.charCodeAt(0));
}

export async function encode(value: unknown): Promise<Encoded> {
  const all = (items: Iterable<unknown>): Promise<Encoded[]> => Promise.all([...items].map(encode));
  if (typeof value === "number" || typeof value === "bigint") return [typeof value, String(value)];
  if (typeof value !== "object" || value === null) return [typeof value, value];
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind === "Date") return [kind, Number(value)];
  if (value instanceof Blob) return ["Blob", [value.type, textOf(new Uint8Array(await value.arrayBuffer()))]];
  if (value instanceof ArrayBuffer) return [kind, textOf(new Uint8Array(value))];
  if (ArrayBuffer.isView(value))
    return [kind, textOf(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))];
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) return [kind, await all(value)];
  return ["Object", await all(Object.entries(value))];
}

export function decode(encoded: unknown): unknown {
  const [kind, content] = encoded as Encoded;
  const items = (): unknown[] => (content as unknown[]).map(decode);
  switch (kind) {
    case "number":
      return Number(content);
    case "bigint":
      return BigInt(String(content));
    case "undefined":
      return undefined;
    case "string":
    case "boolean":
    case "object":
      return content;
    case "Date":
      return new Date(Number(content));
    case "Blob":
      return new Blob([bytesOf((content as string[])[1])], { type: (content as string[])[0] });
    case "ArrayBuffer":
      return bytesOf(content).buffer;
    case "Array":
      return items();
    case "Set":
      return new Set(items());
    case "Map":
      return new Map(items() as [unknown, unknown][]);
    case "Object":
      return Object.fromEntries(items() as [string, unknown][]);
    default:
      return Reflect.construct(Reflect.get(window, kind), [bytesOf(content).buffer]);
  }
}
