export const MAX_UPLOAD_BYTES = 250 * 2 ** 20;
export const MAX_IMPORT_BYTES = 2 * 2 ** 20;
export const MAX_RUN_TRAFFIC_BYTES = 4 * 2 ** 30;
/** For one import, and for one bulk action. */
export const MAX_GAMES_AT_ONCE = 5000;

export const UPLOAD_TOO_LARGE = `A zip can be at most ${MAX_UPLOAD_BYTES / 2 ** 20} MiB.`;
export const IMPORT_TOO_LARGE = `A list can be at most ${MAX_IMPORT_BYTES / 2 ** 20} MiB. Import it in parts, or leave out columns that are not used.`;

/** Of a stored game. Addresses are indexed, and PostgreSQL limits the size of an index entry. */
export const MAX_ADDRESS_LENGTH = 2000;
