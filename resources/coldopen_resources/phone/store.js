// What this phone remembers. Where a browser refuses storage, it lasts until the page closes.

const unsaved = new Map();

export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** A value of null forgets the key. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Forget each key that has this prefix. Returns the rest of each, with its value. */
export function takeAll(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    const taken = keys.map((key) => [key.slice(prefix.length), recall(key) ?? []]);
    for (const key of keys) remember(key, null);
    return taken;
  } catch {
    return [];
  }
}

export function forget() {
  unsaved.clear();
  try {
    localStorage.clear();
  } catch {
    // Then nothing was stored.
  }
}
