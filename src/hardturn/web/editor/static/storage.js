// What the browser keeps between visits. Pictures are too large for localStorage.

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const opening = indexedDB.open("hardturn.editor");
opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
const database = finished(opening);

const store = async (mode) => (await database).transaction("kept", mode).objectStore("kept");

export const read = async (key) => finished((await store("readonly")).get(key));

export async function write(key, value) {
  const kept = await store("readwrite");
  kept.put(value, key);
  kept.transaction.commit();
  await new Promise((resolve) => (kept.transaction.oncomplete = kept.transaction.onabort = resolve));
}

export async function keepOnly(keys) {
  const kept = await store("readwrite");
  for (const key of await finished(kept.getAllKeys())) if (!keys.includes(key)) kept.delete(key);
}
