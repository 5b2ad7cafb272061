import { connect, isIP, type LookupFunction } from "node:net";
import { connectFailure, EgressError } from "./failure";

const CONNECT_LIMIT_MS = 12_000;

/** A stand-in for DNS that gives only addresses already checked, so a second answer cannot slip in. */
export function pinnedLookup(addresses: [string, ...string[]]): LookupFunction {
  return (_hostname, options, callback) => {
    const answers = addresses.map((address) => ({ address, family: isIP(address) }));
    // Node attaches its error handlers after asking, so the answer must not come at once.
    setImmediate(() =>
      options.all ? callback(null, answers) : callback(null, addresses[0], isIP(addresses[0])),
    );
  };
}

/**
 * The first of a host's addresses that accepts a connection. proxy-chain does not say why a tunnel failed,
 * so each endpoint is dialled here first.
 */
export function firstReachable(
  hostname: string,
  port: number,
  addresses: [string, ...string[]],
  signal: AbortSignal,
): Promise<string> {
  return new Promise((resolve, reject) => {
    const socket = connect({ host: hostname, port, lookup: pinnedLookup(addresses), autoSelectFamily: true });
    const fail = (codes: string[]): void => {
      reject(new EgressError(connectFailure(`${hostname}:${port}`, codes)));
      socket.destroy();
    };
    const cancel = (): void => fail(["ECANCELED"]);
    signal.addEventListener("abort", cancel);
    socket.setTimeout(CONNECT_LIMIT_MS, () => fail(["ETIMEDOUT"]));
    socket.on("close", () => signal.removeEventListener("abort", cancel));
    socket.on("error", (error) => {
      const errors: NodeJS.ErrnoException[] = error instanceof AggregateError ? error.errors : [error];
      fail(errors.map(({ code }) => code ?? "EIO"));
    });
    socket.on("connect", () => {
      resolve(socket.remoteAddress ?? addresses[0]);
      socket.destroy();
    });
  });
}
