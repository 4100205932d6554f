// What the sheet and the card hold. All words go in as text nodes, never as HTML.

const GROUPS = { places: "Places", rumours: "Rumours", movers: "On the move" };
const BEARINGS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
const MOST_LISTED = 300; // of a group; the search finds the others
const NOTE_LETTERS = 100, NAME_LETTERS = 24;

const byId = (id) => document.getElementById(id);
const folded = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// `kind` is a tag, with a class after a dot.
function element(kind, properties, ...children) {
  const [tag, className = ""] = kind.split(".");
  const made = Object.assign(document.createElement(tag), { className }, properties);
  made.append(...children.filter(Boolean));
  return made;
}

// A browser may refuse to keep anything.
function remembered(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name) ?? "";
  } catch {
    return value ?? "";
  }
}

class Sheets {
  constructor(page) {
    this.page = page;
    this.refresh = null; // fills the open sheet again, when its parts have changed
  }

  open(children, { tall = false, refresh = null } = {}) {
    this.refresh = refresh;
    byId("sheet-body").replaceChildren(...children.filter(Boolean));
    byId("sheet-body").scrollTop = 0;
    byId("sheet").classList.toggle("tall", tall);
    byId("sheet").inert = false;
  }

  close() {
    this.refresh = this.page.view.chosen = null;
    this.page.view.redraw();
    byId("sheet").inert = true;
  }

  image(kind, key) {
    return key && element(`img.${kind}`, { loading: "lazy", alt: "", src: this.page.source.picture(key) });
  }

  // From the party's marker, in words.
  bearing(point) {
    const { view, parts } = this.page, { hexes, miles } = parts.map;
    if (!hexes || !parts.party?.marker) return "";
    const here = view.hexAt(parts.party.at), [q, r] = view.hexAt(point).map((at, axis) => at - here[axis]);
    const steps = Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r)), [x, y] = view.centre([q, r]);
    if (!steps) return "Where you are now";
    const far = Number((steps * miles).toFixed(2)), way = BEARINGS.at(Math.round(Math.atan2(y, x) / (Math.PI / 4)));
    return `${steps} ${steps === 1 ? "hex" : "hexes"} ${way} of you · ${far} ${far === 1 ? "mile" : "miles"}`;
  }

  site(site) {
    const about = element("div", {}), actions = this.actions(site.at);
    const refresh = () => {
      const now = this.page.parts.sites.find((one) => one.title === site.title && String(one.at) === String(site.at));
      if (!now) return this.close();
      const lines = [now.where, this.bearing(now.at)].map((line) => line && element("span.where", {}, line));
      const words = element("div", {}, element("h1", {}, now.title), ...lines);
      const heading = element("div.heading", {}, this.image("badge", now.badge), words);
      about.replaceChildren(heading, element("p.text", {}, now.text), this.image("picture", now.picture) ?? "");
    };
    this.open([about, actions], { refresh });
    refresh();
  }

  ground(at) {
    const where = element("span.where", {}), refresh = () => (where.textContent = this.bearing(at));
    const title = this.page.parts.map.hexes ? "This hex" : "This spot";
    this.open([element("h1", {}, title), where, this.actions(at)], { refresh });
    refresh();
  }

  // Only the live page has a GM to tell.
  actions(at) {
    const { source } = this.page, holder = element("div", {});
    if (!source.offer) return null;
    const field = (label, maxLength, value) => element("input", { placeholder: label, ariaLabel: label, maxLength, value });
    const name = field("Your name", NAME_LETTERS, remembered("name")), note = field("A note for the map", NOTE_LETTERS, "");
    const send = (text) => source.offer({ at, name: remembered("name", name.value), text }) && this.close();
    const sendNote = () => (note.value.trim() ? send(note.value) : note.focus());
    const buttons = (...all) => element("div.actions", {}, ...all);
    const write = () => {
      holder.replaceChildren(note, name, buttons(element("button.first", { onclick: sendNote }, "Send to the GM")));
      note.focus();
    };
    note.onkeydown = (event) => event.key === "Enter" && !event.isComposing && sendNote();
    holder.append(name.value ? "" : name, buttons(
      element("button.first", { onclick: () => send("") }, "Point here"),
      element("button", { onclick: write }, "Offer a note"),
    ));
    return holder;
  }

  entry(site) {
    const words = element("span", {}, element("b", {}, site.title), element("span.where", {}, this.bearing(site.at) || site.where));
    return element("button.entry", { onclick: () => this.page.choose(site, true) }, this.image("badge", site.badge), words);
  }

  places() {
    const list = element("div", {});
    const search = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search" });
    const refresh = () => {
      const { sites, party } = this.page.parts, wanted = folded(search.value.trim());
      const away = (site) => (party ? Math.hypot(site.at[0] - party.at[0], site.at[1] - party.at[1]) : 0);
      const found = sites.filter((site) => folded(`${site.title} ${site.where} ${site.text}`).includes(wanted));
      found.sort((one, other) => away(one) - away(other) || one.title.localeCompare(other.title));
      list.replaceChildren(found.length ? "" : element("p.text", {}, sites.length ? "Nothing matches." : "None yet."));
      for (const [group, title] of Object.entries(GROUPS)) {
        const members = found.filter((site) => site.group === group), more = members.length - MOST_LISTED;
        if (members.length) list.append(element("h2", {}, title), ...members.slice(0, MOST_LISTED).map((site) => this.entry(site)));
        if (more > 0) list.append(element("p.where", {}, `Search to find the other ${more}.`));
      }
    };
    search.oninput = refresh;
    this.open([element("h1", {}, "On the map"), this.page.parts.sites.length > 8 && search, list], { tall: true, refresh });
    refresh();
  }

  // The latest day first.
  story() {
    const told = element("div", {});
    const day = ([days, text]) => element("div.day", {}, element("b", {}, days), text);
    const refresh = () => {
      const { summary, news, days } = this.page.parts;
      told.replaceChildren(element("p.summary", {}, summary));
      for (const [title, diary] of [["The way you went", days], ["News", news]]) {
        if (diary.length) told.append(element("h2", {}, title), ...diary.map(day).reverse());
      }
    };
    this.open([element("h1", {}, "The story so far"), told], { tall: true, refresh });
    refresh();
  }

  card(card) {
    byId("card").hidden = !card;
    byId("card-body").replaceChildren(...(card ? [
      this.image("picture", card.picture) ?? this.image("badge", card.badge) ?? "",
      card.title && element("h1", {}, card.title),
      element("p.text", {}, card.text),
    ] : []));
  }
}
