// Where the page gets its map: from inside the file, or from hexdesk over the local network.

class FileSource {
  constructor(page, contents) {
    Object.assign(this, { page, contents });
  }

  start() {
    this.page.update(this.contents.parts);
  }

  picture(key) {
    const data = this.contents.pictures[key];
    return `data:image/${data.startsWith("/9j/") ? "jpeg" : "png"};base64,${data}`;
  }

  look(ranges) {
    const { tiles } = this.page.view;
    tiles.want(ranges);
    for (const name of tiles.wanted) {
      if (tiles.held.has(name)) continue;
      const text = atob(this.contents.tiles[name] ?? ""), bytes = new Uint8Array(text.length);
      for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
      tiles.put(name, bytes);
    }
  }
}

const LOOK_MS = 80, PING_MS = 5000, RETRY_MS = 1500;
const STOPPED = 4000, RENEWED = 4001, FULL = 4002; // the server's reasons for closing
const OUTDATED = "This link no longer works. Ask your GM for the new code.";

const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("");

class LiveSource {
  constructor(page) {
    Object.assign(this, { page, tab: randomId(), unanswered: 0, looks: [] });
    this.sender = remembered("sender", remembered("sender") || randomId());
  }

  start() {
    this.page.cover("Finding your GM…");
    this.connect();
    // After a sleep the old socket may be dead without knowing it.
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
    addEventListener("online", () => this.connect());
    setInterval(() => {
      if (this.ended || document.hidden) return;
      if (++this.unanswered > 2) this.lost();
      else this.send({ kind: "ping" });
    }, PING_MS);
  }

  picture(key) {
    return `pictures/${key}`;
  }

  hangUp() {
    clearTimeout(this.retry);
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  connect() {
    this.hangUp();
    if (this.ended) return;
    this.unanswered = 0;
    this.socket = new WebSocket(`ws://${location.host}${location.pathname}live?tab=${this.tab}`);
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = ({ data }) => {
      this.unanswered = 0;
      if (typeof data === "string") this.heard(JSON.parse(data));
      else this.tile(data);
    };
    this.socket.onclose = ({ code }) => {
      if (code === STOPPED) this.end("Your GM has stopped sharing the map.");
      else if (code === RENEWED) this.end(OUTDATED);
      else if (code === FULL) this.wait(() => this.page.cover("Too many phones are connected. Waiting for room…"));
      else this.lost();
    };
  }

  wait(say) {
    this.hangUp();
    say();
    this.unanswered = 0;
    this.retry = setTimeout(() => this.connect(), RETRY_MS);
  }

  lost() {
    this.wait(() => this.page.toast("Reconnecting… Are you on your GM's Wi-Fi?", Infinity));
    // A socket is never told why it was refused.
    fetch(location.pathname, { method: "HEAD" }).then(({ status }) => status === 404 && this.end(OUTDATED), () => {});
  }

  end(words) {
    this.ended = true;
    this.hangUp();
    this.page.toast("");
    this.page.cover(words);
  }

  send(message) {
    const open = this.socket.readyState === WebSocket.OPEN;
    if (open) this.socket.send(JSON.stringify(message));
    return open;
  }

  heard({ curtain, fresh, parts, splices, said }) {
    const { page } = this;
    if (said) page.toast(said);
    if (curtain || fresh) page.toast("");
    if (curtain) page.cover("");
    if (fresh) page.clear();
    if (!parts) return;
    // Only the part of a list that has changed is sent.
    for (const [name, [start, count, items]] of Object.entries(splices)) {
      parts[name] = [...page.parts[name].slice(0, start), ...items, ...page.parts[name].slice(start + count)];
    }
    page.view.tiles.dropSpare();
    page.update(parts);
  }

  // Four numbers come first: level, column, row, and whether it replaces one that was sent before.
  tile(data) {
    const { tiles } = this.page.view, head = new DataView(data);
    const [level, column, row, replaces] = [0, 4, 8, 12].map((at) => head.getInt32(at));
    if (replaces) tiles.dropSpare(); // only those in view are kept up to date
    if (this.page.view.map) tiles.put(`${level}/${column}/${row}`, new Uint8Array(data, 16));
  }

  // At once, and then no more often than the server allows.
  look(ranges) {
    this.looks = [ranges];
    if (this.pause) return;
    this.page.view.tiles.want(ranges);
    this.send({ kind: "look", ranges: this.looks.pop() });
    this.pause = setTimeout(() => {
      this.pause = null;
      if (this.looks.length && this.page.view.map) this.look(this.looks[0]);
    }, LOOK_MS);
  }

  offer(offer) {
    const sent = this.send({ kind: "offer", sender: this.sender, ...offer });
    if (!sent) this.page.toast("Not sent: there is no connection.");
    return sent;
  }
}
