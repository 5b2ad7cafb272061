import { execFile } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "@/server/platform/package-root";

/** Runs the built command to its end. */
export const playproof = (args: string[], env: object) =>
  new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(
      process.execPath,
      [join(packageRoot(), "dist/main.js"), ...args],
      { env: { ...process.env, ...env } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
