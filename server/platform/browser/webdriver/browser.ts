import type { OtherBrowser } from "@/core/checks/browsers";
import type { Size } from "@/core/screen/geometry";

/** One input source with what it does, as the WebDriver standard spells it. */
export interface InputActions {
  type: "key" | "pointer" | "wheel";
  id: string;
  actions: object[];
}

/** A window that shares nothing with any other: no storage, no proxy and no focus. */
export interface BrowserWindow {
  /** Resolves if the browser goes before the window is closed. */
  readonly lost: Promise<void>;
  /** A screenshot shows a change to the page only once this many frames have been rendered. */
  readonly framesBehind: number;
  /** Only begins the navigation. */
  navigate(url: string): Promise<void>;
  act(source: InputActions): Promise<void>;
  /** As a PNG. */
  screenshot(): Promise<Buffer>;
  resize(size: Size): Promise<void>;
  /** Of the whole browser, which holds this window alone. */
  memoryBytes(): Promise<number>;
  deleteCookies(): Promise<void>;
  close(): Promise<void>;
}

/** Firefox or WebKit. */
export interface WebDriverBrowser {
  readonly name: OtherBrowser;
  version(): string;
  isConnected(): boolean;
  /** All of its traffic goes to `proxy`, a host and port, whose certificate it accepts for any site. */
  openWindow(proxy: string): Promise<BrowserWindow>;
  close(): Promise<void>;
}
