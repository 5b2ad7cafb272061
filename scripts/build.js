import { prepare } from "./prepare.js";

await prepare({ webApp: !process.argv.includes("--no-web") });
