// The map's tiles, each named "level/column/row". One that is empty shows only fog or desk.

const SPARE_TILES = 48; // beyond those in view; each takes a megabyte

class Tiles {
  constructor(changed) {
    this.changed = changed;
    this.held = new Map();
    this.wanted = new Set();
  }

  // A range is [level, left, top, right, bottom], with both ends included.
  static *names([level, left, top, right, bottom]) {
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) yield `${level}/${column}/${row}`;
    }
  }

  want(ranges) {
    this.wanted = new Set(ranges.flatMap((range) => [...Tiles.names(range)]));
    this.dropSpare(SPARE_TILES);
  }

  dropSpare(kept = 0) {
    const spare = [...this.held.keys()].filter((name) => !this.wanted.has(name));
    for (const name of spare.slice(0, Math.max(spare.length - kept, 0))) {
      this.held.get(name).image?.close();
      this.held.delete(name);
    }
  }

  clear() {
    this.wanted.clear();
    this.dropSpare();
  }

  // The last picture stays until the new one has been decoded.
  async put(name, bytes) {
    const tile = this.held.get(name) ?? {};
    this.held.set(name, tile);
    tile.latest = bytes;
    const image = bytes.length ? await createImageBitmap(new Blob([bytes])) : null;
    if (tile.latest !== bytes || this.held.get(name) !== tile) return image?.close();
    tile.image?.close();
    Object.assign(tile, { image, ready: true, latest: null });
    this.changed();
  }

  ready(level, column, row) {
    const tile = this.held.get(`${level}/${column}/${row}`);
    return tile?.ready ? tile : null;
  }

  // Draws a tile. Until it has come, farther and closer ones stand in for it.
  draw(context, level, column, row, x, y, width, height) {
    for (let up = 0; up < 12; up++) {
      const tile = this.ready(level + up, column >> up, row >> up);
      if (tile?.image) {
        const side = tile.image.width / 2 ** up, part = 2 ** up - 1;
        const from = [(column & part) * side, (row & part) * side, side, side];
        context.drawImage(tile.image, ...from, x, y, width, height);
      }
      if (tile && !up) return;
      if (tile) break;
    }
    for (const [across, down] of [[0, 0], [1, 0], [0, 1], [1, 1]]) {
      const image = this.ready(level - 1, 2 * column + across, 2 * row + down)?.image;
      const left = x + (across * width) / 2, top = y + (down * height) / 2;
      if (image) context.drawImage(image, left, top, width / 2, height / 2);
    }
  }
}
