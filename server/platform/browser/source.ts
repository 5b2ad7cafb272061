import type { Browser } from "playwright-core";
import type { EgressOptions, EgressProxy } from "../egress/proxy";

/** A browser for one run, with the proxy that all its traffic must go through. */
export interface BrowserLease<Kind = Browser> {
  browser: Kind;
  egress: EgressProxy;
  release(): Promise<void>;
}

/** Where runs get their browsers: this machine, or a pool. */
export interface BrowserSource<Kind = Browser> {
  lease(egress: EgressOptions, signal?: AbortSignal): Promise<BrowserLease<Kind>>;
  close(): Promise<void>;
}
