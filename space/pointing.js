// Gradio runs this once for a panel, which is `element`. Pointing works with a mouse, a finger and the Tab key.

function point(event) {
  const view = event.target.closest(".pointable");
  const target = event.target.closest("mark[data-cell], mark[tabindex], [data-looks], td[class][data-cell]");
  if (!view) return;
  const readout = view.querySelector(".readout");
  readout.textContent = "";
  if (!target) return; // The cell stays lit, so that one can scroll to it.
  for (const node of view.querySelectorAll(".lit, [style]")) {
    node.classList.remove("lit");
    node.removeAttribute("style");
  }
  const nodesOf = (cell) => view.querySelectorAll(`[data-cell="${CSS.escape(cell)}"]`);
  const looks = JSON.parse(target.dataset.looks ?? "[]");
  for (const [cell, weight] of looks) {
    // The root keeps small weights visible.
    for (const node of nodesOf(cell)) if (node.matches("td")) node.style.setProperty("--look", Math.sqrt(weight));
  }
  target.classList.add("lit");
  const cells = new Set(target.dataset.cell ? [target.dataset.cell] : JSON.parse(target.dataset.cells ?? "[]"));
  for (const node of view.querySelectorAll("[data-cell]")) if (cells.has(node.dataset.cell)) node.classList.add("lit");
  if (target.matches("td")) return;
  reveal(view.querySelector("td.lit") ?? (looks.length && [...nodesOf(looks[0][0])].pop()));
  readout.textContent = describe(view, target, looks);
  readout.style.top = `${target.getBoundingClientRect().bottom - view.getBoundingClientRect().top + 8}px`;
}

function reveal(cell) {
  const grid = cell && cell.closest(".grid");
  if (grid) grid.scrollLeft = cell.offsetLeft + cell.offsetWidth - grid.clientWidth * 0.8;
}

// On a phone there are no tooltips and the cell is off the screen, so say it in words too.
function describe(view, target, looks) {
  const name = (cell) => {
    const [, entity, key] = cell.match(/^(\d+) (.*)/s);
    return `${view.querySelector(`[data-entity="${entity}"]`)?.dataset.name ?? ""} ${key}`.trim();
  };
  const said = `“${target.textContent}”`;
  if (target.title) return `${said} is ${target.classList[0]}: ${target.title}`;
  if (!view.querySelector("[data-entity]")) return "";
  const lines = target.dataset.cell ? [`${said} is the cell ${name(target.dataset.cell)}`] : [];
  const weights = looks.slice(0, 3).map(([cell, weight]) => `${name(cell)} ${Math.round(100 * weight)}%`);
  if (looks.length) lines.push(`Attention for ${said}: ${weights.join(", ")}`);
  return lines.join("\n");
}

for (const kind of ["mouseover", "focusin", "click"]) element.addEventListener(kind, point);
element.addEventListener("mouseleave", () => element.querySelector(".readout")?.replaceChildren());
