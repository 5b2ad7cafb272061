import type { PageSetup } from "../change";
import { changeDrawn } from "./drawn-control";
import { changeElement } from "./element-control";
import { showCover, showLoader } from "./screens";
import { tellLibraryValues } from "./tell";
import { keepReworded } from "./words";

function changeRest({ change }: PageSetup): void {
  if (change.words) keepReworded(change.words);
  if (change.language) document.documentElement.lang = change.language;
  if (change.cover) showCover(change.cover);
  if (change.slow?.what === "loader") showLoader(change.slow.ms);
}

/** Waits until the game has bound its handlers, and shows nothing before then. */
export function changePage(setup: PageSetup): void {
  for (const [key, value] of Object.entries(setup.storage ?? {})) localStorage.setItem(key, value);
  if (new URLSearchParams(location.search).has("widget")) tellLibraryValues();
  const { style } = document.documentElement;
  style.opacity = "0";
  const { box } = setup.control;
  const changeControl = box ? changeDrawn(setup, box) : (): void => changeElement(setup);
  const show = (): void => {
    changeControl();
    changeRest(setup);
    style.opacity = "";
  };
  window.addEventListener("load", () => requestAnimationFrame(() => setTimeout(show)));
}
