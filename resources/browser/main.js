// Holds the parts that hexdesk has described, and connects the map, the sheets and the buttons.

const REACH = 26; // pixels from a site within which a tap means it

class Page {
  constructor(contents) {
    this.source = contents ? new FileSource(this, contents) : new LiveSource(this);
    this.view = new MapView(byId("map"), (ranges) => this.source.look(ranges));
    this.sheets = new Sheets(this);
    this.following = true;
    this.clear();
    steer(this.view, { tapped: (at) => this.tapped(at), moved: () => this.setFollowing(false) });
    const zoom = (factor) => this.view.glideTo({ zoom: this.view.allowed(this.view.zoom * factor) });
    const buttons = {
      "show-places": () => this.sheets.places(),
      "show-story": () => this.sheets.story(),
      "close-sheet": () => this.sheets.close(),
      "close-card": () => this.sheets.card(null),
      "close-landscape": () => this.showLandscape(null),
      closer: () => zoom(2),
      farther: () => zoom(0.5),
      whole: () => {
        this.setFollowing(false);
        this.view.glideTo(this.view.whole());
      },
      follow: () => {
        this.setFollowing(true);
        this.view.glideTo(this.home());
      },
    };
    for (const [id, run] of Object.entries(buttons)) byId(id).onclick = () => this.view.map && run();
    addEventListener("keydown", ({ key }) => key === "Escape" && this.putAway());
    byId("page").hidden = false;
  }

  putAway() {
    this.sheets.close();
    this.sheets.card(null);
    this.showLandscape(null);
  }

  // The last picture stays until the next has loaded, so that a turn does not flicker.
  showLandscape(key) {
    const picture = (this.landscape = key && element("img", { src: this.source.picture(key), alt: "What the party sees" }));
    const show = () => {
      if (picture !== this.landscape) return;
      byId("landscape-body").replaceChildren(picture ?? "");
      byId("landscape").hidden = !picture;
    };
    if (picture) picture.onload = show;
    else show();
  }

  // Nothing of the last map is kept.
  clear() {
    this.parts = { sites: [], summary: "", days: [], news: [], strip: ["", ""] };
    this.view.clear();
    this.putAway();
    for (const id of ["sheet-body", "caption", "tidings"]) byId(id).replaceChildren();
  }

  cover(words) {
    this.clear();
    byId("curtain").hidden = false;
    byId("curtain-words").textContent = words;
  }

  toast(words, seconds = 3) {
    clearTimeout(this.toasting);
    byId("toast").textContent = words;
    if (words && seconds < Infinity) this.toasting = setTimeout(() => this.toast(""), seconds * 1000);
  }

  setFollowing(following) {
    this.following = following;
    byId("follow").setAttribute("aria-pressed", following);
  }

  // Close to the party. A plan, or a map with no party, is shown whole.
  home() {
    const { view } = this, { party, map } = this.parts, whole = view.whole();
    if (!party || !map.hexes) return whole;
    return { x: party.at[0], y: party.at[1], zoom: Math.max(view.reading, whole.zoom) };
  }

  update(changed) {
    const { view, parts } = this, first = !view.map;
    // A player who has gone back to the map is not fetched again by each turn.
    if ("landscape" in changed && (this.landscape || !parts.landscape)) this.showLandscape(changed.landscape);
    Object.assign(parts, changed);
    Object.assign(view, { map: parts.map, light: parts.light, trail: parts.trail, sextants: parts.sextants });
    if (changed.map) this.dress(parts.map.colours);
    [byId("caption").textContent, byId("tidings").textContent] = parts.strip;
    byId("follow").hidden = !parts.party;
    byId("show-story").hidden = !parts.summary;
    if ("party" in changed) view.setParty(parts.party?.at, parts.party?.marker && this.source.picture(parts.party.marker));
    if ("pointed" in changed) view.setPointed(parts.pointed);
    if ("card" in changed) this.sheets.card(parts.card);
    if (first) this.arrive();
    else if (this.following && (changed.party || changed.map)) {
      const { x, y, zoom } = this.home();
      view.glideTo(parts.party && parts.map.hexes ? { x, y } : { x, y, zoom });
    }
    if (changed.pointed) this.bringIntoView(parts.pointed);
    this.box = String(parts.map.box);
    this.sheets.refresh?.();
    view.redraw();
  }

  // After a curtain or a sleep, the same map is as the player left it.
  arrive() {
    byId("curtain").hidden = true;
    if (!this.following && this.box === String(this.parts.map.box)) return;
    this.view.moveTo(this.home());
    this.setFollowing(true);
  }

  dress(colours) {
    for (const [name, colour] of Object.entries(colours)) document.documentElement.style.setProperty(`--${name}`, colour);
    document.querySelector("meta[name=theme-color]").content = colours.fog;
  }

  // Into the part of the screen that no sheet covers.
  bringIntoView(at, zoom = this.view.zoom) {
    const { view } = this, sheet = byId("sheet"), [x, y] = view.toScreen(at);
    const beside = !sheet.inert && sheet.offsetWidth < view.width;
    const left = beside ? sheet.offsetWidth : 0, bottom = view.height - (sheet.inert || beside ? 0 : sheet.offsetHeight);
    if (zoom === view.zoom && x > left + 50 && x < view.width - 50 && y > 90 && y < bottom - 70) return;
    view.glideTo({ x: at[0] - left / 2 / zoom, y: at[1] + (view.height - bottom) / 2 / zoom, zoom });
  }

  choose(site, fromList = false) {
    const { view } = this;
    view.chosen = { at: site.at };
    this.sheets.site(site);
    if (fromList) this.setFollowing(false);
    this.bringIntoView(site.at, fromList ? Math.max(view.zoom, view.reading) : view.zoom);
    view.redraw();
  }

  tapped(point) {
    const { view, sheets } = this, at = view.toMap(point);
    const away = (site) => Math.hypot(site.at[0] - at[0], site.at[1] - at[1]) * view.zoom;
    const near = this.parts.sites.filter((site) => away(site) < Math.max(REACH, view.zoom * 0.4));
    near.sort((one, other) => away(one) - away(other));
    if (near.length) return this.choose(near[0]);
    if (!byId("sheet").inert) return sheets.close();
    const centre = view.map.hexes ? view.centre(view.hexAt(at)) : at;
    if (!this.source.offer && !sheets.bearing(centre)) return;
    view.chosen = { at: centre, whole: true };
    sheets.ground(centre);
    this.bringIntoView(centre);
    view.redraw();
  }
}

const page = new Page(JSON.parse(byId("contents").textContent));
page.source.start();
