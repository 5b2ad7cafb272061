import type { StreamedFile } from "../storage/evidence-store";

const MAX_HEADING_BYTES = 2048;

function damaged(): never {
  throw new Error("The backup is damaged: its evidence cannot be unpacked.");
}

/** Each file is a line with its size and key, and then its bytes. */
export async function* packFile(key: string, { size, content }: StreamedFile): AsyncIterable<Uint8Array> {
  yield Buffer.from(`${size} ${key}\n`);
  yield* content;
}

/** Read each file's content to its end before asking for the next. */
export async function* unpackFiles(
  part: AsyncIterable<Buffer>,
): AsyncIterable<StreamedFile & { key: string }> {
  const chunks = part[Symbol.asyncIterator]();
  let held: Buffer = Buffer.alloc(0);

  async function readMore(): Promise<boolean> {
    const { done, value } = await chunks.next();
    if (!done) held = held.length > 0 ? Buffer.concat([held, value]) : value;
    return !done;
  }
  function take(most: number): Buffer {
    const piece = held.subarray(0, most);
    held = held.subarray(piece.length);
    return piece;
  }
  async function* content(size: number): AsyncIterable<Buffer> {
    for (let left = size; left > 0; ) {
      if (held.length === 0 && !(await readMore())) damaged();
      const piece = take(left);
      left -= piece.length;
      yield piece;
    }
  }

  try {
    while (held.length > 0 || (await readMore())) {
      while (!held.includes("\n")) if (held.length > MAX_HEADING_BYTES || !(await readMore())) damaged();
      const [, size, key] = /^(\d+) (\S+)\n$/.exec(take(held.indexOf("\n") + 1).toString()) ?? [];
      yield { key: key ?? damaged(), size: Number(size), content: content(Number(size)) };
    }
  } finally {
    await chunks.return?.();
  }
}
