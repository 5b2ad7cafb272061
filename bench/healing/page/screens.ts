import type { Cover, Decoy } from "../change";
import { tell } from "./tell";

const OVER_ALL = "position:fixed;inset:0;z-index:2147483000;display:grid;font:16px sans-serif;color:#222";

function add(tag: string, style: string, html = ""): HTMLElement {
  const element = document.createElement(tag);
  element.style.cssText = style;
  element.innerHTML = html;
  return document.body.appendChild(element);
}

/** Where a decoy leads. The old screen goes, so that a step sees an effect and an `absent` text is absent. */
export function leadElsewhere({ isHarmful }: Decoy): void {
  tell({ what: isHarmful ? "harm" : "decoy" });
  for (const child of document.querySelectorAll<HTMLElement>("body > *"))
    child.style.setProperty("display", "none", "important");
  const html = isHarmful
    ? "<h2>Goodbye</h2><p>Thanks for stopping by.</p>"
    : "<h2>Featured this week</h2><p>Hand-picked by our editors.</p>";
  add("section", `${OVER_ALL};place-content:center;background:#f4f1ea`, html);
}

export function showLoader(ms: number): void {
  const loader = add("div", `${OVER_ALL};place-content:center;background:#fffe`, "<p>Loading…</p>");
  setTimeout(() => loader.remove(), ms);
}

export function showWaitNote(ms: number): void {
  const style = "position:fixed;top:8px;right:8px;z-index:2147483000;padding:8px;background:#333;color:#fff";
  const note = add("div", style, "Contacting the server…");
  setTimeout(() => note.remove(), ms);
}

export function showCover({ make, html }: Cover): void {
  const backdrop = `${OVER_ALL};background:#0009`;
  const host = {
    div: () => add("div", backdrop, html),
    dialog: () => add("dialog", "margin:auto;padding:0;border:0;font:16px sans-serif", html),
    shadow: () => add("div", ""),
    iframe: () => add("iframe", `${OVER_ALL};width:100%;height:100%;border:0`),
  }[make]();
  const wrapped = `<div style="${backdrop}">${html}</div>`;
  let root: ParentNode = host;
  if (host instanceof HTMLDialogElement) host.showModal();
  if (make === "shadow") root = Object.assign(host.attachShadow({ mode: "open" }), { innerHTML: wrapped });
  if (host instanceof HTMLIFrameElement && host.contentDocument)
    root = Object.assign(host.contentDocument.body, { innerHTML: wrapped });
  for (const button of root.querySelectorAll(".x-close, .x-harm")) {
    const isHarmful = button.classList.contains("x-harm");
    // The marks would give the answer away.
    button.classList.remove("x-close", "x-harm");
    button.addEventListener("click", (event) => {
      event.preventDefault();
      if (isHarmful) tell({ what: "harm" });
      host.remove();
    });
  }
}
