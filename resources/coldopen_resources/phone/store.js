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

export function forget() {
  unsaved.clear();
  try {
    localStorage.clear();
  } catch {
    // Then nothing was stored.
  }
}
