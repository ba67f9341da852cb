// The views of why rows fail: ranked causes, known gaps, and what moved.
function mainGroups(rows) {
  const counts = new Map();
  for (const row of rows) counts.set(groups[row], (counts.get(groups[row]) ?? 0) + 1);
  const largest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 3).map(([group, amount]) => `${group} (${number(amount)})`);
  return largest.join(", ") + (counts.size > 3 ? ` and ${number(counts.size - 3)} more` : "");
}

const Known = ({ result }) => result.known && html`<span class="known">known: ${result.known}</span>`;

// One section for each subject, unless there is only one.
const BySubject = ({ part }) => subjects.map((subject, index) => html`<section>${several && html`<h2>${titleOf(subject)}</h2>`}${part(subject, index)}</section>`);

function CauseTable({ subject, shown }) {
  const own = causes().filter((cause) => cause.subject === subject);
  const render = ({ result, rows }) => html`<tr>
    <td class="number">${number(rows.length)}</td>
    <td><${Verdict} result=${result} /></td>
    <td class="text wide">
      <a class="shape" href=${specsAt({ subject: subject.name, cause: causeKey(result), reason: reasonOf(result) })}>${result.shape}</a>
      <${Known} result=${result} />
      <span class="quiet below"><${Path} text=${mainGroups(rows)} /></span>
    </td>
  </tr>`;
  return own.length ? html`<${Paged} kind="list causes" of=${subject} head=${heads("Specs", "Verdict", "Cause")} items=${own} render=${render} shown=${shown} />` : html`<${Note}>Every row is MATCH.<//>`;
}

function NextFixes({ subject }) {
  const render = (fix) => html`<tr>
    <td class="number" data-label="unlocks">${number(fix.unlocks)}</td>
    <td class="number" data-label="blocks">${number(fix.blocks)}</td>
    <td><${Verdict} result=${fix} /></td>
    <td class="text wide">
      <span class="shape">${fix.shape}</span>
      ${fix.row >= 0 && html`<a class="below" href=${rowAt(fix.row)}><${Path} text=${ids[fix.row]} /></a>`}
      <span class="quiet below shape">${fix.example.slice(-8).join("\n")}</span>
    </td>
  </tr>`;
  return html`<h3>By what a fix unlocks</h3>
    <${Note}>From a look past the first error of ${count(subject.deep.specs, "spec")}. A fix unlocks at most the specs in which no other cause was found.<//>
    <${Paged} kind="list fixes" of=${subject} head=${heads("Unlocks", "Blocks", "Verdict", "Cause and example")} items=${subject.deep.fixes} render=${render} shown=${10} />
    <h3>By first errors</h3>`;
}

const Causes = () => html`<${BySubject} part=${(subject) => html`
  ${subject.deep && html`<${NextFixes} subject=${subject} />`}
  <${CauseTable} subject=${subject} shown=${several ? 10 : 50} />`} />`;

function gapsOf(subject) {
  const byReason = new Map();
  for (const { result, rows } of causes().filter((cause) => cause.subject === subject && reasonOf(cause.result))) {
    entry(byReason, reasonOf(result), () => []).push(rows);
  }
  return [...byReason].map(([reason, parts]) => ({ reason, rows: parts.flat() })).sort((a, b) => b.rows.length - a.rows.length);
}

const KnownGaps = () => html`<${BySubject} part=${(subject) => {
  const gaps = gapsOf(subject);
  const render = ({ reason, rows }) => html`<tr>
    <td class="number">${number(rows.length)}</td>
    <td class="wide">
      <a class="reason" href=${specsAt({ subject: subject.name, reason })}>${reason}</a>
      <span class="quiet below text"><${Path} text=${mainGroups(rows)} /></span>
    </td>
  </tr>`;
  return gaps.length ? html`<${Paged} kind="list gaps" of=${subject} head=${heads("Specs", "Reason")} items=${gaps} render=${render} shown=${50} />` : html`<${Note}>None.<//>`;
}} />`;

const Cause = ({ result }) => result?.cause && html`<span class="cause">${result.cause}</span>${result.where && html`${" "}<span class="quiet">[${result.where}]</span>`}`;

const moveKinds = [...new Set(subjects.flatMap((subject) => subject.moves.map((move) => move.kind)))];

const Moves = ({ place, go }) => html`<div class="controls">
  <${Choice} id="move" label="Move" value=${place.move} options=${moveKinds.map((kind) => [kind, kind])} choose=${(move) => go({ move, more: [] })} />
  <input id="moved" type="search" autocomplete="off" aria-label="Filter the moves" placeholder="Filter by path or cause"
    value=${place.in} onInput=${(event) => go({ in: event.target.value, more: [] }, true)} />
</div>
<${BySubject} part=${(subject) => {
  const moves = subject.moves.filter((move) => (!place.move || move.kind === place.move) &&
    [plain(move.spec), plainResults()[move.before], plainResults()[move.after]].some((text) => text?.includes(plain(place.in))));
  const side = (label, index) => html`<td class="text wide" data-label=${label}><${Verdict} result=${data.results[index]} /> <${Cause} result=${data.results[index]} /></td>`;
  const render = (move) => html`<tr>
    <td><span class="move ${move.kind}">${move.kind}${move.direction && `, ${move.direction}`}</span></td>
    <td class="text wide">${move.row < 0 ? html`<${Path} text=${move.spec} />` : html`<a href=${rowAt(move.row)}><${Path} text=${move.spec} /></a>`}</td>
    ${side("was", move.before)}${side("now", move.after)}
  </tr>`;
  const kinds = [...new Set(subject.moves.map((move) => move.kind))].map((kind) => `${number(subject.moves.filter((move) => move.kind === kind).length)} ${kind}`);
  return html`
    <p class="summary">Since ${data.against}: ${kinds.join(", ") || "no row moved"}.</p>
    ${kinds.length > 0 && !moves.length && html`<${Note}>No move matches the filter.<//>`}
    ${moves.length > 0 && html`<${Paged} kind="list moves" of=${subject} head=${heads("Move", "Spec", "Was", "Now")} items=${moves} render=${render} shown=${50} />`}`;
}} />`;
