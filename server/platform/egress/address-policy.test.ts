import fc from "fast-check";
import { expect, test } from "vitest";
import { addressPolicy, isPublicAddress } from "./address-policy";
import { connectFailure, lookupFailure } from "./failure";

test.each(["8.8.8.8", "172.32.0.1", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"])(
  "%s is public",
  (address) => {
    expect(isPublicAddress(address)).toBe(true);
  },
);

test.each(
  `127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255
   :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1:: nonsense`.split(
    /\s+/,
  ),
)("%s is not public", (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test("an IPv4 address is classed the same when it is written as IPv6", () => {
  fc.assert(
    fc.property(fc.ipV4(), (address) => {
      expect(isPublicAddress(`::ffff:${address}`)).toBe(isPublicAddress(address));
      expect(isPublicAddress(`64:ff9b::${address}`)).toBe(isPublicAddress(address));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ["10.0.0.0/8", "any.test", 80, "10.9.9.9", true],
  ["10.0.0.0/8", "any.test", 80, "192.168.0.1", false],
  ["10.0.0.0/8", "any.test", 80, "fd00::1", false],
  ["fd00::/8", "any.test", 80, "fd00::1", true],
  ["Staging.Test", "staging.test.", 443, "10.0.0.1", true],
  ["staging.test", "evil.staging.test", 443, "10.0.0.1", false],
  ["staging.test:80", "staging.test", 80, "10.0.0.1", true],
  ["staging.test:80", "staging.test", 81, "10.0.0.1", false],
  ["127.0.0.1:8080", "localhost", 8080, "127.0.0.1", true],
  ["[::1]:8080", "::1", 8080, "::1", true],
  ["::1", "::1", 1, "::1", true],
])("the entry %s, for %s:%i at %s, gives %s", (entry, hostname, port, address, allowed) => {
  expect(addressPolicy([entry])({ hostname, port, address })).toBe(allowed);
});

test.each(["", "*", "http://a.test", "10.0.0.0/99", "a.test:port", "a.test:70000"])(
  "refuses the entry %j",
  (entry) => {
    expect(() => addressPolicy([entry])).toThrow(/is not a host/);
  },
);

test("a missing host is told from a missing network", () => {
  expect(lookupFailure("a.test", "ENOTFOUND", true).cause).toBe("dns");
  expect(lookupFailure("a.test", "ENOTFOUND", false).cause).toBe("offline");
  expect(lookupFailure("a.test", "EAI_AGAIN", true).cause).toBe("offline");
  expect(connectFailure("a.test:80", ["ENETUNREACH"]).cause).toBe("offline");
  expect(connectFailure("a.test:80", ["ENETUNREACH", "ECONNREFUSED"]).cause).toBe("connect");
});
