import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { listenOnLoopback } from "./ports";

/** A real SMTP server on loopback. It refuses mail for `bounce@`. */
export async function startMailbox() {
  const mails: (Omit<ParsedMail, "to"> & { to: string })[] = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo: ({ address }, _session, done) =>
      done(address.startsWith("bounce@") ? new Error("No such user") : undefined),
    async onData(stream, { envelope }, done) {
      mails.push({
        ...(await simpleParser(stream)),
        to: envelope.rcptTo.map(({ address }) => address).join(),
      });
      done();
    },
  });
  return {
    url: `smtp://127.0.0.1:${await listenOnLoopback(server.server)}`,
    mails,
    /** The link in the latest mail to an address. */
    linkFor: (to: string) => mails.findLast((mail) => mail.to === to)?.text?.match(/http\S+/)?.[0],
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
