import { describePatch, type Patch, type Risk } from "../healing/patch";
import { oneLine } from "../text/text";

export const GITHUB_API = "https://api.github.com";

export interface PullRequest {
  number: number;
  url: string;
  state: "open" | "merged" | "closed";
}

export const PLACEHOLDERS = ["summary", "template", "reason", "confidence", "risk", "diff", "url"] as const;
const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;
const MAX_DIFF_LENGTH = 8000;

export const DEFAULT_BODY = `Playproof proved a patch to {{template}}: {{summary}}

{{reason}}

Confidence {{confidence}}, risk {{risk}}. [See the pictures]({{url}}).

{{diff}}
`;

export function unknownPlaceholder(body: string): string | undefined {
  return [...body.matchAll(PLACEHOLDER)].find(([, name]) => !PLACEHOLDERS.some((one) => one === name))?.[0];
}

/** It is also the commit's message, where no mark-up can keep a game's "fixes #1" from acting. So it quotes no game. */
export function pullTitle({ type, index }: Patch, path: string): string {
  return oneLine(`Heal step ${index + 1} of ${path} (${type})`, 200);
}

/** More backticks than the text has in a row, so that nothing in it can end the code. */
function fenceFor(text: string, least: number): string {
  return "`".repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}

function asCode(text: string): string {
  const line = oneLine(text, 400);
  return `${fenceFor(line, 1)} ${line} ${fenceFor(line, 1)}`;
}

interface Subject {
  patch: Patch;
  risk: Risk;
  template: string;
  diff: string[];
  url: string;
}

/** Whatever may come from a game is set as code, where GitHub makes no link, picture or mention of it. */
export function pullBody(body: string, { patch, risk, template, diff, url }: Subject): string {
  const lines = diff
    .join("\n")
    .slice(0, MAX_DIFF_LENGTH)
    .replace(/\p{Cs}$/u, "");
  const values: Record<(typeof PLACEHOLDERS)[number], string> = {
    summary: asCode(describePatch(patch)),
    template: asCode(template),
    reason: asCode(patch.reason),
    confidence: String(patch.confidence),
    risk,
    diff: `\n\n${fenceFor(lines, 3)}diff\n${lines}\n${fenceFor(lines, 3)}\n\n`,
    url,
  };
  return body.replace(PLACEHOLDER, (_, name: keyof typeof values) => values[name]);
}

/** What a template's link to a repository starts from. */
export const NEW_LINK = {
  apiUrl: GITHUB_API,
  repository: "",
  branch: "",
  path: "",
  body: DEFAULT_BODY,
  autoMerge: false,
};
