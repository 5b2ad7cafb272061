import { SunMoon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { THEME_COOKIE } from "./theme";

const YEAR_SECONDS = 365 * 24 * 3600;

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP.
  document.cookie = `${THEME_COOKIE}=${dataset.theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

export function ThemeButton(): ReactNode {
  return (
    <Button
      variant="quiet"
      icon={SunMoon}
      aria-label="Switch between light and dark"
      title="Light or dark"
      onClick={switchTheme}
    />
  );
}
