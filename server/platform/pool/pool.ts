import type { Config } from "../config";
import { PoolServer, type ServerState } from "./pool-server";

/** The Browserless servers that the operator has named. Knowing their state needs no Playwright. */
export class Pool {
  readonly members: PoolServer[];

  constructor({ browserlessUrls }: Pick<Config, "browserlessUrls">) {
    this.members = [...new Set(browserlessUrls)].map((address) => new PoolServer(address));
  }

  /** Empty when browsers run on the workers' own machines. */
  async servers(): Promise<ServerState[]> {
    await Promise.all(this.members.map((server) => server.probe()));
    return this.members.map(({ state }) => state);
  }
}
