import { createServer, type IncomingHttpHeaders } from "node:http";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { listenOnLoopback } from "./ports";

interface Received {
  url: string;
  method: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

/** A server on loopback that keeps what it is sent. `replies` are used up first, and then `answer` is asked. */
export async function startReceiver(
  answer: (request: Received) => Promise<Reply> | Reply = () => ({ status: 204 }),
) {
  const received: Received[] = [];
  const replies: Reply[] = [];
  const server = createServer(async (request, response) => {
    const one = {
      url: request.url!,
      method: request.method!,
      headers: request.headers,
      body: await buffer(request),
    };
    received.push(one);
    const { status, headers, body } = replies.shift() ?? (await answer(one));
    response.writeHead(status, headers).end(body);
  });
  const host = `127.0.0.1:${await listenOnLoopback(server)}`;
  const json = () => received.map(({ body }) => JSON.parse(body.toString()));
  return {
    host,
    url: `http://${host}/hook/s3cret`,
    received,
    replies,
    json,
    close: () => server.close().closeAllConnections(),
  };
}

// Slack and Discord cannot run here. These refuse what their references say that they refuse.

const slackText = (most: number, ...types: string[]) =>
  z.object({ type: z.enum(types), text: z.string().min(1).max(most) });
const slackMessage = z.object({
  text: z.string(),
  blocks: z
    .array(
      z.union([
        z.object({ type: z.literal("header"), text: slackText(150, "plain_text") }),
        z.object({ type: z.literal("section"), text: slackText(3000, "plain_text", "mrkdwn") }),
        z.object({
          type: z.literal("context"),
          elements: z.array(slackText(3000, "plain_text", "mrkdwn")).max(10),
        }),
        z.object({ type: z.literal("image"), image_url: z.url().max(3000), alt_text: z.string().max(2000) }),
      ]),
    )
    .max(50),
});

/** Slack fetches each picture before it takes a message, and shows PNG, JPEG and GIF. */
export function asSlack(fetchPicture: (url: string) => Promise<Response>) {
  return async ({ body }: Received): Promise<Reply> => {
    const { data } = slackMessage.safeParse(JSON.parse(body.toString()));
    const pictures = await Promise.all(
      (data?.blocks ?? []).flatMap((block) =>
        block.type === "image" ? [fetchPicture(block.image_url)] : [],
      ),
    );
    const shows = pictures.every(({ headers }) =>
      /^image\/(png|jpeg|gif)$/.test(headers.get("content-type") ?? ""),
    );
    return data && shows ? { status: 200, body: "ok" } : { status: 400, body: "invalid_blocks" };
  };
}

const discordEmbed = z
  .object({
    title: z.string().max(256),
    description: z.string().max(4096),
    url: z.url({ hostname: /\./ }).optional(),
    color: z.int(),
    timestamp: z.iso.datetime(),
    footer: z.object({ text: z.string().max(2048) }),
  })
  .refine(({ title, description, footer }) => (title + description + footer.text).length <= 6000);

export async function discordForm({ body, headers }: Received) {
  const form = await new Response(new Uint8Array(body), {
    headers: { "content-type": headers["content-type"]! },
  }).formData();
  return {
    payload: JSON.parse(form.get("payload_json") as string),
    file: form.get("files[0]") as File | null,
  };
}

export async function asDiscord(request: Received): Promise<Reply> {
  const valid = z
    .object({ embeds: z.array(discordEmbed).min(1).max(10) })
    .safeParse((await discordForm(request)).payload).success;
  if (!valid) return { status: 400, body: '{"code":50035,"message":"Invalid Form Body"}' };
  return request.url.includes("wait=true") ? { status: 200, body: '{"id":"1"}' } : { status: 204 };
}
