import { once } from "node:events";
import {
  createWriteStream,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { ZipFile } from "yazl";
import { hostProfile } from "@/core/hosts/profile";
import { SAMPLE_NAMES, samplePath } from "@/server/platform/samples";
import { extractZip } from "./extract-zip";
import { inspectZip } from "./inspect-zip";
import { serveBuild } from "./serve-build";
import { ZIP_LIMITS } from "./zip-files";

const DIRECTORY_ENTRY = "PK\u0001\u0002";
const faultOfZip = async (path: string, name: string) => (await inspectZip(path, name)).fault;

function folder(files: Record<string, string | Buffer> = {}) {
  const root = mkdtempSync(join(tmpdir(), "playproof-test-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

async function zip(files: Record<string, string>, options = {}) {
  const archive = new ZipFile();
  for (const [path, content] of Object.entries(files)) archive.addBuffer(Buffer.from(content), path, options);
  archive.end();
  const path = join(folder(), "build.zip");
  await pipeline(archive.outputStream, createWriteStream(path));
  return path;
}

async function serve(path: string, options = {}) {
  const build = await serveBuild(path, options);
  onTestFinished(() => build.close());
  return { ...build, get: (file = "", init?: RequestInit) => fetch(new URL(file, build.url), init) };
}

test("serves a folder with the right types, ranges and redirects", async () => {
  const build = await serve(
    folder({
      "index.html": "game",
      "a.wasm": "",
      "a.mjs": "",
      "é 100%.ogg": "0123456789",
      "sub/index.html": "sub",
    }),
  );
  expect(await (await build.get()).text()).toBe("game");
  expect((await build.get("a.wasm")).headers.get("content-type")).toBe("application/wasm");
  expect((await build.get("a.mjs")).headers.get("content-type")).toMatch(/javascript/);
  const part = await build.get(encodeURIComponent("é 100%.ogg"), { headers: { range: "bytes=2-4" } });
  expect([part.status, await part.text()]).toEqual([206, "234"]);
  expect((await build.get("sub?x=1")).url).toBe(`${build.url}sub/?x=1`);
  expect((await build.get("missing.js")).status).toBe(404);
  expect((await build.get("", { method: "POST" })).status).toBe(405);
});

test("announces Unity's compression, and leaves a game's own archives alone", async () => {
  const build = await serve(
    folder({
      "index.html": "",
      "g.wasm.br": brotliCompressSync("wasm"),
      "g.framework.js.gz": gzipSync("js"),
      "godot/index.wasm.gz": gzipSync("{}"),
    }),
  );
  const wasm = await build.get("g.wasm.br");
  expect([wasm.headers.get("content-type"), await wasm.text()]).toEqual(["application/wasm", "wasm"]);
  expect(await (await build.get("g.framework.js.gz")).text()).toBe("js");
  expect((await build.get("godot/index.wasm.gz")).headers.get("content-encoding")).toBeNull();
});

test("serves nothing hidden or outside the build", async () => {
  const root = folder({ "game/index.html": "", "game/.env": "private", "outside.txt": "private" });
  symlinkSync(join(root, "outside.txt"), join(root, "game/link.txt"));
  const { url } = await serve(join(root, "game"));
  const status = async (options: object) =>
    (await once(get(url, options), "response"))[0].resume().statusCode;
  for (const path of ["/.env", "/link.txt", "/../outside.txt", "/..%2foutside.txt", "/%00", "/%"]) {
    expect(await status({ path }), path).toBe(404);
  }
  expect(await status({ headers: { host: "other.test" } })).toBe(421);
});

test("finds the first page, or says why it cannot", async () => {
  expect((await serve(folder({ "My Game.html": "", "a.js": "" }))).url).toMatch(/\/My%20Game.html$/);
  expect((await serve(folder({ "README.md": "", "dist/index.html": "" }))).url).toMatch(
    /\/dist\/index.html$/,
  );
  const twoPages = folder({ "a.html": "", "b.html": "" });
  expect((await serve(join(twoPages, "b.html"))).url).toMatch(/\/b.html$/);
  await expect(serveBuild(twoPages)).rejects.toThrow(/several pages.*a.html, b.html/);
  await expect(serveBuild(folder())).rejects.toThrow(/no HTML page/);
  await expect(serveBuild(join(twoPages, "c"))).rejects.toThrow(/no file or folder/);
  await expect(serveBuild(join(folder({ "a.txt": "" }), "a.txt"))).rejects.toThrow(
    /not a folder, an HTML file or a zip/,
  );
});

test("serves a zip from inside its wrapping folder", async () => {
  const build = await serve(
    await zip({ "Game/index.html": "game", "Game/a.js": "js", "__MACOSX/Game/._index.html": "" }),
  );
  expect(await (await build.get()).text()).toBe("game");
  expect(await (await build.get("/a.js")).text()).toBe("js");
});

test("refuses a zip that is damaged, climbs out or holds a link", async () => {
  await expect(serveBuild(join(folder({ "a.zip": "text" }), "a.zip"))).rejects.toThrow(/cannot be unpacked/);
  const climbing = await zip({ "xx/index.html": "" });
  writeFileSync(climbing, readFileSync(climbing, "latin1").replaceAll("xx/", "../"), "latin1");
  await expect(serveBuild(climbing)).rejects.toThrow(/invalid relative path/);
  await expect(serveBuild(await zip({ "index.html": "other" }, { mode: 0o120777 }))).rejects.toThrow(
    /is a link/,
  );
});

test("reads names as macOS and Windows write them, and refuses a changed byte", async () => {
  const path = await zip({ "Game/index.html": "", "Game/art/héros.txt": "hero" }, { compress: false });
  const bytes = readFileSync(path);
  // Clears the flag that says UTF-8, in each entry of the directory.
  for (const { index } of bytes.toString("latin1").matchAll(/PK..(?=.{42}(Game))/gs)) bytes[index + 9] = 0;
  const text = bytes.toString("latin1").replaceAll("Game/art/", "Game\\art\\");
  writeFileSync(path, text, "latin1");
  expect(await (await (await serve(path)).get("art/héros.txt")).text()).toBe("hero");

  writeFileSync(path, text.replace("hero", "zero"), "latin1");
  expect(await faultOfZip(path, "It")).toBe("It cannot be unpacked: Game/art/héros.txt is damaged.");
  expect(await faultOfZip(await zip({ a: "", "a/b": "" }), "It")).toBe(
    "It cannot be unpacked: a/b cannot be a file's name.",
  );
  expect(await faultOfZip(join(folder({ "a.zip": "Rar!" }), "a.zip"), "It")).toContain(
    "it is not a zip file",
  );
});

test("takes an entry for the top folder and names in Shift-JIS, and names a method that it cannot unpack", async () => {
  const path = await zip(
    { "index.html": "", Q: "", "AAAAAA.txt": "ship", "cafB.txt": "cup" },
    { compress: false },
  );
  const bytes = readFileSync(path);
  for (const { index } of bytes.toString("latin1").matchAll(new RegExp(DIRECTORY_ENTRY, "g"))) {
    bytes[index + 9] = 0;
    if (bytes[index + 28] === 1) bytes.write("/", index + 46);
  }
  // The second byte of the first character is a backslash.
  const text = bytes
    .toString("latin1")
    .replaceAll("AAAAAA", "\x83\x5c\x83\x89\x91\x44")
    .replaceAll("cafB", "caf\x82");
  writeFileSync(path, text, "latin1");
  const { get } = await serve(path);
  expect([await (await get("ソラ船.txt")).text(), await (await get("café.txt")).text()]).toEqual([
    "ship",
    "cup",
  ]);

  bytes[bytes.indexOf(DIRECTORY_ENTRY) + 10] = 12;
  writeFileSync(path, bytes);
  expect(await faultOfZip(path, "It")).toContain("packed with BZip2");
});

test("unpacks Deflate64, and refuses it damaged or larger than it says", async () => {
  // By 7-Zip. Its second title is a copy from further back than plain Deflate can reach.
  const made =
    "UEsDBBUAAAAJAMsrIl7zvLwgtAAAAGScAAAKAAAAaW5kZXguaHRtbOXeIQ0AIBQA0So0oABD0gOBYEOx338IJAnYe+piXIkZa9TWd8k3E4/H4/F4PB6Px+PxeDwej8fj8Xg8Ho/H4/F4PB6Px+PxeDwej8fj8Xg8Ho/H4/F4PB6Px+PxeDwej8fj8Xg8Ho/H4/F4PB6Px+PxeDwej8fj8Xg8Ho/H4/F4PB6Px+PxeDwej8fj8Xg8Ho/H4/F4PB6Px+PxeDwej8fj8Xg8Ho/H4/F4PB6Px/vBexR3AFBLAQI/AxUAAAAJAMsrIl7zvLwgtAAAAGScAAAKACQAAAAAAAAAIICkgQAAAABpbmRleC5odG1sCgAgAAAAAAABABgAffFfW3qa3QEAAAAAAAAAAAAAAAAAAAAAUEsFBgAAAAABAAEAXAAAANwAAAAAAA==";
  const path = join(folder(), "far.zip");
  const write = (change = (_: Buffer) => {}) => {
    const bytes = Buffer.from(made, "base64");
    change(bytes);
    writeFileSync(path, bytes);
  };
  write();
  const { get } = await serve(path);
  expect(await (await get("index.html")).text()).toBe(
    `<title>Far</title>${" ".repeat(40_000)}<title>Far</title>`,
  );

  write((bytes) => bytes.fill(255, 45, 60));
  expect(await faultOfZip(path, "It")).toContain("cannot be unpacked");
  write((bytes) => {
    for (const at of [22, bytes.indexOf(DIRECTORY_ENTRY) + 24]) bytes.writeUInt32LE(10, at);
  });
  expect(await faultOfZip(path, "It")).toMatch(/cannot be unpacked: .*size/);
});

test("refuses a zip past a limit before it writes anything", async () => {
  const path = await zip({ a: "12345", b: "12345" });
  const target = folder();
  await expect(extractZip(path, target, { ...ZIP_LIMITS, entries: 1 })).rejects.toThrow(/limit is 1/);
  await expect(extractZip(path, target, { ...ZIP_LIMITS, unpackedBytes: 9 })).rejects.toThrow(
    /more than the limit/,
  );
  expect(readdirSync(target)).toEqual([]);
});

test("folders count against the limits, though the zip has no entries for them", async () => {
  const nested = (files: number, depth: number) =>
    zip(
      Object.fromEntries(
        Array.from({ length: files }, (_, n) => [`${n}/${"d/".repeat(depth - 1)}a.html`, ""]),
      ),
    );
  const target = folder();
  await expect(extractZip(await nested(2, 200), target)).rejects.toThrow("200 deep, and the limit is 32");
  await expect(extractZip(await nested(157, 32), target)).rejects.toThrow("limit of 5000 folders");
  expect(readdirSync(target)).toEqual([]);
  expect(await faultOfZip(await nested(157, 32), "It")).toContain("limit of 5000 folders");
  expect(await faultOfZip(await nested(1, 32), "It")).toBeUndefined();
});

test("a zip's first page is found without unpacking it", async () => {
  const page = "<head><TITLE lang=en>\n  Space Hop\n</TITLE>";
  const files = { "Game/web/index.html": page, "Game/web/help.html": "<title>Help", "Game/a.txt": "" };
  expect(await inspectZip(await zip(files), "It")).toEqual({ title: "Space Hop" });
  expect(await faultOfZip(await zip({ "a.html": "", "b.html": "" }), "It")).toContain("several pages");
  expect(await faultOfZip(await zip({ [`${"n".repeat(256)}.html`]: "" }), "It")).toContain("file's name");
});

test("refuses a zip that expands past what its directory says", async () => {
  const path = await zip({ "index.html": "0".repeat(5e6) });
  const bytes = readFileSync(path);
  bytes.writeUInt32LE(10, bytes.lastIndexOf("PK\x01\x02") + 24);
  writeFileSync(path, bytes);
  await expect(extractZip(path, folder())).rejects.toThrow(/too many bytes/);
});

test.each(SAMPLE_NAMES)("the %s sample can load its code", async (name) => {
  const build = await serve(samplePath(name));
  const [, script] = /src="(.+?)"/.exec(await (await build.get()).text())!;
  expect((await build.get(script)).status).toBe(200);
});

test("a host's profile sets the path, the frame and the encodings, and says why a file is not found", async () => {
  const files = {
    "index.html": "new",
    "a.js": "ws://x",
    "_b.js": "http://cdn.example/",
    "c.data": gzipSync("level"),
  };
  const itch = await serve(folder(files), {
    host: hostProfile("itch"),
    previous: folder({ "index.html": "old" }),
  });
  const framed = async () => /src="(.*?)"/.exec(await (await itch.get()).text())![1];
  const game = await framed();
  expect([new URL(itch.url).hostname, new URL(game).hostname]).toEqual(["localhost", "127.0.0.1"]);
  const miss = async (url) => {
    const { status, headers } = await fetch(url);
    return `${status} ${headers.get("x-playproof-miss")}`;
  };
  expect(await Promise.all(["A.JS", "/a.js", "none.js"].map((name) => miss(new URL(name, game))))).toEqual([
    "403 case a.js",
    "403 outside a.js",
    "403 null",
  ]);
  expect(await (await fetch(new URL("c.data", game))).text()).toBe("level");
  expect(await itch.previous!.whileServed(async () => (await fetch(await framed())).text())).toBe("old");
  expect(await (await fetch(await framed())).text()).toBe("new");
  expect(itch.facts).toMatchObject({ files: 4, insecure: { hosts: ["cdn.example"], sockets: true } });

  const pages = await serve(folder(files), { host: hostProfile("github-pages") });
  expect(await miss(new URL("_b.js", pages.url))).toBe("404 hidden _b.js");
});

test("itch.io answers a folder's address with 403, though the folder has an index", async () => {
  const files = folder({ "index.html": "top", "level/index.html": "level" });
  const { url } = await serve(files, { host: { ...hostProfile("itch"), frame: undefined } });
  const status = async (path) => (await fetch(new URL(path, url), { redirect: "manual" })).status;
  const paths = ["", "level/index.html", "./", "level/", "level"];
  expect(await Promise.all(paths.map(status))).toEqual([200, 200, 403, 403, 403]);
});

test("GitHub Pages leaves out what Jekyll does, unless there is a .nojekyll or Actions deploys it", async () => {
  const dropped = ["a/_b.js", "#c.js", "~d.js", "e.js~", "node_modules/f.js", "vendor/cache/g.js"];
  const kept = ["vendor/h.js", "lib/node_modules/i.js", "j_k~l.js"];
  const files = Object.fromEntries(["index.html", ...dropped, ...kept].map((name) => [name, ""]));
  const served = async (more, host = "github-pages") => {
    const { url } = await serve(folder({ ...files, ...more }), { host: hostProfile(host) });
    const names = [...dropped, ...kept];
    const answers = await Promise.all(names.map((name) => fetch(url + name.replace("#", "%23"))));
    return names.filter((_, index) => answers[index].ok);
  };
  expect(await served({})).toEqual(kept);
  expect(await served({ ".nojekyll": "" })).toEqual([...dropped, ...kept]);
  expect(await served({}, "github-pages-actions")).toEqual([...dropped, ...kept]);
});
