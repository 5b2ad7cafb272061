export type Column = "url" | "name" | "project" | "tags" | "devices";
/** Where each column is. Several may hold tags. */
export type Columns = { url: number; tags: number[] } & Partial<
  Record<Exclude<Column, "url" | "tags">, number>
>;

/** The likeliest spelling first, without case, accents, spaces or signs. */
const SPELLINGS: Record<Column, string[]> = {
  url: [
    "gameurl",
    "playurl",
    "embedurl",
    "iframeurl",
    "url",
    "gamelink",
    "link",
    "address",
    "webaddress",
    "target",
    "href",
    "uri",
    "website",
    "adresse",
    "enlace",
    "lien",
    "direccion",
    "ссылка",
  ],
  name: [
    "gamename",
    "gametitle",
    "name",
    "title",
    "game",
    "titel",
    "titre",
    "titulo",
    "nom",
    "nombre",
    "nome",
    "spiel",
    "название",
  ],
  project: ["project", "projectname", "projekt", "projet", "proyecto", "projeto", "group", "folder"],
  tags: ["tag", "label", "category", "categorie", "keyword", "genre"],
  devices: ["device", "deviceprofile"],
};
const NOT_THE_GAME = /thumb|image|img|icon|cover|logo|banner|screenshot|video|trailer|asset/;

function plain(header: string): string {
  return header
    .replace(/\(.*\)/, "")
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}

/** The columns that a row names, or undefined if it is not a header. */
export function readHeader(cells: string[]): Columns | undefined {
  const names = cells.map((cell) => (cell.length > 60 || cell.includes("://") ? "" : plain(cell)));
  const find = (column: Column): number[] =>
    SPELLINGS[column].flatMap((spelling) =>
      names.flatMap((name, index) => (name === spelling || name === `${spelling}s` ? [index] : [])),
    );
  const [name] = find("name");
  // A looser match needs a second known column, or a title such as "Our game links" would pass.
  const loose = names.findIndex((text) => /url|link/.test(text) && !NOT_THE_GAME.test(text));
  const url = find("url")[0] ?? (name !== undefined && loose >= 0 ? loose : undefined);
  if (url === undefined) return undefined;
  return { url, name, project: find("project")[0], devices: find("devices")[0], tags: find("tags") };
}

export function usedColumns({ tags, ...single }: Columns): number[] {
  return [...Object.values(single), ...tags].filter((index) => index !== undefined);
}
