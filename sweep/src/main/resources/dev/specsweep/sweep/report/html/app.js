// The frame of the page, and its views.
const Overview = (props) => html`
  <${Cards} />
  ${several ? html`<${Groups} ...${props} />` : html`<div class="columns">
    <div><${Groups} ...${props} /></div>
    <div><${CauseTable} subject=${subjects[0]} shown=${8} /></div>
  </div>`}`;

const hasTag = (test) => data.tag_sets.some((tags) => tags.some(test));

// Each view's name in the address, its title, and whether the page has anything for it.
const VIEWS = [
  ["", "Overview", Overview, true],
  ["specs", "Specs", Specs, true],
  ["tags", "Tags", TagView, hasTag((tag) => !tag.startsWith(EDITION))],
  ["editions", "Editions", Editions, hasTag((tag) => tag.startsWith(EDITION))],
  ["causes", "Causes", Causes, true],
  ["known", "Known gaps", KnownGaps, data.results.some((result) => result.counts && reasonOf(result))],
  ["moved", "Moved", Moves, data.against],
  ["speed", "Speed", Speed, true],
  ["history", "History", HistoryView, true],
].filter((view) => view[3]);

const heading = subjects[0].title
  ? `${new Intl.ListFormat("en-GB").format(subjects.map(titleOf))} on ${data.suite}`
  : "Conformance report";

function Settings() {
  const distinct = (key) => [...new Set(subjects.map((subject) => setting(subject, key)).filter(Boolean))].join(" or ");
  const version = distinct("reference");
  const reference = version.includes(data.reference) ? version : data.reference + (version && ` (${version})`);
  return html`<p id="settings" class="quiet">
    ${count(leaves.length, "spec")}${reference && html`, with <b>${reference}</b> as the reference`}. Bounds: ${distinct("limits")}.
  </p>`;
}

function App() {
  const [place, go] = usePlace();
  const [name, title, View] = VIEWS.find((view) => view[0] === place.view) ?? VIEWS[0];
  const main = useRef();
  const first = useRef(true);
  // The link that led here may be gone, and the focus with it.
  useLayoutEffect(() => {
    if (!first.current && document.activeElement === document.body) main.current.focus({ preventScroll: true });
    first.current = false;
  }, [name, place.spec, place.tag]);
  return html`
    <header>
      <h1>${heading}</h1>
      <${Settings} />
      <nav>
        <input id="search" type="search" autocomplete="off" spellcheck=${false} aria-label="Search the specs" placeholder="Search for a path, a tag or a cause"
          value=${place.q} onInput=${(event) => go({ view: "specs", q: event.target.value, spec: "", more: [] }, true)} />
        ${VIEWS.map(([view, label]) => html`<a href=${view === name ? addressOf(place) : addressOf({ view })} aria-current=${view === name ? "page" : null}>${label}</a>`)}
      </nav>
    </header>
    <main ref=${main} tabindex="-1" aria-label=${title}><${Place.Provider} value=${{ place, go }}><${View} key=${name} place=${place} go=${go} /><//></main>`;
}

// Draws a search and takes it away before it is painted. The reader's first would otherwise pay for the index, the fonts and cold code.
function rehearseSearch() {
  const stage = document.body.appendChild(document.createElement("div"));
  const place = { ...placeAt(""), q: ids[0]?.[0] ?? "" };
  preact.render(html`<${Place.Provider} value=${{ place }}><${Specs} place=${place} /><//>`, stage);
  stage.getBoundingClientRect();
  preact.render(null, stage);
  stage.remove();
}

// The browser would restore a position before the view is there.
history.scrollRestoration = "manual";
document.addEventListener("click", (event) => event.target.closest("a") && notePosition());
addEventListener("beforeunload", notePosition);
document.title = heading;
preact.render(html`<${App} />`, document.getElementById("page"));
rehearseSearch();
performance.mark("usable");
// The first sort and the tags would otherwise pay for their indexes.
[causeOrder, tagLines].forEach((step) => setTimeout(step, 50));
