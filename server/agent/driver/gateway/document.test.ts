import fc from "fast-check";
import { expect, test } from "vitest";
import { admitting, withPageScript } from "./document";
import { matcherOf, typeOf } from "./request-kind";

const url = new URL("http://games.example/play/");
const TAG = /<script src="\/__playproof__\/page\.js"[^>]*><\/script>/;
const given = (body: Buffer) => withPageScript({ status: 200, headers: {}, body }, url).body;

test.each([
  ["<!DOCTYPE html>\n<p>é", "<!DOCTYPE html>*\n<p>é"],
  ["\uFEFF \n<!-- a > b --><!doctype html><p>", "\uFEFF \n<!-- a > b --><!doctype html>*<p>"],
  ["\uFEFF<p><!doctype html>", "\uFEFF*<p><!doctype html>"],
  ["", "*"],
])("the script goes after the mark and the doctype of %j", (page, expected) => {
  expect(given(Buffer.from(page)).toString().replace(TAG, "*")).toBe(expected);
});

test("a page in UTF-16 keeps its text", () => {
  const page = Buffer.from("\uFEFF<!doctype html>Игра", "utf16le");
  for (const bytes of [page, Buffer.from(page).swap16()])
    expect(given(bytes).toString().replace(TAG, "*")).toBe("\uFEFF<!doctype html>*Игра");
});

test("no other byte of a page changes", () => {
  fc.assert(
    fc.property(fc.uint8Array({ max: 0xfd }), (bytes) => {
      const page = Buffer.from(bytes);
      expect(given(page).toString("latin1").replace(TAG, "")).toBe(page.toString("latin1"));
    }),
    { seed: 1 },
  );
});

test("a policy admits our path alone, and gets a nonce only if it ignores addresses", () => {
  const ours = "http://games.example/__playproof__/ ws://games.example/__playproof__/";
  expect(admitting("img-src 'none'; script-src 'unsafe-inline'; script-src-attr 'none'", url)).toBe(
    `img-src 'none'; script-src 'unsafe-inline' ${ours}; script-src-attr 'none'`,
  );
  expect(admitting("default-src 'strict-dynamic'", url)).toBe(
    `default-src 'strict-dynamic' ${ours} 'nonce-playproof'`,
  );
});

test.each([
  ["game.js", { accept: "*/*" }, "script"],
  ["level.html", { accept: "*/*" }, "fetch"],
  ["", { accept: "text/html,*/*;q=0.8" }, "document"],
  ["art", { accept: "image/webp,*/*" }, "image"],
  ["game.js", { accept: "*/*", "sec-fetch-dest": "empty" }, "fetch"],
])("%s with %j is a %s", (path, headers, type) => {
  expect(typeOf(new URL(path, url), "GET", headers)).toBe(type);
});

test("a pattern blocks a host and those under it", () => {
  const isBlocked = matcherOf(["*://ads.example/*", "*.ads.example/*"]);
  const hosts = ["ads.example", "cdn.ads.example", "roads.example", "ads.example.org"];
  expect(hosts.map((host) => isBlocked(`https://${host}/a.js`))).toEqual([true, true, false, false]);
});
