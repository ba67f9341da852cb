// The page's data, as PageData.java describes it, and the sums that the views share.
const data = JSON.parse(document.getElementById("data").textContent);
const subjects = data.subjects;
const several = subjects.length > 1;
const everyRow = data.names.map((_, row) => row);

const isCase = (row) => data.files[row] !== row;
const ids = everyRow.map((row) => (isCase(row) ? `${data.names[data.files[row]]}::${data.names[row]}` : data.names[row]));
const groups = everyRow.map((row) => {
  const path = data.names[data.files[row]];
  return path.slice(0, Math.max(0, path.lastIndexOf("/"))) || ".";
});
const tagsOf = (row) => data.tag_sets[data.tags_of[row]];
const resultOf = (subject, row) => data.results[subject.results[row]];
const titleOf = (subject) => subject.title || "the subject";
const setting = (subject, key) => subject.header.find((entry) => entry[0] === key)?.[1];

// The rows that count for some subject. A file whose cases have rows only sums them up.
const isLeaf = (row) => subjects.some((subject) => resultOf(subject, row)?.counts);
const leaves = everyRow.filter(isLeaf);

const EDITION = "edition:";

// Computes a value when it is first asked for.
function once(compute) {
  let value;
  return () => (value ??= compute());
}

function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

const unfinishedRows = new Map(subjects.map((subject) => [subject, new Set(subject.unfinished)]));

// How one subject does on some rows. Its rate is the one of Rate.java.
function tally(subject, rows) {
  const sum = { matching: 0, compared: 0, skipped: 0, unfinished: 0, known: 0, missing: 0, verdicts: Object.fromEntries(data.verdicts.map((verdict) => [verdict, 0])) };
  for (const row of rows) {
    const result = resultOf(subject, row);
    if (!result) sum.missing++;
    else if (result.counts) {
      sum.verdicts[result.verdict]++;
      result.compared ? sum.compared++ : sum.skipped++;
      if (result.known) sum.known++;
      if (unfinishedRows.get(subject).has(row)) sum.unfinished++;
    }
  }
  sum.matching = sum.verdicts.MATCH;
  return sum;
}

const failing = (sum) => sum.compared - sum.matching;
const line = (key, name, rows) => ({ key, name, sums: subjects.map((subject) => tally(subject, rows)) });
const totals = line("", "total", leaves).sums;

// The folders as a tree. Each counts all that lies below it.
const groupTree = once(() => {
  const root = { children: new Map() };
  const byGroup = new Map();
  for (const row of leaves) entry(byGroup, groups[row], () => []).push(row);
  for (const [group, rows] of byGroup) {
    let node = root;
    for (const name of group.split("/")) {
      const key = node.key === undefined ? name : `${node.key}/${name}`;
      node = entry(node.children, name, () => ({ key, parts: [], children: new Map() }));
      node.parts.push(rows);
    }
  }
  const below = (node) => once(() => [...node.children].map(([name, child]) =>
    ({ ...line(child.key, name, child.parts.flat()), below: child.children.size ? below(child) : null })));
  return below(root)();
});

const tagLines = once(() => {
  const byTag = new Map();
  for (const row of leaves) for (const tag of tagsOf(row)) entry(byTag, tag, () => []).push(row);
  return [...byTag].map(([tag, rows]) => line(tag, tag.startsWith(EDITION) ? tag.slice(EDITION.length) : tag, rows));
});

// Each subject's causes: the unexplained, then the skips, then those that the config explains.
const causes = once(() => subjects.flatMap((subject) => {
  const byRank = new Map();
  for (const row of leaves) {
    const result = resultOf(subject, row);
    if (result?.rank >= 0) entry(byRank, result.rank, () => ({ subject, result, rows: [] })).rows.push(row);
  }
  const tier = ({ result }) => (result.known || result.flaky ? 2 : result.compared ? 0 : 1);
  return [...byRank.values()].sort((a, b) => tier(a) - tier(b) || a.result.rank - b.result.rank);
}));
const causeKey = (result) => `${result.verdict} ${result.shape}`;
const reasonOf = (result) => result.known || (result.flaky ? result.cause : "");

const chunks = new Map();
const unpacked = new Map();
const chunkOf = (row) => Math.floor(row / data.chunk);

// Reads, and if need be unpacks, what an open row shows.
const loadDetail = (row) => Promise.all([row, data.files[row]].map(chunkOf).map((index) => entry(chunks, index, async () => {
  const element = document.querySelectorAll("script.chunk")[index];
  if (element.type === "application/json") return void unpacked.set(index, JSON.parse(element.textContent));
  const bytes = Uint8Array.from(atob(element.textContent), (character) => character.charCodeAt(0));
  unpacked.set(index, await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
})));

// Undefined until the row is loaded.
const detailOf = (row) => unpacked.get(chunkOf(row))?.[row % data.chunk];
