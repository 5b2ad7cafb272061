import { type SavedDatabase, type SavedStorage, storageKey } from "@/core/evidence/saved-state";
import type { StorageUse } from "../api";
import { after } from "../patch";
import { encode } from "./values";

const { open } = IDBFactory.prototype;
const opened = new Set<string>();
const read = new Set<string>();
let atStart: Promise<SavedStorage> | null = null;

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

async function copyStore(store: IDBObjectStore): Promise<SavedDatabase["stores"][number]> {
  const { name, keyPath, autoIncrement } = store;
  const indexes = [...store.indexNames].map((indexName) => {
    const { keyPath, unique, multiEntry } = store.index(indexName);
    return { name: indexName, keyPath, unique, multiEntry };
  });
  const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  const records = await Promise.all(
    keys.map((key, index) => Promise.all([encode(key), encode(values[index])])),
  );
  return { name, keyPath, autoIncrement, indexes, records };
}

async function copyDatabase(name: string): Promise<SavedDatabase> {
  const database = await resultOf(open.call(indexedDB, name));
  const stores = [...database.objectStoreNames].map((store) =>
    copyStore(database.transaction(store).objectStore(store)),
  );
  database.close();
  return { name, version: database.version, stores: await Promise.all(stores) };
}

async function copyStorage(): Promise<SavedStorage> {
  const local = { ...localStorage };
  const names = (await indexedDB.databases()).flatMap(({ name }) => name ?? []);
  return { local, databases: await Promise.all(names.map(copyDatabase)) };
}

export function watchStorage(inFull: boolean): void {
  after(IDBFactory.prototype, ["open"], (_, [name]) => opened.add(String(name)));
  if (!inFull || !location.origin.startsWith("http")) return;
  atStart = copyStorage();
  atStart.catch(() => undefined);
  after<Storage>(
    Storage.prototype,
    ["getItem"],
    (storage, [key]) => storage === localStorage && read.add(String(key)),
  );
}

/** Clearing an origin from outside misses what a cross-site frame has stored. */
export function deleteOpenedDatabases(): void {
  if (window !== window.top) for (const name of opened) indexedDB.deleteDatabase(name);
}

export async function storageUse(): Promise<StorageUse | null> {
  const saved = await atStart?.catch(() => null);
  return saved ? { origin: storageKey(location.origin), saved, read: [...read, ...opened] } : null;
}
