import { isGenericBuildName } from "../text/names";
import { oneLine } from "../text/text";

const SAYS_NOTHING =
  /^(untitled.*|document|index(\.html?)?|home|games?|title|loading\W*|my (game|project)|new (unity )?project|(unity )?web(gl)? player|unity web ?gl|godot( engine)?|(react|vite) app|(play )?(free )?(online )?games?( online)?)$/i;

/** The first part of a page's title that could be a game's name. Sites and engines put their own before or after it. */
export function nameFromTitle(title: string): string | undefined {
  const parts = oneLine(title, 300).split(/\s[|·•–—-]\s/);
  const name = parts.find(
    (part) => /[\p{L}\p{N}]/u.test(part) && !SAYS_NOTHING.test(part) && !isGenericBuildName(part),
  );
  return name && oneLine(name, 80);
}
