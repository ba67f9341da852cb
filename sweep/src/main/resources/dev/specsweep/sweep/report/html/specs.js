// The table of specs, and its filters.
const FIRST_ROWS = 40;
const MOST_FOR_A_LINK = 2000;
const CHIPS = [["group", "Group"], ["tag", "Tag"], ["cause", "Cause"], ["reason", "Reason"], ["spec", "Spec"]];

const Choice = ({ id, label, value, options, choose }) => html`<label>${label}
  <select id=${id} autocomplete="off" value=${value} onChange=${(event) => choose(event.target.value)}>
    ${[["", "any"], ...options].map(([key, text]) => html`<option value=${key}>${text}</option>`)}
  </select>
</label>`;

function Filters({ place, go, found }) {
  const verdicts = [...VERDICT_TESTS.keys(), ...(several ? [DISAGREE] : [])];
  const status = useRef();
  function clear(key) {
    go({ [key]: "", more: [] });
    status.current.focus(); // The button goes.
  }
  return html`<div class="controls">
    <${Choice} id="verdict" label="Verdict" value=${place.verdict} options=${verdicts.map((name) => [name, name])} choose=${(verdict) => go({ verdict, more: [] })} />
    ${several && html`<${Choice} id="subject" label="Subject" value=${place.subject} options=${subjects.map((one) => [one.name, titleOf(one)])} choose=${(subject) => go({ subject, more: [] })} />`}
    ${CHIPS.filter(([key]) => place[key]).map(([key, label]) => html`
      <button key=${key} class="chip clear ${key}" title="Remove this filter" onClick=${() => clear(key)}>${label}: ${place[key]} ✕</button>`)}
    <span id="count" class="quiet" role="status" tabindex="-1" ref=${status}>${number(found)} of ${count(leaves.length, "spec")}</span>
  </div>`;
}

// The causes of a row. Subjects that fail alike share a line.
function RowCauses({ row, among }) {
  const alike = new Map();
  for (const subject of among) {
    const result = resultOf(subject, row);
    if (result?.cause) entry(alike, [result.cause, result.where, result.known].join("\n"), () => ({ result, names: [] })).names.push(titleOf(subject));
  }
  return [...alike.values()].map(({ result, names }) => html`<div>
    ${several && html`<span class="quiet">${names.join(", ")}: </span>`}<${Cause} result=${result} /><${Known} result=${result} />
  </div>`);
}

function SpecRow({ row, place, go }) {
  const among = chosenSubjects(place);
  const open = place.open.includes(ids[row]);
  const cost = (key, unit) => {
    const figure = costOf(key, row, among);
    return html`<td class="number cost">${figure >= 0 && unit(figure)}</td>`;
  };
  const hasRow = subjects.some((subject) => resultOf(subject, row));
  return html`
    <tr class="spec ${isBelowItsFile(row, place) ? "case" : "file"}">
      <th scope="row" class="text wide">
        <button aria-expanded=${open} onClick=${() => go({ open: toggled(place.open, ids[row]) })}><${Path} text=${isBelowItsFile(row, place) ? data.names[row] : ids[row]} /></button>
      </th>
      ${subjects.map((subject) => html`<td data-label=${several && hasRow ? titleOf(subject) : null}>${hasRow && html`<${Verdict} result=${resultOf(subject, row)} />`}</td>`)}
      <td class="text wide"><${RowCauses} row=${row} among=${among} /></td>
      ${cost("cpu", time)}${cost("memory", size)}
    </tr>
    ${open && html`<tr class="detail"><td class="wide" colspan=${subjects.length + 4}><${Detail} row=${row} /></td></tr>`}`;
}

function Specs({ place, go }) {
  const found = useMemo(() => matchingRows(place), WORDS.map((key) => place[key]));
  const lines = useMemo(() => belowTheirFiles(found, place), [found]);
  // A link may open a row that lies beyond the first ones.
  const lastOpen = useMemo(() => lines.findLastIndex((row) => place.open.includes(ids[row])), [lines]);
  const sort = place.sort || "spec";
  const sorter = (key, title, kind) => {
    const first = kind === "number" ? `-${key}` : key;
    const next = sort !== first ? first : kind === "number" ? key : `-${key}`;
    return html`<${Sorter} kind=${kind} order=${sort === key ? "ascending" : sort === `-${key}` ? "descending" : null} sort=${() => go({ sort: next })}>${title}<//>`;
  };
  const head = [
    sorter("spec", "Spec", "name"),
    several ? subjects.map((subject) => html`<th scope="col" class="column">${titleOf(subject)}</th>`) : sorter("verdict", "Verdict", "column"),
    sorter("cause", "Cause"),
    sorter("cpu", "CPU", "number"),
    sorter("memory", "Memory", "number"),
  ];
  return html`
    <${Filters} place=${place} go=${go} found=${(place.spec ? found.filter(isLeaf) : found).length} />
    <${Paged} kind="list specs" head=${head} items=${lines} shown=${FIRST_ROWS} atLeast=${lastOpen < MOST_FOR_A_LINK ? lastOpen + 1 : 0}
      render=${(row) => html`<${SpecRow} key=${row} row=${row} place=${place} go=${go} />`} />
    ${lines.some(isCase) && html`<${Note}>The totals count cases. A file that crashes counts as one more failure.<//>`}
    ${several && !place.subject && html`<${Note}>CPU time and memory are the most that any subject used.<//>`}`;
}
