import { z } from "zod";
import type { Credentials } from "./visit";

const MAX_ENTRIES = 20;
const TOKEN = /^[\w!#$%&'*+.^`|~-]{1,100}$/;
/** The browser or the proxy sets these, and a request that overrides one fails. */
const RESERVED_HEADER =
  /^(host|content-length|connection|keep-alive|transfer-encoding|te|trailer|upgrade|cookie2?|set-cookie|proxy-.*|sec-.*)$/i;

const secret = (what: string, allowed: RegExp, rule: string): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .max(4000, `A ${what} can have at most 4000 characters.`)
    .regex(allowed, `A ${what} ${rule}.`)
    .optional()
    .describe("Leave it out to keep the stored one.");

const entries = <Entry extends z.ZodType<{ name: string }>>(entry: Entry, what: string) =>
  z
    .array(entry)
    .max(MAX_ENTRIES, `A game can have at most ${MAX_ENTRIES} ${what}s.`)
    .refine(
      (all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length,
      `Give each ${what} once.`,
    )
    .default([]);

const header = z.strictObject({
  name: z
    .string()
    .trim()
    .regex(TOKEN, "A header's name is one word, such as X-Preview-Token.")
    .refine(
      (name) => !RESERVED_HEADER.test(name),
      "The browser sets that header itself. Cookies have their own list.",
    ),
  value: secret("header's value", /^[ -~]*$/, "is one line of ASCII"),
});
const cookie = z.strictObject({
  name: z.string().trim().regex(TOKEN, "A cookie's name is one word, such as session."),
  value: secret("cookie's value", /^[ -:<-~]*$/, "is one line of ASCII, with no semicolon"),
});
const basicAuth = z.strictObject({
  username: z.string().regex(/^[^:\p{Cc}]{1,200}$/u, "Enter a user name with no colon in it."),
  password: secret("password", /^\P{Cc}*$/u, "is one line"),
});

/** All that a game is to have. Whatever is not listed is removed. */
export const credentialsChange = z.strictObject({
  headers: entries(header, "header"),
  cookies: entries(cookie, "cookie"),
  basicAuth: basicAuth.nullish(),
});
export type CredentialsChange = z.infer<typeof credentialsChange>;

/** Fills in the values that a change leaves out. Throws in plain words if none is stored. */
export function applyChange(stored: Credentials, change: CredentialsChange): Credentials {
  const filled = (what: string, value: unknown): string => {
    if (typeof value !== "string") throw new Error(`Enter a value for ${what}.`);
    return value;
  };
  const record = (kind: "headers" | "cookies"): Record<string, string> =>
    Object.fromEntries(
      change[kind].map(({ name, value }) => [name, filled(name, value ?? stored[kind]?.[name])]),
    );
  const login = change.basicAuth ?? undefined;
  return {
    headers: record("headers"),
    cookies: record("cookies"),
    basicAuth: login && {
      username: login.username,
      password: filled("the password", login.password ?? stored.basicAuth?.password),
    },
  };
}

export interface CredentialNames {
  headers: string[];
  cookies: string[];
  username: string | null;
}

/** All that is ever shown again. */
export function namesOf({ headers = {}, cookies = {}, basicAuth }: Credentials): CredentialNames {
  return {
    headers: Object.keys(headers),
    cookies: Object.keys(cookies),
    username: basicAuth?.username ?? null,
  };
}

/** The change that keeps everything as it is. */
export function keeping({ headers, cookies, username }: CredentialNames): CredentialsChange {
  const named = (names: string[]): { name: string }[] => names.map((name) => ({ name }));
  return {
    headers: named(headers),
    cookies: named(cookies),
    basicAuth: username === null ? null : { username },
  };
}
