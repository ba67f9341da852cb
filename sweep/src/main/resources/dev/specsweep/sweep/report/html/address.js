// All that a reader has chosen is in the address, after the "#". So a link, a reload and Back each restore it.
const WORDS = ["view", "q", "verdict", "subject", "group", "tag", "cause", "reason", "spec", "sort", "order", "move", "in"];
const LISTS = ["open", "fold", "more"];

function placeAt(address) {
  const given = new URLSearchParams(address.slice(1));
  const place = Object.fromEntries([...WORDS.map((key) => [key, given.get(key) ?? ""]), ...LISTS.map((key) => [key, given.getAll(key)])]);
  // A link may be older than the page. A control must never show another filter than the table has.
  if (!subjects.some((subject) => subject.name === place.subject)) place.subject = "";
  if (!VERDICT_TESTS.has(place.verdict) && !(several && place.verdict === DISAGREE)) place.verdict = "";
  return place;
}

const readPlace = () => placeAt(location.hash);

function addressOf(place) {
  const pairs = Object.entries(place).flatMap(([key, value]) => [value].flat().filter(Boolean).map((one) => [key, one]));
  return "#" + new URLSearchParams(pairs).toString().replaceAll("%2F", "/");
}

const specsAt = (filters) => addressOf({ view: "specs", ...filters });
const rowAt = (row) => specsAt({ spec: ids[row], open: [ids[row]] });
const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

const Place = preact.createContext();

// Back returns to where the reader was. A link leads to the row that it opens, or else to the top.
function arrive() {
  const row = document.querySelector(".detail")?.previousElementSibling;
  if (history.state) scrollTo(0, history.state.top);
  else if (row && row.getBoundingClientRect().top + scrollY > innerHeight / 2) row.scrollIntoView();
  else scrollTo(0, 0);
}

const notePosition = () => history.replaceState({ top: scrollY }, "");

// The place, and a function that changes parts of it. A run of keystrokes in the search is one step for Back.
function usePlace() {
  const [place, setPlace] = preactHooks.useState(readPlace);
  const [arrivals, setArrivals] = preactHooks.useState(0);
  const typing = preactHooks.useRef(false);
  preactHooks.useLayoutEffect(() => {
    arrive();
    // Open rows grow when they are loaded, so the reader arrives once more then.
    const waiting = place.open.map((id) => ids.indexOf(id)).filter((row) => row >= 0 && !(detailOf(row) && detailOf(data.files[row])));
    if (waiting.length) Promise.all(waiting.map(loadDetail)).then(() => setArrivals((before) => before + 1), () => {});
  }, [arrivals]);
  preactHooks.useLayoutEffect(() => {
    window.onhashchange = () => {
      typing.current = false;
      setPlace(readPlace());
      setArrivals((before) => before + 1);
    };
  }, []);
  function go(changes, typed = false) {
    const next = { ...place, ...changes };
    setPlace(next);
    notePosition();
    history[typed && typing.current ? "replaceState" : "pushState"]({ top: scrollY }, "", addressOf(next));
    typing.current = typed;
  }
  return [place, go];
}
