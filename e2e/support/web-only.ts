import { startWeb } from "@/server/api/start-web";
import { loadConfig } from "@/server/platform/config";
import { runUntilStopped } from "@/server/platform/run-until-stopped";

await runUntilStopped(loadConfig(), [startWeb], "The web app is ready");
process.exit();
