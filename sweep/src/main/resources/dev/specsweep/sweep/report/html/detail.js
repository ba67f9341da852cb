// What an open row shows: how each subject's runs ended, the diff, the source, and the command.
const blanks = (text) => text.replaceAll(" ", "·").replaceAll("\t", "→");

// A line, with the part that differs from the other side's marked. Blanks show there, and at its end.
function DiffLine({ own, other }) {
  const [mine, theirs] = [own.text, other?.text ?? ""].map((text) => Array.from(text));
  let start = 0;
  let end = 0;
  while (start < Math.min(mine.length, theirs.length) && mine[start] === theirs[start]) start++;
  while (end < Math.min(mine.length, theirs.length) - start && mine.at(-1 - end) === theirs.at(-1 - end)) end++;
  const lastWord = Array.from(own.text.trimEnd()).length;
  const onlyBlanks = [mine, theirs].some((side) => /^[ \t]+$/.test(side.slice(start, side.length - end).join("")));
  const part = (from, to) => mine.slice(from, Math.max(from, Math.min(to, lastWord))).join("") + blanks(mine.slice(Math.max(from, lastWord), to).join(""));
  const differing = part(start, mine.length - end);
  return html`${part(0, start)}${other && differing ? html`<mark>${onlyBlanks ? blanks(differing) : differing}</mark>` : differing}${part(mine.length - end, mine.length)}${own.unended && html`<i> (no newline)</i>`}`;
}

function Diff({ diff, subject }) {
  const side = (pair, own, other) => html`<div class="side ${pair.same ? "same" : pair[own] ? own : "absent"}" data-line=${pair[own]?.number}>
    ${pair[own] && html`<${DiffLine} own=${pair[own]} other=${pair[other]} />`}
  </div>`;
  const follows = (pair, before) => !before || !pair.same || !before.same || pair.wanted.number === before.wanted.number + 1;
  return html`
    <div class="diff text">
      <div class="pair legend"><div class="side wanted">wanted ${diff.title}</div><div class="side got">${titleOf(subject)}</div></div>
      ${diff.pairs.map((pair, at) => html`<div class="pair ${follows(pair, diff.pairs[at - 1]) ? "" : "gap"}">${side(pair, "wanted", "got")}${side(pair, "got", "wanted")}</div>`)}
    </div>
    ${diff.pairs.every((pair) => !pair.got) && html`<${Note}>These lines were wanted, and ${titleOf(subject)} did not print them.<//>`}
    ${diff.cut && html`<${Note}>Later lines are left out.<//>`}`;
}

const Excerpt = ({ excerpt, kind }) => html`
  <h4>${excerpt.title}</h4>
  <div class="excerpt text ${kind}" tabindex="0" role="group" aria-label=${excerpt.title}>
    ${excerpt.lines.map((text, at) => html`<div class="side" data-line=${excerpt.first + at}>${text}</div>`)}
  </div>
  ${excerpt.more > 0 && html`<${Note}>And ${count(excerpt.more, "more line")}.<//>`}`;

function Command({ text }) {
  const [label, setLabel] = useState("Copy");
  const code = useRef();
  useEffect(() => {
    const timer = setTimeout(() => setLabel("Copy"), 2500);
    return () => clearTimeout(timer);
  }, [label]);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setLabel("Copied");
    } catch {
      // A page that is served without TLS has no clipboard.
      getSelection().selectAllChildren(code.current);
      setLabel(document.execCommand("copy") ? "Copied" : "Selected");
    }
  }
  return html`<p class="command"><code ref=${code}>${text}</code><button class="copy" aria-live="polite" onClick=${copy}>${label}</button></p>`;
}

function Detail({ row }) {
  const [state, setState] = useState("loading");
  useEffect(() => void loadDetail(row).then(() => setState("loaded"), () => setState("failed")), [row]);
  const [detail, file] = [row, data.files[row]].map(detailOf);
  if (!detail || !file) return state === "failed" ? html`<${Note}>This browser cannot unpack the row's details.<//>` : html`<p class="quiet loading">Loading…</p>`;
  const source = detail.source ?? (file.source && { ...file.source, title: "Source of its file" });
  return html`
    ${subjects.map((subject, index) => {
      const runs = detail.runs[index];
      return (runs || !several) && html`<section class="runs">
        ${several && html`<h3>${titleOf(subject)}</h3>`}
        ${runs && html`<p class="facts">${runs.facts.join(" ")}</p>`}
        ${runs?.diffs.map((diff) => html`<${Diff} diff=${diff} subject=${subject} />`)}
        ${runs?.output.map((excerpt) => html`<${Excerpt} excerpt=${excerpt} kind="output" />`)}
        <${Command} text=${subject.command + detail.argument} />
      </section>`;
    })}
    ${source ? html`<${Excerpt} excerpt=${source} kind="source" />` : html`<${Note}>This page does not have the spec's source.<//>`}
    <p class="links">
      <a class="permalink" href=${rowAt(row)}>Link to this row</a>
      ${tagsOf(row).map((tag) => html`<a class="chip" href=${specsAt({ tag })}>${tag}</a>`)}
    </p>`;
}
