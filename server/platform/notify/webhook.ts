import { randomBytes } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { failureOf, post, type Sender } from "./sender";

const GONE = 410;

export function newSigningSecret(): string {
  return `whsec_${randomBytes(32).toString("base64")}`;
}

/** As the Standard Webhooks specification has it: signed, and tried again after any answer but 2xx and 410. */
export const sendToWebhook: Sender = async (means, { address, secret = "" }, message) => {
  const { id, event, createdAt, workspace, title, lines, link, picture, incident, games, patches } = message;
  const data = {
    workspace,
    title,
    text: lines.join("\n"),
    url: link,
    pictureUrl: picture?.url ?? null,
    incident,
    games,
    patches,
  };
  const body = JSON.stringify({ type: event, timestamp: createdAt, data });
  const sentAt = new Date();
  const answer = await post(means, address, body, {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, sentAt, body),
  });
  const failure = failureOf(answer);
  return failure && { ...failure, final: answer.status === GONE };
};
