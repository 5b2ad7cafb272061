import { HOST_STRIP_HEIGHT, type HostProfile } from "@/core/hosts/profile";
import { markup } from "@/core/text/markup";

function attribute(name: string, value: string | undefined): string {
  return value === undefined ? "" : markup` ${name}="${value}"`.source;
}

/** The host's own page around the game. As portals do, it gives the frame the keys when it has loaded. */
export function hostPage(
  { frame, isolated }: HostProfile,
  gameUrl: string,
  startsAtZeroSize: boolean,
): string {
  const allow = isolated ? `${frame?.allow ?? ""}; cross-origin-isolated` : frame?.allow;
  return `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<style>html,body{margin:0;height:100%;overflow:hidden}iframe{display:block;border:0;width:100%;height:calc(100% - ${HOST_STRIP_HEIGHT}px)}</style>
<iframe${attribute("src", gameUrl)}${attribute("sandbox", frame?.sandbox)}${attribute("allow", allow)}${attribute("style", startsAtZeroSize ? "width:0;height:0" : undefined)}></iframe>
<script>
const frame = document.querySelector("iframe");
frame.focus();
frame.onload = () => { frame.contentWindow.focus(); setTimeout(() => frame.removeAttribute("style"), 1000); };
</script>`;
}
