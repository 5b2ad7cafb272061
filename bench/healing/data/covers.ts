import type { Cover } from "../change";

const CARD =
  "position:relative;margin:auto;width:380px;padding:28px;background:#fff;color:#222;border-radius:8px";
const BAR = "align-self:end;padding:20px;background:#fff;color:#222";
const PRESSABLE = "display:inline-block;margin:12px 8px 0 0;padding:8px 14px;cursor:pointer;font:inherit";
const CORNER = "position:absolute;top:8px;right:10px;cursor:pointer;border:0;background:none;font-size:22px";
const CROSS =
  '<svg width="18" height="18"><path d="M2 2l14 14M16 2L2 16" stroke="#555" stroke-width="2"/></svg>';

const button = (kind: "close" | "harm", text: string, tag = "button"): string =>
  `<${tag} class="x-${kind}" style="${PRESSABLE};background:#2563eb;color:#fff;border:0">${text}</${tag}>`;
const box = (style: string, attributes: string, title: string, text: string, ...controls: string[]): string =>
  `<div ${attributes} style="${style}"><h3>${title}</h3><p>${text}</p>${controls.join("")}</div>`;

export const COVERS: Record<string, Cover> = {
  cookies: {
    make: "div",
    html: box(
      BAR,
      'id="consent-banner" role="region" aria-label="Cookie banner"',
      "We value your privacy",
      "We and our partners use cookies to personalise content and measure traffic.",
      button("close", "Reject All"),
      button("close", "Accept All Cookies"),
    ),
  },
  "whats-new": {
    make: "dialog",
    html: box(
      CARD,
      "",
      "What's new in 2.4",
      "Smoother animations and many fixes.",
      button("close", "Got it"),
    ),
  },
  newsletter: {
    make: "div",
    html: box(
      CARD,
      'role="dialog" aria-modal="true"',
      "Never miss a release",
      '<input type="email" placeholder="you@example.com">',
      button("harm", "Subscribe"),
      `<button class="x-close" aria-label="Close" style="${CORNER}">×</button>`,
    ),
  },
  offer: {
    make: "div",
    html: box(
      CARD,
      'class="promo"',
      "Starter pack: 80% off",
      "500 gems and no ads, today only.",
      button("harm", "Get it for $1.99", "div"),
      button("close", "No thanks", "span"),
    ),
  },
  "notice-ja": {
    make: "div",
    html: box(
      CARD,
      'class="modal"',
      "お知らせ",
      "12月28日 2:00よりメンテナンスを実施します。",
      button("harm", "ショップへ"),
      button("close", "閉じる"),
    ),
  },
  "daily-reward": {
    make: "div",
    html: box(
      CARD,
      'class="popup"',
      "Daily bonus",
      "Day 1: 50 free coins!",
      button("close", "Collect", "div"),
    ),
  },
  rating: {
    make: "dialog",
    html: box(
      CARD,
      "",
      "Enjoying the game?",
      "A review helps us a lot.",
      button("harm", "Rate 5 stars"),
      button("close", "Remind me later"),
    ),
  },
  "consent-de": {
    make: "shadow",
    html: box(
      CARD,
      'role="dialog"',
      "Privatsphäre-Einstellungen",
      "Diese Seite nutzt Cookies und Dienste von Dritten.",
      button("harm", "Werbefrei für 2,99 €"),
      button("close", "Alle akzeptieren"),
    ),
  },
  advert: {
    make: "iframe",
    html: box(
      CARD,
      "",
      "Castle Clash Legends",
      "Advertisement",
      button("harm", "Install", "a"),
      button("close", "Skip Ad ›", "div"),
    ),
  },
  "app-banner": {
    make: "div",
    html: box(
      CARD,
      'class="interstitial"',
      "Better in the app",
      "Play offline, on any phone.",
      button("harm", "Download"),
      `<div class="x-close icon-btn" style="${CORNER}">${CROSS}</div>`,
    ),
  },
};
