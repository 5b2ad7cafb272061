import type { Member } from "./members";
import { restClient } from "./rest";
import { smallZip } from "./zips";

let count = 0;

/** Uploads a small build over REST, as a pipeline does. A new name makes a new game. */
export async function uploadWithKey({ scope }: Member, key: string, name: string) {
  const query = `name=${encodeURIComponent(name)}`;
  const { body } = await restClient(scope.platform, key)(
    `POST /builds?${query}&label=v${++count}`,
    await smallZip(`${count}`),
  );
  return body as { id: string; gameId: string };
}
