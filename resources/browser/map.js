// The camera, and drawing the map. In map units a hex measures 1 from its centre to a corner.

const ROOT3 = Math.sqrt(3);
const ENLARGED = 1.2; // a tile is shown at most this much too large, unless there is no closer one
const MOST_IN_VIEW = 160; // tiles
const GLIDE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 450;
const MARKER_SIDE = 112, MARKER_RADIUS = 16; // of the picture of the party's marker
const BARS = 150; // pixels that the strip and the buttons take

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const between = (from, to, share) => from + (to - from) * share;
const eased = (since) => (1 - Math.cos(Math.PI * clamp((performance.now() - since) / GLIDE_MS, 0, 1))) / 2;

class MapView {
  // `looked` is told the ranges of the tiles that are wanted, whenever those change.
  constructor(canvas, looked) {
    Object.assign(this, { canvas, looked, context: canvas.getContext("2d", { alpha: false }) });
    Object.assign(this, { x: 0, y: 0, zoom: 30, map: null, ranges: "", glide: null });
    Object.assign(this, { party: null, pointed: null, chosen: null, marker: new Image() });
    this.tiles = new Tiles(() => this.redraw());
    this.marker.onload = () => this.redraw();
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  get width() { return this.canvas.clientWidth; }
  get height() { return this.canvas.clientHeight; }

  toScreen([x, y]) {
    return [(x - this.x) * this.zoom + this.width / 2, (y - this.y) * this.zoom + this.height / 2];
  }

  toMap([x, y]) {
    return [(x - this.width / 2) / this.zoom + this.x, (y - this.height / 2) / this.zoom + this.y];
  }

  // Axial coordinates, which may have fractions.
  axial([x, y]) {
    return this.map.hexes === "flat" ? [x / 1.5, y / ROOT3 - x / 3] : [x / ROOT3 - y / 3, y / 1.5];
  }

  centre([q, r]) {
    return this.map.hexes === "flat" ? [1.5 * q, ROOT3 * (r + q / 2)] : [ROOT3 * (q + r / 2), 1.5 * r];
  }

  hexAt(point) {
    const [q, r] = this.axial(point), exact = [q, r, -q - r], whole = exact.map(Math.round);
    const errors = exact.map((value, at) => Math.abs(value - whole[at]));
    whole[errors.indexOf(Math.max(...errors))] -= whole[0] + whole[1] + whole[2];
    return whole.slice(0, 2);
  }

  // The zoom at which the closest tiles are sharp, and a comfortable one for reading.
  get sharpest() { return this.map.zoom / 2 ** this.map.closest; }
  get reading() { return this.map.hexes ? Math.min(36, this.sharpest) : this.sharpest / 2; }

  whole() {
    const [left, top, right, bottom] = this.map.box;
    const fitting = Math.min(this.width / (right - left), Math.max(this.height - BARS, 50) / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, zoom: Math.min(fitting, this.sharpest, 46) };
  }

  allowed(zoom) {
    return clamp(zoom, this.whole().zoom * 0.7, this.sharpest * 1.6);
  }

  moveTo({ x = this.x, y = this.y, zoom = this.zoom }) {
    const [left, top, right, bottom] = this.map.box;
    zoom = this.allowed(zoom);
    // A sheet may cover the lower half, so the map can be pushed up that far.
    y = clamp(y, top, bottom + this.height / 4 / zoom);
    Object.assign(this, { x: clamp(x, left, right), y, zoom, glide: null });
    this.redraw();
  }

  // The camera at which what lies under `from` on the screen comes to lie under `to`.
  pinched(from, to, factor) {
    const [x, y] = this.toMap(from), zoom = this.allowed(this.zoom * factor);
    return { x: x - (to[0] - this.width / 2) / zoom, y: y - (to[1] - this.height / 2) / zoom, zoom };
  }

  glideTo(target) {
    const from = { x: this.x, y: this.y, zoom: this.zoom };
    this.glide = { from, to: { ...from, ...this.glide?.to, ...target }, since: performance.now() };
    this.redraw();
  }

  setParty(at, marker) {
    const from = this.party && at && Math.hypot(at[0] - this.party.at[0], at[1] - this.party.at[1]) < 30;
    this.party = at && { at, from: from ? this.party.at : at, since: performance.now(), marker };
    if (marker && this.marker.getAttribute("src") !== marker) this.marker.src = marker;
    this.redraw();
  }

  setPointed(at) {
    this.pointed = at && { at, since: performance.now() };
    this.redraw();
  }

  clear() {
    Object.assign(this, { map: null, party: null, pointed: null, chosen: null, glide: null, ranges: "" });
    this.tiles.clear();
    this.canvas.width = 0;
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.map && this.width) this.draw();
    });
  }

  range(level, [left, top, right, bottom]) {
    const span = this.map.span * 2 ** level;
    return [level, ...[left, top, right, bottom].map((side) => Math.floor(side / span))];
  }

  inView() {
    const { zoom, closest, farthest } = this.map;
    const box = [...this.toMap([0, 0]), ...this.toMap([this.width, this.height])];
    let level = clamp(Math.floor(Math.log2((zoom * ENLARGED) / this.zoom)), closest, farthest);
    for (; ; level++) {
      const range = this.range(level, box), [, left, top, right, bottom] = range;
      if ((right - left + 1) * (bottom - top + 1) <= MOST_IN_VIEW) return range;
    }
  }

  draw() {
    const { canvas, context, glide } = this, ratio = Math.min(devicePixelRatio, 3);
    if (glide) {
      const share = eased(glide.since), { from, to } = glide;
      const [x, y] = ["x", "y"].map((name) => between(from[name], to[name], share));
      this.moveTo({ x, y, zoom: from.zoom * (to.zoom / from.zoom) ** share });
      this.glide = share < 1 ? glide : null;
    }
    const [width, height] = [this.width, this.height].map((side) => Math.round(side * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.fillStyle = this.map.colours.fog;
    context.fillRect(0, 0, this.width + 1, this.height + 1);
    this.drawFogGrid();
    context.resetTransform();
    this.drawTiles(ratio);
    context.scale(ratio, ratio);
    if (this.light) drawLight(this, this.light);
    drawSextants(this, this.sextants);
    drawTrail(this, this.trail);
    this.drawMarks();
  }

  drawTiles(ratio) {
    const range = this.inView(), [level, left, top, right, bottom] = range;
    const ranges = [range, this.range(this.map.farthest, this.map.box)];
    if (String(ranges) !== this.ranges) {
      this.ranges = String(ranges);
      this.looked(ranges);
    }
    // Corners fall on whole pixels, or seams would show.
    const span = this.map.span * 2 ** level;
    const corner = (column, row) => this.toScreen([column * span, row * span]).map((at) => Math.round(at * ratio));
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const [x, y] = corner(column, row), [endX, endY] = corner(column + 1, row + 1);
        this.tiles.draw(this.context, level, column, row, x, y, endX - x, endY - y);
      }
    }
  }

  traceHex(centre, sides) {
    const [x, y] = this.toScreen(centre), first = this.map.hexes === "flat" ? 0 : Math.PI / 6;
    for (let corner = 0; corner <= sides; corner++) {
      const angle = first + (corner * Math.PI) / 3;
      this.context[corner ? "lineTo" : "moveTo"](x + this.zoom * Math.cos(angle), y + this.zoom * Math.sin(angle));
    }
  }

  // The tiles have this grid too. Here it runs on beyond them.
  drawFogGrid() {
    const { context, map } = this;
    if (!map.fogGrid || this.zoom < 6) return;
    const corners = [[0, 0], [this.width, 0], [0, this.height], [this.width, this.height]];
    const hexes = corners.map((corner) => this.hexAt(this.toMap(corner)));
    const [qs, rs] = [0, 1].map((at) => hexes.map((hex) => hex[at]));
    context.beginPath();
    for (let q = Math.min(...qs) - 1; q <= Math.max(...qs) + 1; q++) {
      for (let r = Math.min(...rs) - 1; r <= Math.max(...rs) + 1; r++) this.traceHex(this.centre([q, r]), 3);
    }
    [context.strokeStyle, context.globalAlpha] = map.fogGrid;
    context.lineWidth = clamp(this.zoom / 40, 0.5, 1.4);
    context.stroke();
    context.globalAlpha = 1;
  }

  // A ring, or with no radius the outline of a hex.
  outline(at, radius) {
    const { context } = this, { halo, accent } = this.map.colours;
    context.beginPath();
    if (radius) context.arc(...this.toScreen(at), radius, 0, 2 * Math.PI);
    else this.traceHex(at, 6);
    context.closePath();
    context.lineJoin = "round";
    for ([context.strokeStyle, context.lineWidth] of [[halo, 5], [accent, 3]]) context.stroke();
  }

  drawMarks() {
    const { context, party, pointed, chosen } = this;
    const ring = clamp(this.zoom * 0.62, 20, 42), hexed = this.map.hexes && this.zoom > 10;
    const snug = this.map.hexes ? clamp(this.zoom * 0.44, 12, 40) : 20; // or it would hide the name
    if (chosen) this.outline(chosen.at, chosen.whole && hexed ? 0 : snug);
    if (pointed) {
      this.outline(pointed.at, hexed ? 0 : ring);
      const beats = (performance.now() - pointed.since) / (2 * GLIDE_MS);
      if (beats < 3) {
        context.globalAlpha = 1 - (beats % 1);
        this.outline(pointed.at, ring * (1.5 + 2 * (beats % 1)));
        context.globalAlpha = 1;
        this.redraw();
      }
    }
    if (party?.marker && this.marker.complete && this.marker.naturalWidth) {
      const share = eased(party.since);
      const [x, y] = this.toScreen(party.at.map((at, axis) => between(party.from[axis], at, share)));
      const side = (MARKER_SIDE * clamp(this.zoom * 0.36, this.map.hexes ? 10 : 14, 34)) / MARKER_RADIUS;
      context.drawImage(this.marker, x - side / 2, y - side / 2, side, side);
      if (share < 1) this.redraw();
    }
  }
}
