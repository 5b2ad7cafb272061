import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGameList } from "./parse-list";

const A = "https://games.example/a/";
const B = "https://games.example/b/";
const read = (text: string) => parseGameList(text).rows.map((row) => ("game" in row ? row.game : row));
const brief = (text: string) => read(text).map((row: any) => [row.url ?? row.error, row.name]);

test.each([
  ["commas", `url,name\n${A},Café\n${B},"Bob, Jr"`],
  ["semicolons and CRLF", `url;name\r\n${A};Café\r\n${B};Bob, Jr\r\n`],
  ["tabs, as pasted from a sheet", `Title\tGame URL\nCafé\t${A}\nBob, Jr\t${B}`],
  ["bars and lone CRs", `URL|NAME\r${A}|Café\r${B}|Bob, Jr`],
  ["Excel's separator line and a BOM", `\ufeffsep=;\nLink;Game name\n${A};Café\n${B};Bob, Jr`],
  [
    "a title, empty rows and a repeated header",
    `Our game links,\n,\nurl,name\n\n${A},Café\n , \nurl,name\n${B},"Bob, Jr"\n,\n`,
  ],
  ["padding and quotes", ` "play_url" , "Name" \n "${A}" , "Café" \n ${B} , "Bob, Jr" `],
  ["a thumbnail's address first", `thumbnail_url,title,demo_url\n${B}x.png,Café,${A}\n,"Bob, Jr",${B}`],
  ["a decomposed accent and a name on two lines", `url,name\n${A},Cafe\u0301\n${B},"Bob,\nJr"`],
  ["a Markdown table", `| Name | URL |\n|---|---|\n| Café | ${A} |\n| Bob, Jr | ${B} |`],
  ["a code block", `\`\`\`csv\nurl\tnote\tname\n${A}\t\tCafé\n${B}\t"Best" one\tBob, Jr\n\`\`\``],
  ["no header", `${A},Café\n"Bob, Jr",${B}`],
  ["a list from a chat", `- Café: ${A}\n\n2. [Bob, Jr](${B})`],
])("reads %s", (_form, text) => {
  expect(brief(text)).toEqual([
    [A, "Café"],
    [B, "Bob, Jr"],
  ]);
});

test("tells an address's own commas, and a name that looks like a host, from what they resemble", () => {
  expect(brief(`${A}?size=4,4`)).toEqual([[`${A}?size=4,4`, undefined]]);
  expect(brief(`url\n${A}4,4`)).toEqual([[`${A}4,4`, undefined]]);
  expect(brief(`${A}?from=${B}`)).toEqual([[`${A}?from=${B}`, undefined]]);
  expect(brief(`${A}?x=1,${B}`).map(([url]) => url)).toEqual([`${A}?x=1`, B]);
  expect(brief(`${A} ${B}`).map(([url]) => url)).toEqual([A, B]);
  expect(read(Array(2000).fill(A).join(", "))).toHaveLength(2000);
  expect(read(`url,name\n${A},One${"\n,".repeat(60_000)}`)).toHaveLength(1);
  expect(brief("Snake.io,games.example/a/")).toEqual([[A, "Snake.io"]]);
  expect(brief(`${A},Link\n${B},Two`)).toHaveLength(2);
  expect(brief(`${A}?id=1,One\n${B},Two`)).toEqual([
    [`${A}?id=1`, "One"],
    [B, "Two"],
  ]);
});

test("reads tags from every such column, and devices in words", () => {
  const list = parseGameList(
    `url,Category,Tags,Devices,Project,Plays\n${A},Puzzle,"New; puzzle, 2D",Mobile + PC,Portal,9`,
  );
  expect(list).toEqual({
    ownColumns: ["Plays"],
    ignoredColumns: [],
    rows: [
      {
        line: 2,
        game: {
          url: A,
          project: "Portal",
          tags: ["2d", "new", "puzzle"],
          devices: ["desktop", "mobile"],
          columns: { Plays: "9" },
        },
      },
    ],
  });
});

test("a bad row is reported with its line, and costs no other", () => {
  const rows = read(
    `Title\n\nurl,name,devices\n${A},"Two\nlines",\nftp://x.example/,B,\n,C,\n${B},D,fridge\n${B},E,,extra\nhttps://u:hunter2@x.example/,F,\n${B},${"g".repeat(81)},\n${B},H,`,
  );
  expect(rows).toMatchObject([
    { url: A },
    { line: 6, error: expect.stringContaining("Only http") },
    { line: 7, error: expect.stringContaining("Enter the game's address") },
    { line: 8, error: expect.stringContaining('"fridge" is not a device') },
    { line: 9, error: expect.stringContaining("more cells than the header") },
    { line: 10, text: "https://x.example/, F" },
    { line: 11, error: expect.stringContaining("at most 80") },
    { name: "H" },
  ]);
});

test("a bad file is refused with its cause", () => {
  expect(() => read(`url,name\n${A},"Open\n${B},B`)).toThrow("line 2 is never closed");
  expect(() => read("url,name\n\n")).toThrow("no games");
  expect(() => read("PK\x03\x04\0\0")).toThrow("save the sheet as CSV");
  expect(() => read(`${A}\n`.repeat(5001))).toThrow("at most 5000");
});

test("a name may start with #, and a comment is listed as skipped", () => {
  expect(brief(`#1 Racer,${A}\n#Hash,${B}`)).toEqual([
    [A, "#1 Racer"],
    [B, "#Hash"],
  ]);
  expect(read(`name,url\n#1 Racer,racer.example\n# of Kings,${A}\n#2 Racer,\n# old ones`)).toMatchObject([
    { url: "https://racer.example/", name: "#1 Racer" },
    { url: A, name: "# of Kings" },
    { line: 4, error: expect.stringContaining("Enter the game's address") },
    { line: 5, skipped: expect.stringContaining("comment"), text: "# old ones" },
  ]);
  expect(read(`# ${A}\n#${A}\n${B}`)).toMatchObject([
    { line: 1, skipped: expect.stringContaining("comment") },
    { line: 2, skipped: expect.stringContaining("comment") },
    { url: B },
  ]);
});

test("no cell is dropped for want of a header, and no game for being above it", () => {
  expect(read(`${A},Hop,Arcade,jump\n7,Tiles,${B}\nHop,${A},${B}cover.png\n${A},Hop,12`)).toMatchObject([
    { line: 1, error: expect.stringMatching(/also has "Arcade, jump".*url,name,project,tags/) },
    { url: B, name: "Tiles" },
    { line: 3, error: expect.stringContaining('also has "Hop"') },
    { line: 4, error: expect.stringContaining('also has "12"') },
  ]);
  expect(read(`${A},Hop\nurl,name\n${B},Tiles`)).toMatchObject([
    { line: 1, error: expect.stringContaining("above the header") },
    { url: B },
  ]);
});

test("any table that a CSV writer makes comes back as it went in", () => {
  const name = fc.stringMatching(/^[A-Zé][a-z ,;|"'#=é]{0,20}[a-z]$/).map((text) => text.replace(/ +/g, " "));
  const rows = fc.array(fc.tuple(name, fc.stringMatching(/^[a-z,;=]{0,8}$/)), { minLength: 1, maxLength: 8 });
  const style = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    record_delimiter: fc.constantFrom("\n", "\r\n"),
    quoted: fc.boolean(),
    bom: fc.boolean(),
  });
  const property = fc.property(rows, style, (games, options) => {
    const records = games.map(([title, query]) => [title, `${A}?q${query}`]);
    expect(brief(stringify([["name", "url"], ...records], options))).toEqual(
      records.map(([title, url]) => [url, title]),
    );
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test("no text makes it fail in any but its own words", () => {
  const piece = fc.constantFrom(
    "url",
    "name",
    A,
    "x.example",
    '"',
    ",",
    ";",
    "\t",
    "|",
    "\n",
    "\r",
    " ",
    "#",
    "é",
    "[a](",
    ")",
  );
  const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
    try {
      for (const row of read(pieces.join(""))) if ("url" in row) expect(new URL(row.url).href).toBe(row.url);
    } catch (error) {
      expect((error as Error).message).toMatch(/no games|never closed/);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
