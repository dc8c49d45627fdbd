// Keeps the app's SQLite file in IndexedDB, in pieces, so that an action rewrites only the pieces that it changed.

const PIECE = 16384;
const settled = (request) => new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: () => fail(request.error) }));

function* changedPieces(old, bytes) {
  const [was, now] = [new Int32Array(old.buffer), new Int32Array(bytes.buffer)];
  for (let word = 0; word < now.length; word += 1) {
    if (was[word] === now[word]) continue;
    const piece = Math.floor((word * 4) / PIECE);
    yield piece;
    word = ((piece + 1) * PIECE) / 4 - 1;
  }
}

export class Keeping {
  #bytes = new Uint8Array();
  #stamp = null; // of the stored file that #bytes is a copy of

  async #store(mode) {
    if (!this.db) {
      const opening = Object.assign(indexedDB.open(self.name), { onupgradeneeded: () => opening.result.createObjectStore("files") });
      this.db = Object.assign(await settled(opening), { onclose: () => (this.db = null) });
    }
    return this.db.transaction("files", mode, { durability: "strict" }).objectStore("files");
  }

  // The stored file, if it is not the one that this tab last saw: another tab wrote, or a save failed.
  async newer() {
    const store = await this.#store("readonly");
    const stamp = await settled(store.get("stamp"));
    if (stamp === this.#stamp) return null;
    const pieces = await settled(store.getAll(IDBKeyRange.bound(0, Infinity)));
    this.#bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    pieces.forEach((piece, n) => this.#bytes.set(piece, n * PIECE));
    this.#stamp = stamp;
    return this.#bytes.slice();
  }

  // Resolves once the whole change is on disk; if it rejects, none of it is.
  async save(bytes) {
    const [old, stamp] = [this.#bytes, crypto.randomUUID()];
    this.#stamp = null;
    const store = await this.#store("readwrite");
    const kept = new Promise((done, fail) => Object.assign(store.transaction, { oncomplete: done, onabort: () => fail(store.transaction.error) }));
    try {
      for (const n of changedPieces(old, bytes)) store.put(bytes.slice(n * PIECE, (n + 1) * PIECE), n);
      store.delete(IDBKeyRange.bound(Math.ceil(bytes.length / PIECE), Infinity));
      store.put(stamp, "stamp");
    } catch (error) {
      kept.catch(() => {});
      store.transaction.abort(); // or the pieces so far would be kept without the rest
      throw error;
    }
    await kept;
    [this.#bytes, this.#stamp] = [bytes, stamp];
  }
}
