/** Parts of a script, each function before those inside it. A function's first range is the whole of it. */
export interface ScriptRun {
  url: string;
  functions: { ranges: { startOffset: number; endOffset: number; count: number }[] }[];
}

interface Script {
  /** For each character: the innermost function that it is known to be in, and whether it has run. */
  owners: Uint32Array;
  ran: Uint8Array;
  /** Each function's number, by its range. */
  functions: Map<string, number>;
}

/** Which characters of a game's scripts have run, over any number of loads. */
export class CodeShare {
  private readonly scripts = new Map<string, Script[]>();

  /** Gives how many functions ran some part for the first time. */
  add(runs: ScriptRun[]): number {
    let news = 0;
    for (const { url, functions } of runs) {
      const script = this.scriptFor(url, functions[0]?.ranges[0]);
      for (const { ranges } of script ? functions : []) news += Number(script && paint(script, ranges));
    }
    return news;
  }

  /** A page's inline scripts share its address. A first report begins with the whole script, and a later one may not. */
  private scriptFor(url: string, first?: { startOffset: number; endOffset: number }): Script | undefined {
    if (!first) return undefined;
    const known = this.scripts.get(url) ?? [];
    const script =
      known.find(({ functions }) => functions.has(`${first.startOffset} ${first.endOffset}`)) ??
      (first.startOffset > 0 ? known.findLast(({ ran }) => ran.length >= first.endOffset) : undefined);
    if (script || first.startOffset > 0) return script;
    const size = first.endOffset;
    const added = { owners: new Uint32Array(size), ran: new Uint8Array(size), functions: new Map() };
    this.scripts.set(url, [...known, added]);
    return added;
  }

  /** From 0 to 1; null if no script has been seen. */
  get share(): number | null {
    const all = [...this.scripts.values()].flat();
    const size = all.reduce((sum, { ran }) => sum + ran.length, 0);
    const run = all.reduce((sum, { ran }) => ran.reduce((count, flag) => count + flag, sum), 0);
    return size > 0 ? Math.round((100 * run) / size) / 100 : null;
  }
}

/** Marks what ran of one function, apart from the functions inside it. Tells whether any of that is new. */
function paint({ owners, ran, functions }: Script, ranges: ScriptRun["functions"][0]["ranges"]): boolean {
  const [whole] = ranges;
  if (!whole) return false;
  const { startOffset: start, endOffset: end } = whole;
  const id = functions.get(`${start} ${end}`) ?? functions.size + 1;
  if (id > functions.size) {
    functions.set(`${start} ${end}`, id);
    owners.fill(id, start, end);
    ran.fill(0, start, end);
  }
  if (ranges.every(({ count }) => count === 0)) return false;
  const now = new Uint8Array(end - start);
  for (const { startOffset, endOffset, count } of ranges)
    now.fill(Number(count > 0), startOffset - start, endOffset - start);
  let isNew = false;
  for (let at = start; at < end; at++) {
    if (owners[at] !== id || !now[at - start] || ran[at]) continue;
    ran[at] = 1;
    isNew = true;
  }
  return isNew;
}
