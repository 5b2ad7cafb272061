import { createTransport } from "nodemailer";
import type { Config } from "./config";

export interface Mail {
  to: string | string[];
  subject: string;
  text: string;
  html?: string;
  /** `cid` lets `html` show it, as `<img src="cid:…">`. */
  attachments?: { filename: string; content: Buffer; cid?: string }[];
}

export interface Mailer {
  /** Rejects with the server's reason. The error has `isPartial` if some of the recipients got the mail. */
  send(mail: Mail): Promise<void>;
}

const LIMIT_MS = 15_000;

/** Null when the operator has set no mail server. */
export function createMailer({ mail: settings }: Config): Mailer | null {
  if (!settings) return null;
  // Given an address, nodemailer reads its options from the query alone.
  const url = new URL(settings.smtpUrl);
  for (const limit of ["connectionTimeout", "greetingTimeout", "socketTimeout"])
    if (!url.searchParams.has(limit)) url.searchParams.set(limit, String(LIMIT_MS));
  const transport = createTransport(url.href);
  return {
    async send(mail) {
      const { rejected } = await transport.sendMail({
        ...mail,
        from: settings.from,
        disableFileAccess: true,
        disableUrlAccess: true,
      });
      if (rejected.length > 0)
        throw Object.assign(
          new Error(`The mail server refused ${rejected.join(", ")}. The others have it.`),
          { isPartial: true },
        );
    },
  };
}
