import { markup } from "@/core/text/markup";
import { oneLine } from "@/core/text/text";
import { type Message, type Sender, TONE_COLOURS } from "./sender";

const PICTURE = { filename: "game.jpg", cid: "game@playproof" };

function htmlOf({ title, lines, link, tone, workspace, picture }: Message): string {
  return markup`<div style="font:15px/1.5 system-ui,sans-serif;max-width:560px;padding-left:16px;border-left:4px solid ${TONE_COLOURS[tone]}">
<h1 style="font-size:20px">${title}</h1>
${lines.map((line) => markup`<p>${line}</p>`)}
${picture && markup`<p><img src="cid:${PICTURE.cid}" alt="What the game showed" style="max-width:100%"></p>`}
<p><a href="${link}">Open in Playproof</a></p>
<p style="color:#5c5f70;font-size:13px">Sent by an alert channel of ${workspace}.</p></div>`.source;
}

export const NO_MAILER = "This installation has no mail server. Its operator can set one with SMTP_URL.";

export const sendByMail: Sender = async ({ mailer }, { address }, message) => {
  if (!mailer) return { reason: NO_MAILER, final: true };
  try {
    await mailer.send({
      to: address.split(", "),
      subject: `[Playproof] ${message.title}`,
      text: [message.title, "", ...message.lines, "", message.link].join("\n"),
      html: htmlOf(message),
      attachments: message.picture ? [{ ...PICTURE, content: message.picture.jpeg }] : [],
    });
    return null;
  } catch (error) {
    const {
      message: said,
      code,
      responseCode = 0,
      isPartial,
    } = error as Error & { code?: string; responseCode?: number; isPartial?: boolean };
    // Another try would send it again to those who have it.
    if (isPartial) return { reason: oneLine(said, 300), final: true };
    // A wrong password is the operator's to repair, and the message should then still go.
    return {
      reason: `The mail was not taken: ${oneLine(said, 200)}`,
      final: responseCode >= 500 && code !== "EAUTH",
    };
  }
};
