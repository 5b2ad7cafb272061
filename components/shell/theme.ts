/** Holds `light` or `dark` once someone has chosen. Until then the system's choice applies. */
export const THEME_COOKIE = "playproof.theme";
