import { EXIT, messageOf } from "../exit-status";
import { paint } from "../terminal/paint";
import { plainLine } from "../terminal/plain-text";
import { ProgressDisplay } from "../terminal/progress-display";
import { PROBES, type ProbeResult } from "./probes";

/** `playproof doctor`. It changes nothing. Resolves to the exit status. */
export async function doctor(): Promise<number> {
  const progress = new ProgressDisplay().start("Testing the browser, settings, database and store");
  const answers = await Promise.all(
    PROBES.map(async ({ name, run }) => {
      const answer = await run().catch((error): ProbeResult => ({ ok: false, detail: messageOf(error) }));
      return [answer].flat().map((result) => ({ name, result }));
    }),
  );
  const results = answers.flat();
  progress.end();
  process.stdout.write(results.map(({ name, result }) => describe(name.padEnd(9), result)).join(""));
  return results.every(({ result }) => result?.ok) ? EXIT.ok : EXIT.failed;
}

function describe(name: string, result: ProbeResult | null): string {
  if (!result) return `- ${name} Not tested, because the settings are wrong.\n`;
  if (result.isAbsent) return `- ${name} ${plainLine(result.detail)}\n`;
  const line = `${result.ok ? paint("green", "✔") : paint("red", "✖")} ${name} ${plainLine(result.detail)}\n`;
  return result.fix ? `${line}  ${" ".repeat(name.length)} Fix: ${plainLine(result.fix)}\n` : line;
}
