import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import type { z } from "zod";
import { BRANCH, COMMIT } from "@/core/builds/revision";
import { BROWSERS } from "@/core/checks/browsers";
import { CONDITIONS } from "@/core/checks/conditions";
import { BUDGET_SECONDS, DEPTHS, DEVICES } from "@/core/evidence/report";
import { FAIL_ON, type FailOn } from "@/core/gate/gate";
import { HOST_NAMES } from "@/core/hosts/profile";
import { PORTAL_NAMES } from "@/core/portals/portals";
import { name } from "@/core/text/names";
import type { KeyChoice } from "@/server/platform/backup/find-key";
import { packageRoot } from "@/server/platform/package-root";
import type { CheckFlags } from "./check/flags";
import type { JudgeFlags } from "./judge";
import type { ReplayFlags } from "./replay";
import { plainLine } from "./terminal/plain-text";

const EXIT_HELP =
  "Exit status: 0 playable or degraded, 1 broken or a gate not met, 2 bad usage, 3 inconclusive.";

const CHECK_HELP = `
Examples:
  playproof check https://example.com/game/
  playproof check dist/ --out run --junit results.xml
  playproof check build.zip --baseline run --fail-on degraded,new-error
  playproof check dist/ --browser chromium,firefox,webkit
  playproof check build.zip --portal itch --previous old.zip
  playproof check dist/ --server https://playproof.example.com --game "Space Hop"

${EXIT_HELP}`;

const OFFLINE_HELP = "let the game reach no host but this machine";

const VAR_HELP = "a value for one of the template's variables";
const SECRET_HELP = "a variable whose value is in the environment, and is kept out of reports";

function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Use a whole number from ${min} to ${max}.`);
  };
}

/** `ad_block` is `adblock`. */
function oneOf<Name extends string>(names: readonly Name[], text: string): Name {
  const bare = (name: string): string => name.toLowerCase().replace(/[ _-]/g, "");
  const found = names.find((name) => bare(name) === bare(text));
  if (!found) throw new InvalidArgumentError(`Use one of ${names.join(", ")}.`);
  return found;
}

function parsedBy<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const { data, error } = schema.safeParse(text);
    if (error) throw new InvalidArgumentError(error.issues[0]?.message.replace(/(?<![.])$/, ".") ?? "");
    return data;
  };
}

/** The flags that `check` and `judge` share. */
function withResultOptions(command: Command): Command {
  const reasons = parsedBy(FAIL_ON.refine(({ length }) => length > 0, "Name a verdict or a finding's code."));
  return command
    .option("--junit <file>", "write the results as JUnit XML", path)
    .option("--summary <file>", "write the results as Markdown", path)
    .option(
      "--fail-on <reasons>",
      "what exits 1 besides broken: degraded, and codes of findings, with commas",
      (text, earlier: FailOn = []) => [...earlier, ...reasons(text)],
    )
    .option("--gate <file>", "budgets to meet (default: playproof.gate.yaml beside the build)", path);
}

function path(text: string): string {
  // An unset shell variable, or a flag taken for the missing value.
  if (!text.trim() || text.startsWith("--")) throw new InvalidArgumentError("Give a path.");
  return text;
}

/** Each command is imported when it runs, so `check` never loads the database or the web app. */
export function createProgram(exit: (status: number) => Promise<never>): Command {
  const { version, description } = JSON.parse(readFileSync(join(packageRoot(), "package.json"), "utf8"));
  const program = new Command("playproof")
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.split("\n").map(plainLine).join("\n")) })
    .showHelpAfterError("Add --help to see what can be given.");

  withResultOptions(program.command("check"))
    .description("find out whether games can be played")
    .argument("<target...>", "a URL, a folder, an HTML file or a zip")
    .option("--json", "print one report per target, one a line")
    .option("--out <dir>", "save report.json, report.html and the evidence", path)
    .option("--template <file>", "steps to follow, such as a sign-in, in YAML", path)
    .option(
      "--heal",
      "patch the template's steps that fail, and write the patched template beside the report",
    )
    .option("--heal-policy <file>", "healing settings in place of the defaults, in YAML or JSON", path)
    .option("--var <name=value>", VAR_HELP, collect)
    .option("--secret <name>", SECRET_HELP, collect)
    .option("--controls <file>", "the controls to try first, in JSON or YAML", path)
    .addOption(
      new Option(
        "--device <device>",
        "the player's device (default: desktop, or with --server the game's own)",
      ).choices(DEVICES),
    )
    .option(
      "--browser <name>",
      `one or more of ${BROWSERS.join(", ")}, with commas (default: chromium)`,
      (text, earlier: string[] = []) => [...earlier, ...text.split(",").map((name) => oneOf(BROWSERS, name))],
    )
    .addOption(
      new Option(
        "--depth <depth>",
        "quick stops at proof of play, and deep explores on (default: standard)",
      ).choices(DEPTHS),
    )
    .option(
      "--budget <seconds>",
      `time for deep play (default: ${BUDGET_SECONDS.default})`,
      wholeNumber(BUDGET_SECONDS.min, BUDGET_SECONDS.max),
    )
    .option("--host <profile>", `serve a build as this host would: ${HOST_NAMES.join(", ")}, or a file`, path)
    .option("--portal <name>", `check against a portal's rules: ${PORTAL_NAMES.join(", ")}, or a file`, path)
    .option(
      "--condition <name>",
      `check again under a condition: ${CONDITIONS.join(", ")}, or all`,
      (text, earlier: string[] = []) => [
        ...earlier,
        ...text.split(",").flatMap((name) => (name === "all" ? CONDITIONS : oneOf(CONDITIONS, name))),
      ],
    )
    .option("--previous <build>", "check as a player who last played this older build", path)
    .option("--seed <n>", "the seed for the game's randomness", wholeNumber(0, 2 ** 32 - 1))
    .option("--baseline <dir>", "compare with an earlier --out", path)
    .option("--concurrency <n>", "targets to check at once", wholeNumber(1, 32), 1)
    .option("--load-timeout <seconds>", "time allowed for loading (default: 30)", wholeNumber(1, 600))
    .option("--offline", OFFLINE_HELP)
    .option("--no-model", "do not use the vision model that PLAYPROOF_MODEL names")
    .option(
      "--branch <name>",
      "the build's branch (default: from GitHub Actions or GitLab CI)",
      parsedBy(BRANCH),
    )
    .option(
      "--commit <sha>",
      "the build's commit (default: from GitHub Actions or GitLab CI)",
      parsedBy(COMMIT),
    )
    .option(
      "--status-name <text>",
      "what to call the commit's status (default: playproof, or playproof/GAME)",
      parsedBy(name("status")),
    )
    .option("--server <url>", "have a Playproof server make the check, and keep its history")
    .option("--key <key>", "the server's API key (default: $PLAYPROOF_API_KEY)")
    .option("--game <name>", "the name or id of the game that an upload belongs to")
    .option("--label <text>", "what to call the upload, such as a version")
    .option(
      "--wait <seconds>",
      "how long to wait for the server's verdicts (default: 1800)",
      wholeNumber(1, 86_400),
    )
    .option(
      "--approval-wait <seconds>",
      "how long to wait for a changed picture to be approved (default: 0)",
      wholeNumber(0, 86_400),
    )
    .addHelpText("after", CHECK_HELP)
    .action(async (targets: string[], flags: CheckFlags) =>
      exit(await (await import("./check/check")).check(targets, flags)),
    );

  withResultOptions(program.command("judge"))
    .description("judge saved runs again from their evidence, with no browser")
    .argument("<dir...>", "a folder written by check --out")
    .option("--json", "print one report per run, one a line")
    .addHelpText("after", `\n${EXIT_HELP}`)
    .action(async (dirs: string[], flags: JudgeFlags) =>
      exit(await (await import("./judge")).judgeRuns(dirs, flags)),
    );

  program
    .command("replay")
    .description("play a saved run's inputs again, and say whether it ends the same way")
    .argument("<run>", "a folder written by check --out, or a zip from a run's page", path)
    .option("--json", "print the result as JSON")
    .option("--headed", "show it in a window, at the game's own pace")
    .option("--target <target>", "play on this URL or build, in place of the saved one")
    .option(
      "--out <dir>",
      "where the replay's pictures go (default: replay/ in the folder, or beside the zip)",
      path,
    )
    .option("--offline", OFFLINE_HELP)
    .option("--var <name=value>", VAR_HELP, collect)
    .option("--secret <name>", SECRET_HELP, collect)
    .addHelpText("after", "\nExit status: 0 the same, 1 different, 2 bad usage, 3 unknown.")
    .action(async (dir: string, flags: ReplayFlags) =>
      exit(await (await import("./replay")).replay(dir, flags)),
    );

  program
    .command("template")
    .description("print a saved run's way into play as a template, or test a template's file")
    .argument("<path>", "a folder written by check --out, or a template", path)
    .action(async (given: string) => exit(await (await import("./template-command")).printTemplate(given)));

  program
    .command("doctor")
    .description("test the browser, settings, database, store and model, and give the fix for each failure")
    .action(async () => exit(await (await import("./doctor/doctor")).doctor()));

  program
    .command("serve")
    .description("run the web app and a worker")
    .action(async () => (await import("./serve")).serve());

  program
    .command("worker")
    .description("run a worker alone")
    .action(async () => (await import("./worker")).work());

  program
    .command("backup")
    .description("write the database and the evidence to one file, without the key to stored secrets")
    .argument("<file>", "the zip to write", path)
    .option("--no-evidence", "leave out pictures, saved runs and uploaded builds")
    .action(async (file: string, flags: { evidence: boolean }) =>
      exit(await (await import("./backup")).backUp(file, flags)),
    );

  program
    .command("restore")
    .description("fill an empty installation from a backup, on the built-in database or PostgreSQL")
    .argument("<file>", "a file written by backup", path)
    .option("--key <file>", "a copy of the old data folder's secrets.json", path)
    .addOption(
      new Option("--without-secrets", "the key is lost: restore all but the stored secrets").conflicts("key"),
    )
    .action(async (file: string, flags: KeyChoice) =>
      exit(await (await import("./backup")).restore(file, flags)),
    );

  program
    .command("reset-password")
    .description("print a link that sets an account's password, for a server that sends no mail")
    .argument("<email>", "the account's address")
    .action(async (email: string) => exit(await (await import("./reset-password")).printResetLink(email)));

  return program;
}
