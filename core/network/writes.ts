/** What a game sends that may change something on its server. */
export interface Write {
  method: string;
  url: string;
  body: string;
}

/** Some games hand in a score with a GET. */
const SCORE_IN_QUERY = /[?&](\w*score|points)=0*[1-9]/i;

export function isWrite({ method, url }: Pick<Write, "method" | "url">): boolean {
  return !/^(GET|HEAD|OPTIONS)$/.test(method) || SCORE_IN_QUERY.test(url);
}

/** With no query, which may hold a token. */
export function endpointOf(url: string): string {
  return url.replace(/[?#].*/s, "");
}

/** Two writes of one kind differ only in their numbers, times and tokens. */
export function kindOf({ method, url, body }: Write): string {
  const text = `${method} ${url.replace(/^\w+:\/\/[^/]*/, "")} ${body}`;
  return text.replace(/[\w-]+/g, (word) => (/\d/.test(word) || word.length > 32 ? "0" : word));
}

const RECORD_IN_PATH = /save|score|leaderboard|ranking|progress|achiev|result|game.?over|stats|telemetry/i;
const RECORD_IN_TEXT = /save|game.?over|score(?!\W{1,4}0\b)/i;
const ONLY_READS = /\b(get|load|fetch|list)/i;
const MAX_READ = 2000;

/** Whether its words say that it stores what a player has done: a save, a score or a result. */
export function isRecordOfPlay({ url, body }: Pick<Write, "url" | "body">): boolean {
  const { pathname = "", search = "" } = URL.parse(url) ?? {};
  // A path's first parts name the game, which may be called anything.
  const action = pathname.split("/").filter(Boolean).slice(-2).join("/");
  if (RECORD_IN_PATH.test(action)) return !ONLY_READS.test(action);
  const text = search + body.slice(0, MAX_READ);
  return RECORD_IN_TEXT.test(text);
}

/** A message that a socket got: its text, or its bytes in base64. */
export interface SocketMessage {
  data: string;
  isBinary: boolean;
  /** How many messages the page had sent by then. */
  afterSends: number;
  /** Since the last of those, or since the socket was made. */
  delayMs: number;
}

/** What a server said on one socket of a real visit. */
export interface SocketTalk {
  /** The `kindOf` its address. */
  kind: string;
  failed: boolean;
  sends: number;
  messages: SocketMessage[];
}

/** Socket.IO, SignalR, SockJS and CometD carry a socket's talk in requests, each of which belongs to one session. */
const POLLING =
  /[?&](EIO|negotiateVersion)=|[?&]transport=\w*polling|\/xhr(_send|_streaming)?\?t=|\/cometd\//i;

export function isPolledSocket(url: string): boolean {
  return POLLING.test(url);
}

/** It only keeps a connection open, so it may pass whatever else is held back. */
export function isHeartbeat(message: string): boolean {
  return /^((\d:)?\d(probe)?|p[io]ng)$/i.test(message);
}

export function socketKind(url: string): string {
  return kindOf({ method: URL.parse(url)?.hostname ?? "", url: endpointOf(url), body: "" });
}
