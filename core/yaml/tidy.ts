/** Undoes what editors and pasting add. Every line keeps its number. */
export function tidy(text: string): string {
  return text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^[ \t]*```.*$/gm, "")
    .replace(/^[ \t\u00a0\u3000]+/gm, (indent) =>
      indent.replace(/[\t\u3000]/g, "  ").replace(/\u00a0/g, " "),
    );
}

/** No text can be matched in two ways, or a quote that is never closed would take for ever to give up on. */
const QUOTED = /^(?:"(?:\\.|[^\\"])*"|'(?:''|[^'])*'|[“”][^“”]*”|＂[^＂]*＂|‘[^‘’]*’)/s;
const NAME = /^[\wＡ-Ｚａ-ｚ０-９＿]+(?:[ -][\wＡ-Ｚａ-ｚ０-９＿]+)?(?=[ \u3000]*(?:：|:(?:[\s"“｛{]|$)))/u;
const SPACE = /^[ \t\u00a0\u3000]*/;

/**
 * Reads one line's YAML punctuation, whatever its width, and leaves its values as they were typed.
 * A YAML library cannot say where those are: to it, a line with full-width marks is one value.
 */
class Line {
  private out = "";
  private depth = 0;

  constructor(private rest: string) {}

  private take(pattern: RegExp): string {
    const taken = pattern.exec(this.rest)?.[0] ?? "";
    this.rest = this.rest.slice(taken.length);
    return taken;
  }

  private takeValue(): void {
    const quoted = this.take(QUOTED);
    if (quoted) this.out += /^["']/.test(quoted) ? quoted : JSON.stringify(quoted.slice(1, -1));
    else this.out += this.take(this.depth > 0 ? /^.[^,，、}｝\]］]*/s : /^.+/s).trimEnd();
  }

  narrowed(): string {
    this.out = this.take(/^ */) + (this.take(/^(－|[-‐–−ー](?=\s))/) && "- ");
    let expectsName = true;
    for (this.take(SPACE); this.rest; this.take(SPACE)) {
      const mark = this.rest[0]?.replace("、", ",").normalize("NFKC") ?? "";
      const name: string | false = expectsName && this.take(NAME);
      expectsName = false;
      if (name) this.out += `${name.normalize("NFKC")}${this.take(/^\s*[:：]/) && ": "}`;
      else if (mark === "#") this.out += ` #${this.take(/^.+/s).slice(1)}`;
      else if ("{[".includes(mark) || (this.depth > 0 && ",}]".includes(mark))) {
        this.take(/^./);
        this.depth += Number("{[".includes(mark)) - Number("}]".includes(mark));
        this.out += mark === "," ? ", " : mark;
        expectsName = "{,".includes(mark);
      } else this.takeValue();
    }
    return this.out;
  }
}

/** The text with the punctuation of a Japanese or Chinese keyboard, or a word processor, made plain. */
export function narrowPunctuation(text: string): string {
  return text
    .split("\n")
    .map((line) =>
      /[：，、｛｝［］－＃＿“”‘＂‐–−\u3000\u00a0Ａ-Ｚａ-ｚ]|^ *ー/.test(line)
        ? new Line(line).narrowed()
        : line,
    )
    .join("\n");
}
