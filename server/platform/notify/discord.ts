import { failureOf, type Message, post, type Sender, TONE_COLOURS } from "./sender";

const LIMITS = { title: 256, description: 4096 };
const PICTURE = "game.jpg";

/** Any punctuation may be markup, a link or a mention there, and a backslash before it is always dropped. */
function plainText(text: string, limit: number): string {
  const safe = text.replace(/[\\*_~`|<>[\]()#@:-]/g, "\\$&");
  return safe.length > limit ? `${safe.slice(0, limit - 1).replace(/\\+$|\p{Cs}$/u, "")}…` : safe;
}

function payloadOf({ title, lines, link, tone, workspace, createdAt, picture }: Message): object {
  // Discord refuses the whole message for a title's link whose host has no dot, such as localhost.
  const isLinkable = new URL(link).hostname.includes(".");
  const tail = isLinkable ? "" : `\n${link}`;
  const embed = {
    title: plainText(title, LIMITS.title),
    description: plainText(lines.join("\n"), LIMITS.description - tail.length) + tail,
    url: isLinkable ? link : undefined,
    color: Number.parseInt(TONE_COLOURS[tone].slice(1), 16),
    timestamp: createdAt,
    footer: { text: workspace },
    image: picture ? { url: `attachment://${PICTURE}` } : undefined,
  };
  return { embeds: [embed], allowed_mentions: { parse: [] } };
}

export const sendToDiscord: Sender = async (means, { address }, message) => {
  const form = new FormData();
  form.set("payload_json", JSON.stringify(payloadOf(message)));
  if (message.picture) {
    form.set("files[0]", new Blob([new Uint8Array(message.picture.jpeg)], { type: "image/jpeg" }), PICTURE);
  }
  const encoded = new Response(form);
  const url = new URL(address);
  // Without it, Discord reports success for a message that it did not save.
  url.searchParams.set("wait", "true");
  const headers = { "content-type": encoded.headers.get("content-type") ?? "" };
  const body = new Uint8Array(await encoded.arrayBuffer());
  return failureOf(await post(means, url.href, body, headers));
};
