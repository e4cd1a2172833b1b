// What lasts through a reload, and belongs to this tab alone.

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`boardgen:${key}`));
  } catch {
    return null;
  }
}

/** Returns the value. Where the browser's storage is full or switched off, it lasts only as long as the page. */
export function remember(key, value) {
  try {
    sessionStorage.setItem(`boardgen:${key}`, JSON.stringify(value));
  } catch {}
  return value;
}
