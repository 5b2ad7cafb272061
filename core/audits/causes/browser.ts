import { BROWSER_TITLES } from "../../checks/browsers";
import { errorsOf } from "../audit";
import type { CauseFinder } from "./cause";
import { describeFault, faultsIn } from "./situations";

/** It explains any fault of a game that Chromium played. Alone, it takes a lost control, or errors where Chromium had none. */
export const browserSpecific: CauseFinder = (evidence) => {
  const { browser, probes, session, load } = evidence;
  if (!browser || !probes?.control?.plays) return null;
  const title = BROWSER_TITLES[browser];
  const faults = faultsIn(evidence);
  const [lost] = faults;
  const errors = errorsOf(evidence).map(({ message }) => message);
  const pair = [probes.control.picture, session?.picture ?? load?.picture].flatMap((path) => path ?? []);
  return {
    code: "browser-specific",
    message: lost
      ? `${describeFault(lost)} It works in Chromium.`
      : `The game plays in Chromium, and not in ${title}.`,
    fix: `Open the game in ${title} with its console showing, and look for an event or API that only Chromium has.`,
    details: [
      ...errors,
      ...faults.slice(1).map(describeFault),
      `The first picture is Chromium's, and the second ${title}'s`,
    ],
    pictures: lost?.pictures ?? pair,
    explains: true,
    noticed: lost !== undefined,
    stops: lost?.stopsPlay,
    isEvident: lost?.stopsPlay,
    decisive: lost?.stopsPlay || (errors.length > 0 && probes.control.errors.length === 0),
  };
};
