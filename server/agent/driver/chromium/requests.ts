import type { CDPSession, Request, Route } from "playwright-core";
import type { PageOptions } from "../driver";
import { type PageRequest, type Responder, type Stored, TRANSFER_HEADER } from "../requests";
import { requestFailure } from "./errors";

const REFUSALS = { failed: "failed", blocked: "blockedbyclient", denied: "accessdenied" };

const known = new WeakMap<Request, PageRequest>();

function origins(request: Request): Pick<PageRequest, "navigates" | "asker"> {
  try {
    const frame = request.frame();
    if (!request.isNavigationRequest()) return { navigates: null, asker: frame.url() };
    const parent = frame.parentFrame();
    return { navigates: parent ? "frame" : "page", asker: parent?.url() ?? "" };
  } catch {
    // A service worker's request has no frame.
    return { navigates: null, asker: "" };
  }
}

export function pageRequest(request: Request): PageRequest {
  const wrapped: PageRequest = known.get(request) ?? {
    url: request.url(),
    method: request.method(),
    type: request.resourceType(),
    range: request.headers().range,
    wasRedirected: request.redirectedFrom() !== null,
    ...origins(request),
    get failure() {
      return requestFailure(request.failure()?.errorText);
    },
    async response() {
      const response = await request.response();
      if (!response) return null;
      const headers = await response.allHeaders().catch(() => response.headers());
      return { status: response.status(), headers, body: () => response.body().catch(() => null) };
    },
  };
  known.set(request, wrapped);
  return wrapped;
}

async function fetchOutside(route: Route, added: Record<string, string>): Promise<Stored | null> {
  const headers = { ...(await route.request().allHeaders()), ...added };
  const response = await route.fetch({ headers, maxRedirects: 0, timeout: 0 }).catch(() => null);
  if (!response) return null;
  const stored = { status: response.status(), headers: response.headers(), body: await response.body() };
  await response.dispose();
  return stored;
}

export async function answerRoute(route: Route, responder: Responder): Promise<void> {
  const reply = await responder(pageRequest(route.request()), (headers) => fetchOutside(route, headers));
  if (reply === undefined) return route.fallback();
  if (reply === "network") return route.continue();
  if (typeof reply === "string") return route.abort(REFUSALS[reply]);
  const headers = Object.entries(reply.headers).filter(([name]) => !TRANSFER_HEADER.test(name));
  return route.fulfill({ ...reply, headers: Object.fromEntries(headers) });
}

/** Playwright's own header overrides follow redirects to other origins. These last for one hop. */
export async function addHeaders(
  session: CDPSession,
  { origin, values }: PageOptions["headers"],
): Promise<void> {
  if (Object.keys(values).length === 0) return;
  session.on("Fetch.requestPaused", ({ requestId, request }) => {
    const own = URL.parse(request.url)?.origin === origin ? values : {};
    const headers = [
      ...Object.entries(request.headers).filter(([name]) => !(name.toLowerCase() in own)),
      ...Object.entries(own),
    ].map(([name, value]) => ({ name, value }));
    session.send("Fetch.continueRequest", { requestId, headers }).catch(() => undefined);
  });
  await session.send("Fetch.enable", { patterns: [{ urlPattern: `${origin}/*` }] });
}
