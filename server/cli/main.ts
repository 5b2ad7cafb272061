import { CommanderError } from "commander";
import { EXIT, messageOf, UsageError } from "./exit-status";
import { createProgram } from "./program";
import { plainLine } from "./terminal/plain-text";

/** Exits once the output has drained, without waiting for idle library threads. */
async function exit(status: number): Promise<never> {
  const streams = [process.stdout, process.stderr];
  await Promise.all(streams.map((stream) => new Promise((resolve) => stream.write("", resolve))));
  process.exit(status);
}

// A reader that stops early, such as `head`, must not end a check half-way.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

try {
  await createProgram(exit).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) await exit(error.exitCode === 0 ? EXIT.ok : EXIT.usage);
  process.stderr.write(`error: ${messageOf(error).split("\n").map(plainLine).join("\n")}\n`);
  await exit(error instanceof UsageError ? EXIT.usage : EXIT.inconclusive);
}
