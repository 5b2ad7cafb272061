import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTargetUrl } from "./target-url";

test.each([
  ["https://example.com/game/?level=2#go", "https://example.com/game/?level=2#go"],
  ["  HTTP://Example.com/Game \n", "http://example.com/Game"],
  ["<https://example.com/a>", "https://example.com/a"],
  ["example.com/my game", "https://example.com/my%20game"],
  ["example.com:443/a", "https://example.com/a"],
  ["localhost:8080", "http://localhost:8080/"],
  ["staging:8080/play", "http://staging:8080/play"],
  ["127.0.0.1/game", "http://127.0.0.1/game"],
  ["[::1]:3000", "http://[::1]:3000/"],
])("reads %j", (text, href) => {
  expect(parseTargetUrl(text).href).toBe(href);
});

test.each([
  ["", /Enter the game's address/],
  ["not a url", /not a web address/],
  ["game", /not a web address/],
  ["http://", /not a web address/],
  ["https://example.com:99999", /not a web address/],
  ["ftp://example.com/game", /not ftp:/],
  ["javascript:alert(1)", /not javascript:/],
  ["file:///game/index.html", /not file:/],
  ["https://ann:secret@example.com", /user name and password/],
  ["https://a.example\nhttps://b.example", /one address/],
  [`https://example.com/${"a".repeat(5000)}`, /longer than 4096/],
])("refuses case %#", (text, message) => {
  expect(() => parseTargetUrl(text)).toThrow(message);
});

test("any text gives a web address that reads back the same, or a plain error", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.webUrl(), fc.domain()), (text) => {
      let url: URL;
      try {
        url = parseTargetUrl(text);
      } catch (error) {
        expect((error as Error).name).toBe("Error");
        return;
      }
      expect(url.protocol).toMatch(/^https?:$/);
      expect(parseTargetUrl(url.href).href).toBe(url.href);
    }),
    { seed: 1, numRuns: 500 },
  );
});
