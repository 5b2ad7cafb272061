const MAX_URL_LENGTH = 4096;
const EXAMPLE = "https://example.com/game/";
const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i;
const BARE_HOST =
  /^(localhost|\[[\da-f:.]+\]|[^\s/:?#@.\\]+(\.[^\s/:?#@.\\]+)+|[\w-]+(?=:))(:\d+)?([/?#]|$)/i;
const PLAIN_HTTP_HOST = /^(localhost|[\d.]+|\[.*\]|[^/?#]*:(?!443\b)\d+)([:/?#]|$)/i;

/** A game's address as a person pastes it. The scheme may be left out. Throws in plain words. */
export function parseTargetUrl(text: string, maxLength = MAX_URL_LENGTH): URL {
  const tooLong = (): Error => new Error(`The address is longer than ${maxLength} characters.`);
  if (text.length > MAX_URL_LENGTH) throw tooLong();
  const typed = text.trim().replace(/^<(.*)>$|^"(.*)"$/, "$1$2");
  if (!typed) throw new Error(`Enter the game's address, such as ${EXAMPLE}`);
  // The URL parser drops line breaks, which would join two pasted addresses into one.
  if (/\p{Cc}/u.test(typed)) throw new Error("Enter one address, on one line.");

  const complete = HAS_SCHEME.test(typed) ? typed : withScheme(typed);
  if (!complete || !URL.canParse(complete)) {
    throw new Error(`That is not a web address. It should look like ${EXAMPLE}`);
  }
  const url = new URL(complete);
  if (url.protocol !== "http:" && url.protocol !== "https:") {
    throw new Error(`Only http:// and https:// addresses can be checked, not ${url.protocol.slice(0, 20)}`);
  }
  if (url.href.length > maxLength) throw tooLong();
  if (url.username || url.password) {
    throw new Error("Leave the user name and password out of the address: it is shown in reports.");
  }
  return url;
}

function withScheme(typed: string): string | null {
  if (!BARE_HOST.test(typed)) return null;
  return `${PLAIN_HTTP_HOST.test(typed) ? "http" : "https"}://${typed}`;
}

/** A target, and then its other spelling: people disagree on the slash that ends a path, and servers redirect. */
export function spellingsOf(target: string): string[] {
  const [, path = "", slash, rest = ""] = /^(https?:[^?#]*?)(\/?)([?#].*)?$/.exec(target) ?? [];
  return path ? [target, `${path}${slash ? "" : "/"}${rest}`] : [target];
}
