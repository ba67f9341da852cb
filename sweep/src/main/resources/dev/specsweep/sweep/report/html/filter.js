// Which rows the table of specs shows, and in what order.
const VERDICT_TESTS = new Map([
  ["not MATCH", (result) => result.verdict !== "MATCH"],
  ["failing", (result) => result.compared && result.verdict !== "MATCH"],
  ["unexplained", (result) => result.compared && result.verdict !== "MATCH" && !result.known],
  ["known", (result) => result.known !== ""],
  ["skipped", (result) => !result.compared],
  ...data.verdicts.map((verdict) => [verdict, (result) => result.verdict === verdict]),
]);
const DISAGREE = "subjects disagree";

const chosenSubjects = (place) => subjects.filter((subject) => !place.subject || subject.name === place.subject);

function isDisputed(row) {
  const [first, ...others] = subjects.map((subject) => resultOf(subject, row));
  return others.some((other) => other?.verdict !== first?.verdict || other?.where !== first?.where);
}

// Text as it is searched: any run of blanks is one space, as it is on the screen and in a paste.
const plain = (text) => text.toLowerCase().replace(/\s+/g, " ").trim();
const plainIds = once(() => ids.map(plain));
const plainResults = once(() => data.results.map((result) =>
  [`${result.verdict} ${result.cause} [${result.where}]`, causeKey(result), result.known && `known: ${result.known}`].map(plain).join("\n")));

// The rows that have the whole text, or failing that, each of its words.
function search(rows, text, chosen, passes) {
  const names = plainIds();
  const having = (some, part, among) => {
    const inResult = plainResults().map((result) => result.includes(part));
    const inTags = data.tag_sets.map((tags) => tags.some((tag) => plain(tag).includes(part)));
    return some.filter((row) => among.some((subject) => inResult[subject.results[row]]) || inTags[data.tags_of[row]] || names[row].includes(part));
  };
  const whole = having(rows, text, chosen);
  if (whole.length) return whole;
  // A word that names a subject chooses that one. In a cause that was copied from this page, a colon follows it.
  const isNamed = (subject, word) => several && [subject.name, titleOf(subject)].map(plain).includes(word.replace(/[:,]$/, ""));
  const words = text.split(" ");
  const named = chosen.filter((subject) => words.some((word) => isNamed(subject, word)));
  const among = named.length ? named : chosen;
  return words.filter((word) => !named.some((subject) => isNamed(subject, word)))
    .reduce((some, word) => having(some, word, among), rows.filter((row) => among.some((subject) => passes[subject.results[row]])));
}

const most = (among, figure) => among.reduce((best, subject) => Math.max(best, figure(subject)), -1);

const COSTS = ["cpu", "memory"];
const costOf = (key, row, among) => most(among, (subject) => subject.costs[key][row]);
// A case that its file reported has no cost of its own.
const hasOwnRun = (row) => costOf("cpu", row, subjects) >= 0;
const isByCost = (place) => COSTS.includes(place.sort.replace(/^-/, ""));
const isBelowItsFile = (row, place) => isCase(row) && !(isByCost(place) && hasOwnRun(row));

const causeOrder = once(() => {
  const places = new Map([...new Set(data.results.map((result) => result.cause))].sort().map((cause, place) => [cause, place]));
  return data.results.map((result) => places.get(result.cause));
});

const SORT_KEYS = new Map([
  ["spec", (row) => row],
  ["verdict", (row, among) => most(among, (subject) => data.verdicts.indexOf(resultOf(subject, row)?.verdict))],
  ["cause", (row, among) => most(among, (subject) => causeOrder()[subject.results[row]] ?? -1)],
  ...COSTS.map((key) => [key, (row, among) => costOf(key, hasOwnRun(row) ? row : data.files[row], among)]),
]);
const orders = new Map();

// Sorting is the costly part, so each order is kept, and filters go through it.
function sortedRows(place) {
  return entry(orders, `${place.sort} ${place.subject}`, () => {
    const keyOf = SORT_KEYS.get(place.sort.replace(/^-/, "")) ?? SORT_KEYS.get("spec");
    const sign = place.sort.startsWith("-") ? -1 : 1;
    const among = chosenSubjects(place);
    const keys = Float64Array.from(everyRow, (row) => sign * keyOf(row, among));
    return everyRow.slice().sort((a, b) => keys[a] - keys[b]);
  });
}

// The rows that pass every filter. One that only sums up its cases passes only if it is named.
function matchingRows(place) {
  const among = chosenSubjects(place);
  const hasVerdict = VERDICT_TESTS.get(place.verdict) ?? (() => true);
  const passes = data.results.map((result) => result.counts && hasVerdict(result) &&
    (!place.cause || (causeKey(result) === place.cause && reasonOf(result) === place.reason)) &&
    (!place.reason || reasonOf(result) === place.reason));
  const hasTag = data.tag_sets.map((tags) => !place.tag || tags.includes(place.tag));
  const folder = `${place.group}/`;
  const named = place.spec ? ids.indexOf(place.spec) : -1;
  const rows = sortedRows(place).filter((row) =>
    (!place.spec || row === named || data.files[row] === named) &&
    (row === named || among.some((subject) => passes[subject.results[row]])) &&
    hasTag[data.tags_of[row]] &&
    (!place.group || groups[row] === place.group || groups[row].startsWith(folder)) &&
    (place.verdict !== DISAGREE || isDisputed(row)));
  return plain(place.q) ? search(rows, plain(place.q), among, passes) : rows;
}

// The same rows, with each file's cases together below the file's own row. By cost, only what ran on its own is listed.
function belowTheirFiles(rows, place) {
  if (!rows.some(isCase)) return rows;
  const byFile = new Map();
  for (const row of rows) {
    const top = isBelowItsFile(row, place) ? data.files[row] : row;
    const lines = entry(byFile, top, () => [top]);
    if (top !== row && (place.spec || !isByCost(place))) lines.push(row);
  }
  return [...byFile.values()].flat();
}
