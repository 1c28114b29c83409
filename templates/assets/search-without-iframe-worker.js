// The site's search, behind Material's search box.
//
// Material runs lunr in a Worker. Browsers refuse that from file://, and lunr finds neither "kappa"
// in κ nor "Cohen's" in Cohen’s. This answers in the worker's place, from the same index.
// Unless a polyfill's name holds "iframe-worker", Material fetches one from the network.
(() => {
  const SETUP = 0, READY = 1, QUERY = 2, RESULT = 3;
  const SPELT = {
    κ: "kappa", α: "alpha", π: "pi", ρ: "rho", τ: "tau", γ: "gamma", ε: "epsilon", χ: "chi", ω: "omega",
  };
  // What people type for words that the pages spell out.
  const SHORT = {
    mcc: "matthews", matthews: "mcc", ci: "interval", confidence: "interval",
    iaa: "agreement", irr: "agreement", mae: "absolute", auc: "auroc",
    annotator: "coder", annotators: "coders", rater: "coder", raters: "coders", llm: "model",
  };
  const WORD = /\d+(?:\.\d+)+|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[\p{L}\p{N}\p{M}]+(?:['’]s\b)?/gu;
  const FILLERS = new Set("a an and are do does for how i in is of on or the to what which why with".split(" "));
  const MOST_PAGES = 30, EXCERPT = 220;

  function fold(word) {
    const plain = word.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]|['’]s$/g, "");
    return Object.hasOwn(SPELT, plain) ? SPELT[plain] : plain;
  }
  const wordsOf = (text) => (text.match(WORD) ?? []).map(fold);
  const escaped = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

  function asText(html) {
    const holder = document.createElement("template");
    holder.innerHTML = html.replace(/<\/(p|li|pre)>/g, " $&");
    return holder.content.textContent.replace(/\s+/g, " ").trim();
  }

  // How well a word of the page answers a typed one: whole, spelt out, singular, or begun.
  function fit(word, typed) {
    if (word === typed || word === SHORT[typed]) return 1;
    if (`${word}s` === typed || word === `${typed}s`) return 0.8;
    return word.startsWith(typed) && !(typed in SHORT) ? 0.3 : 0;
  }

  function marked(text, typed) {
    let end = 0, html = "";
    for (const { 0: word, index } of text.matchAll(WORD)) {
      if (!typed.some((one) => fit(fold(word), one))) continue;
      html += `${escaped(text.slice(end, index))}<mark>${escaped(word)}</mark>`;
      end = index + word.length;
    }
    return html + escaped(text.slice(end));
  }

  function excerpt(text, typed) {
    const first = [...text.matchAll(WORD)].find(([word]) => typed.some((one) => fit(fold(word), one)));
    const start = first?.index > 70 ? text.lastIndexOf(" ", first.index - 60) + 1 : 0;
    const shown = text.slice(start, start + EXCERPT), cut = start + EXCERPT < text.length;
    return `<p>${start ? "… " : ""}${marked(cut ? shown.replace(/ \S*$/, " …") : shown, typed)}</p>`;
  }

  function sectionOf({ location, title, text, boost }) {
    const [page, anchor] = location.split("#");
    const section = { location, page, anchor, title: asText(title), text: asText(text) };
    // The working and the bibliography name every term, but a finding or a lesson answers a search.
    const name = page.split("/").pop().replace(/\.html$/, "");
    const kind = anchor === "references" ? 0.2 : /^(worked|exercises)/.test(name) ? 0.3 : name.startsWith("lesson") ? 1.6 : 1;
    const inTitle = wordsOf(anchor ? section.title : `${section.title} ${name}`);
    return { ...section, boost, inTitle, inText: wordsOf(section.text), weight: kind * (boost ?? 1) };
  }

  // Repeats count less and less, and least in a long section, as in BM25.
  function score(section, pageTitle, typed) {
    const total = (words, one) => words.reduce((sum, word) => sum + fit(word, one), 0);
    const each = typed.map((one) => {
      const count = total(section.inText, one), titled = Math.min(1, total(section.inTitle, one));
      const inText = (2 * count) / (count + 0.6 + section.inText.length / 150);
      return inText + titled * (section.anchor ? 1.5 : 3) + 0.3 * Math.min(1, total(pageTitle, one));
    });
    const phrase = typed.length > 1 && [section.inTitle, section.inText].some((w) => w.join(" ").includes(typed.join(" ")));
    return each.every(Boolean) ? each.reduce((a, b) => a + b) * (phrase ? 1.5 : 1) * section.weight : 0;
  }

  function search(pages, query) {
    const all = wordsOf(query), meant = all.filter((word) => !FILLERS.has(word));
    const typed = meant.length ? meant : all, literal = query.trim();
    const folderOf = (page) => page.slice(0, page.lastIndexOf("/") + 1);
    const found = [];
    for (const [address, sections] of pages) {
      const [top] = sections, folder = folderOf(address);
      // A label such as "+" has no word in it.
      const scores = sections.map((one) =>
        typed.length ? score(one, top.inTitle, typed) : Number(Boolean(literal) && one.text.includes(literal)));
      const [best, ...others] = [...scores].sort((a, b) => b - a);
      if (!best) continue;
      // On a site of several studies, the one being read comes first, and each is named.
      const here = folder && new URL(".", location).pathname.endsWith(`/${folder}`);
      const rank = (best + others.reduce((sum, one, n) => sum + one / (3 + 2 * n), 0)) * (here ? 4 / (top.boost ?? 1) : 1);
      const study = folder && address !== `${folder}index.html` && pages.get(`${folder}index.html`)?.[0].title;
      const results = () => sections
        .map((one, n) => ({ one, score: scores[n] }))
        .filter(({ one, score }) => score || one === top)
        .sort((a, b) => b.score - a.score)
        .map(({ one, score }) => ({
          location: one.location,
          title: marked(one.title, typed) + (one === top && study ? ` <small>· ${escaped(study)}</small>` : ""),
          text: score && one.text ? excerpt(one.text, typed) : "",
          score,
          terms: {},
        }));
      found.push({ rank, results });
    }
    return found.sort((a, b) => b.rank - a.rank).slice(0, MOST_PAGES).map(({ results }) => results());
  }

  class Search extends EventTarget {
    postMessage({ type, data }) {
      const reply = (message) => setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data: message })));
      if (type === SETUP) {
        this.documents = data.docs;
        reply({ type: READY });
      } else if (type === QUERY) {
        reply({ type: RESULT, data: { items: data.trim() ? search(this.pages(), data) : [] } });
      }
    }

    pages() {
      if (!this.byPage) {
        this.byPage = new Map();
        for (const entry of this.documents) {
          const section = sectionOf(entry);
          this.byPage.set(section.page, [...(this.byPage.get(section.page) ?? []), section]);
        }
      }
      return this.byPage;
    }
  }

  window.Worker = new Proxy(Worker, {
    construct: (real, given) => (String(given[0]).includes("workers/search") ? new Search() : new real(...given)),
  });
})();
