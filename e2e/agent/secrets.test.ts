import sharp from "sharp";
import { expect, test } from "vitest";
import { parseTemplate } from "@/core/template/parse";
import { readText } from "@/server/agent/vision/ocr";
import { decodePicture } from "@/server/agent/vision/picture";
import { arcade } from "../fixtures/arcade";
import { check, shareBrowser } from "./harness";

shareBrowser();

const templateOf = (yaml) => parseTemplate(yaml).template;

test("a secret that a game logs, throws or asks for is masked before it is cut, in any encoding", async () => {
  const password = 'sesame"s<e>ed\\é';
  const token = Array.from({ length: 81 }, (_, n) => `tok${n}`.padEnd(10, "x")).join("");
  const page = `<label>Password <input id="word" type="password"></label><button id="go">Go</button><script>
    go.onclick = () => {
      const [password, token] = [word.value, document.cookie.slice(2)];
      console.log(JSON.stringify({ password }));
      console.log("page", Object.assign(document.createElement("p"), { textContent: password }).innerHTML);
      console.log("basic", btoa("ana:" + password));
      console.log("token", token, "end");
      console.log({ token });
      fetch("/gone?" + new URLSearchParams({ password, token }));
      alert("Your token is " + token);
      document.body.append("Done");
      throw new Error("Refused " + token);
    }</script>`;
  const { report, files, events } = await check(page, {
    template: templateOf(
      `- set_value: { label: Password, value: "\${WORD}" }\n- click_by_text: Go\n- expect_text: Done`,
    ),
    variables: { values: { WORD: password } },
    visit: { cookies: { t: token } },
  });
  expect(report.log.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['{"password":"•••"}', "page •••", "basic •••", "token ••• end", "Refused •••"]),
  );
  const all = `${await files.read("report.json")}${await files.read("evidence.json")}${JSON.stringify(events)}`;
  expect(all).not.toMatch(/sesame|tok\d+x/);
});

const wordsIn = async (bytes) => {
  const picture = await decodePicture(await sharp(bytes).png().toBuffer());
  return (await readText(picture, { x: 272, y: 20, width: 480, height: 360 }))
    .map(({ text }) => text)
    .join(" ");
};

test("a secret that a game draws is painted over, and one typed into a canvas marks the run", async () => {
  const page = arcade({
    setup: 'var typed = ""; rocks = []; addEventListener("keypress", (e) => { typed += e.key; })',
    title: 'write("Your code", 100); write(typed, 200)',
    startInput: "",
  });
  const typing = (secret) =>
    check(page, {
      template: templateOf(`- type: "\${CODE}"\n- expect_text: Your code`),
      variables: { values: { CODE: "MARMALADE" }, secret },
    });
  const open = await typing([]);
  expect(await wordsIn(await open.files.read(open.report.thumbnail))).toBe("Your code MARMALADE");
  expect(open.report.secretsInPictures).toBe(false);

  const { report, files } = await typing(["CODE"]);
  expect(await wordsIn(await files.read(report.thumbnail))).toBe("Your code");
  expect(report.secretsInPictures).toBe(true);
});
