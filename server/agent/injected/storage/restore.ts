import { type SavedDatabase, type SavedStorage, storageKey } from "@/core/evidence/saved-state";
import { decode } from "./values";

/** In `sessionStorage`, so that a game which drops a bad save and reloads does not get it back. */
const RESTORED = "__playproofRestored";

/** The browser keeps a database's requests in order, so the game's own `open` waits for this. */
function restoreDatabase({ name, version, stores }: SavedDatabase): void {
  indexedDB.deleteDatabase(name);
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = (): void => {
    for (const { name: storeName, keyPath, autoIncrement, indexes, records } of stores) {
      const store = request.result.createObjectStore(storeName, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      for (const [key, value] of records)
        store.put(decode(value), keyPath === null ? (decode(key) as IDBValidKey) : undefined);
    }
  };
  request.onsuccess = (): void => request.result.close();
}

export function restoreStorage(origins: Record<string, SavedStorage> | undefined): void {
  const saved = origins?.[storageKey(location.origin)];
  if (!saved || sessionStorage.getItem(RESTORED)) return;
  sessionStorage.setItem(RESTORED, "yes");
  for (const [key, value] of Object.entries(saved.local)) localStorage.setItem(key, value);
  for (const database of saved.databases) restoreDatabase(database);
}
