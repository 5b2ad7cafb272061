import { createHash } from "node:crypto";
import { describeFailure } from "@/server/platform/github/client";
import { plainLine } from "../terminal/plain-text";
import type { Answer } from "./answer";
import type { Forge } from "./environment";
import { commentOnGitHub, setGitHubStatus } from "./github";
import { commentOnGitLab } from "./gitlab";

const DEEDS = {
  github: [
    { deed: setGitHubStatus, what: "The commit's status", needs: "the permission statuses: write" },
    { deed: commentOnGitHub, what: "The comment", needs: "the permission pull-requests: write" },
  ],
  gitlab: [{ deed: commentOnGitLab, what: "The comment", needs: "the scope api" }],
};

/** A refusal is only a warning: a fork's token may not write, and the exit status still holds the verdict. */
export async function tellForge(forge: Forge, told: Omit<Answer, "marker">): Promise<void> {
  const marker = `<!-- playproof ${createHash("sha256").update(told.name).digest("hex").slice(0, 16)} -->`;
  const answer = { ...told, marker, comment: `${marker}\n${told.comment}` };
  const posts = DEEDS[forge.kind].map(({ deed, what, needs }) =>
    deed(forge, answer).catch((error) => {
      const reason = plainLine(describeFailure(error, forge.token));
      process.stderr.write(`warning: ${what} was not posted. The token needs ${needs}. ${reason}\n`);
    }),
  );
  await Promise.all(posts);
}
