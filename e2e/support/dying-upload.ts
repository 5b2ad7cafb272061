// Uploads a zip through the API, and is killed half-way through storing it: `dying-upload.ts KEY ZIP`.

import { readFileSync } from "node:fs";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { restClient } from "./rest";

const [key, zip = ""] = process.argv.slice(2);
const platform = await openPlatform(loadConfig());
const { write } = platform.store;
async function* content() {
  yield Buffer.from("the first half");
  process.kill(process.pid, "SIGKILL");
}
platform.store.write = (name) => write(name, { size: 1000, content: content() });
await restClient(platform, key)("POST /builds?name=Hop", readFileSync(zip), { "idempotency-key": "deploy" });
