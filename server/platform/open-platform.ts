import { mkdir } from "node:fs/promises";
import type { Config } from "./config";
import { openDatabase } from "./database/open-database";
import { sealNamedSecrets } from "./database/seal-named-secrets";
import { createLog } from "./log";
import { createMailer } from "./mail";
import type { Platform } from "./platform";
import { Pool } from "./pool/pool";
import { openPlayQueue } from "./queue/play-queue";
import { createRateLimits } from "./rate-limits";
import { openRunBus } from "./realtime/run-bus";
import { loadSecrets } from "./secrets";
import { findBucketFault, openStore } from "./storage/open-store";
import { createVault } from "./vault";

export async function openPlatform(config: Config): Promise<Platform> {
  const log = createLog(config.logLevel);
  await mkdir(config.dataDir, { recursive: true, mode: 0o700 }).catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      `The data folder ${config.dataDir} cannot be made (${error.code}). Set PLAYPROOF_DATA_DIR to a folder that this user can write.`,
    );
  });
  const store = await openStore(config);
  const fault = config.s3 && (await findBucketFault(store));
  if (fault) throw new Error(`${fault.detail}\n${fault.fix}`);
  const connection = await openDatabase(config);
  try {
    const secrets = config.secret ? { session: config.secret } : await loadSecrets(config.dataDir);
    const vault = createVault(secrets.session);
    await sealNamedSecrets(connection.db, vault);
    const bus = await openRunBus(connection, config.databaseUrl !== undefined);
    const queue = await openPlayQueue(connection, log);
    return {
      config,
      log,
      secrets,
      vault,
      mailer: createMailer(config),
      db: connection.db,
      queue,
      bus,
      store,
      pool: new Pool(config),
      limits: createRateLimits(),
      close: () => queue.close().finally(() => connection.close()),
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
