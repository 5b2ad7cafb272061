import { oneLine } from "@/core/text/text";
import { failureOf, type Message, post, type Sender } from "./sender";

const LIMITS = { header: 150, section: 3000 };
const SIGNS = { bad: "🔴", good: "🟢", neutral: "🟡" };

/** Slack reads these three as the start or end of a link or a mention, even where `mrkdwn` is off. */
function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Cut after escaping, which lengthens it, and never within an escape or a character. */
function plainText(text: string, limit: number): object {
  const safe = escaped(text);
  const cut = safe.length > limit ? `${safe.slice(0, limit - 1).replace(/&\w*$|\p{Cs}$/u, "")}…` : safe;
  return { type: "plain_text", text: cut, emoji: false };
}

function bodyOf({ title, lines, link, tone, workspace }: Message, pictureUrl?: string): string {
  const picture = pictureUrl
    ? [{ type: "image", image_url: pictureUrl, alt_text: "What the game showed" }]
    : [];
  return JSON.stringify({
    text: escaped(title),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      { type: "header", text: plainText(`${SIGNS[tone]} ${title}`, LIMITS.header) },
      {
        type: "section",
        text: plainText(lines.map((line) => oneLine(line, 400)).join("\n"), LIMITS.section),
      },
      ...picture,
      { type: "section", text: { type: "mrkdwn", text: `<${link}|Open in Playproof>`, verbatim: true } },
      { type: "context", elements: [plainText(workspace, LIMITS.header)] },
    ],
  });
}

export const sendToSlack: Sender = async (means, { address }, message) => {
  const answer = await post(means, address, bodyOf(message, message.picture?.url));
  // Slack refuses the whole message when it cannot fetch the picture, as from a private installation.
  const tryBare = message.picture && answer.status === 400;
  return failureOf(tryBare ? await post(means, address, bodyOf(message)) : answer);
};
