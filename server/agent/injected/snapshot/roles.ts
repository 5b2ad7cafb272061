import { getRole } from "dom-accessibility-api";
import { hasOwnText } from "../dom";
import { listensForPress } from "../listeners";
import { parentOf } from "./refs";

export const FIELD_ROLES =
  /^(textbox|spinbutton|slider|combobox|listbox|checkbox|switch|radio|radiogroup|group)$/;
const CONTROL_ROLES = /^(button|link|tab|menuitem|option|gridcell|dialog|alertdialog|alert|grid|menu)$/;
/** Controls whose text is their name, so that the elements inside need no nodes of their own. */
export const LEAF_ROLES = /^(button|link|tab|menuitem|option)$/;
const ALIASES: Record<string, string> = {
  searchbox: "textbox",
  menuitemradio: "menuitem",
  menuitemcheckbox: "menuitem",
  treeitem: "option",
};

export const FIELDS =
  "input:not([type=hidden],[type=button],[type=submit],[type=reset],[type=image]),select,textarea," +
  "[role=combobox],[role=textbox],[role=spinbutton],[role=slider],[contenteditable=true]";

/** Null for an element that is only layout. */
export function roleOf(element: Element, isRendered: boolean): string | null {
  const stated = getRole(element) ?? "";
  const role = ALIASES[stated] ?? stated;
  if (FIELD_ROLES.test(role) || CONTROL_ROLES.test(role)) return role;
  if (element.matches(FIELDS)) return "textbox";
  if (element.matches("summary")) return "button";
  if (element.matches("body") && hasOwnText(element)) return "text";
  if (!isRendered || element.matches("html,body,canvas,iframe")) return null;
  const showsHand = (one: Element | null): boolean =>
    one !== null && getComputedStyle(one).cursor === "pointer";
  // A framework listens for every click on its root.
  const listens = listensForPress(element) && element.getBoundingClientRect().height < innerHeight / 3;
  if (listens || (showsHand(element) && !showsHand(parentOf(element)))) return "clickable";
  return hasOwnText(element) || element.matches("img[alt]") ? "text" : null;
}
