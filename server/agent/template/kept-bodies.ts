import type { Page } from "playwright-core";

export function isSending(method: string): boolean {
  return !/^(GET|HEAD|OPTIONS)$/.test(method);
}

/** The answers to what a page's scripts send. A script often leaves the page at once, and the browser then forgets them. */
export class KeptBodies {
  private readonly bodies = new Map<string, Buffer[]>();

  static async on(page: Page): Promise<KeptBodies> {
    const kept = new KeptBodies();
    const session = await page.context().newCDPSession(page);
    session.on("Fetch.requestPaused", async ({ requestId, request, responseHeaders = [] }) => {
      const isStream = responseHeaders.some(({ value }) => value.includes("event-stream"));
      if (isSending(request.method) && !isStream) {
        const read = await session.send("Fetch.getResponseBody", { requestId }).catch(() => null);
        const body = read && Buffer.from(read.body, read.base64Encoded ? "base64" : "utf8");
        if (body) kept.bodies.set(request.url, [...(kept.bodies.get(request.url) ?? []), body]);
      }
      await session.send("Fetch.continueRequest", { requestId }).catch(() => undefined);
    });
    const patterns = (["XHR", "Fetch"] as const).map((resourceType) => ({
      resourceType,
      requestStage: "Response" as const,
    }));
    await session.send("Fetch.enable", { patterns });
    return kept;
  }

  take(url: string): Buffer | undefined {
    return this.bodies.get(url)?.shift();
  }
}
