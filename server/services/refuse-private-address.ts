import type { Config } from "@/server/platform/config";
import { allowedAddresses, egressCauseOf } from "@/server/platform/egress/request";
import { Refusal } from "./refusal";

/** As an address is saved. Every request checks again, so a host that is only down for now is no reason to refuse. */
export async function refusePrivateAddress(config: Config, url: URL): Promise<void> {
  await allowedAddresses(config, url).catch((error: Error) => {
    if (egressCauseOf(error) === "refused") throw new Refusal("BAD_REQUEST", error.message);
  });
}
