import fc from "fast-check";
import { expect, test } from "vitest";
import { createVault } from "./vault";

const vault = createVault("a".repeat(32));

test("what is sealed opens again, and is never sealed the same way twice", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (text) => {
      expect(vault.open(vault.seal(text))).toBe(text);
      expect(vault.seal(text)).not.toBe(vault.seal(text));
    }),
    { seed: 1 },
  );
});

test("another secret, or a changed text, opens nothing", () => {
  const sealed = vault.seal("hunter2");
  expect(() => createVault("b".repeat(32)).open(sealed)).toThrow("PLAYPROOF_SECRET");
  expect(() => vault.open(sealed.slice(0, -4))).toThrow("PLAYPROOF_SECRET");
});
