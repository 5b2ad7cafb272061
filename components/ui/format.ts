export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** A moment within a run, as minutes, seconds and tenths. */
export function formatClock(ms: number): string {
  const tenths = Math.floor(Math.max(0, ms) / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

export function formatBytes(bytes: number): string {
  const size = Math.abs(bytes);
  if (size < 1000) return `${Math.round(bytes)} B`;
  return size < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function formatAge(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} h ago` : `${Math.floor(hours / 24)} days ago`;
}

/** A long stretch of time, to the minute or the hour. */
export function formatSpan(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (minutes < 60) return minutes < 1 ? "under a minute" : `${minutes} min`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} days ${hours % 24} h`;
}

/** On the reader's clock, or in a named zone. For the browser only, since the server's differs. */
export function formatMoment(time: string, timeZone?: string): string {
  const isThisYear = new Date(time).getFullYear() === new Date().getFullYear();
  const date = {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: isThisYear ? undefined : "numeric",
  } as const;
  return new Date(time).toLocaleString(undefined, { ...date, hour: "2-digit", minute: "2-digit", timeZone });
}

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function formatTarget(target: string): string {
  if (target.startsWith("upload:")) return "Uploaded build";
  return target.startsWith("sample:") ? "Bundled sample" : target.replace(/^https?:\/\/|\/$/g, "");
}

/** One call costs a fraction of a cent, so small sums keep more places. */
export function formatDollars(dollars: number): string {
  const maximumFractionDigits = dollars < 1 ? 4 : 2;
  return dollars.toLocaleString("en", { style: "currency", currency: "USD", maximumFractionDigits });
}
