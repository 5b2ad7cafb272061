import { expect, test } from "vitest";
import { arcade } from "../fixtures/arcade";
import { check, PICTURE, shareBrowser, site } from "./harness";

shareBrowser();

test("a game's headers, cookies and password reach its own origin, and nothing else", async () => {
  const seen = { own: [] as any[], other: [] as any[] };
  const answer = (list, type, body) => (response, request) => {
    list.push(request.headers);
    response.writeHead(200, { "content-type": type }).end(body);
  };
  const picture = answer(seen.other, "image/svg+xml", PICTURE);
  const other = await site({ "/direct.svg": picture, "/moved.svg": picture }, "localhost");
  const page = arcade({
    body: `<img src="${other.url}direct.svg"><img src="/moved.svg"><img src="/gone.png">`,
    setup:
      'console.log(document.cookie, navigator.language); if (!document.cookie) ready = false; fetch("/score", { method: "POST" })',
  });
  const { report, files } = await check(
    {
      "/": answer(seen.own, "text/html", page),
      "/score": answer(seen.own, "text/plain", "0"),
      "/moved.svg": (response) => response.writeHead(302, { location: `${other.url}moved.svg` }).end(),
    },
    {
      ignore: ["missing-asset"],
      visit: {
        locale: "ja-JP",
        network: "slow-4g",
        headers: { "X-Preview": "header-secret" },
        cookies: { pass: "cookie-secret" },
        basicAuth: { username: "qa", password: "hunter22" },
      },
    },
  );
  expect(report).toMatchObject({ verdict: "playable", method: "twin" });
  expect(report.metrics.firstFrameMs).toBeGreaterThan(562);
  expect(seen.own).toHaveLength(2);
  for (const headers of seen.own) {
    expect(headers).toMatchObject({
      "x-preview": "header-secret",
      cookie: "pass=cookie-secret",
      authorization: `Basic ${btoa("qa:hunter22")}`,
      "accept-language": expect.stringContaining("ja-JP"),
    });
  }
  expect(other.requests).toEqual(expect.arrayContaining(["/direct.svg", "/moved.svg"]));
  expect(JSON.stringify(seen.other)).not.toMatch(/secret|authorization/);
  expect(report.log.map(({ text }) => text)).toContain("pass=••• ja-JP");
  expect(`${await files.read("report.json")}${await files.read("evidence.json")}`).not.toContain("-secret");
});
