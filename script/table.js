// A long table sorts and filters. Each header's `data-order` has the rank of each row, or `-` for an empty cell.
import { all, element, fill } from "./shared.js";

// A filter ignores case, accents, and the marks that group digits.
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/−/g, "-").toLowerCase();
const ungrouped = (text) => text.replace(/(\d)[,.\s'’](?=(\d\d,)?\d{3})/g, "$1");

export function addTableControls(table) {
  const headers = all(table, "th[data-order]"),
    body = table.tBodies[0],
    written = [...body.rows];
  const isTotal = (row) => row.matches(".glass-total"),
    rows = written.filter((row) => !isTotal(row));
  const input = element("input", { type: "search", placeholder: words.filter_rows, "aria-label": words.filter_rows });
  const status = element("span", { role: "status" }, fill(words.row_count, { count: rows.length }));
  let texts;

  // Up, down, and then as it was written.
  function sort(header) {
    const order = { ascending: "descending", descending: null, none: "ascending" }[header.ariaSort ?? "none"];
    const ranks = header.dataset.order.split(" "),
      sign = order == "ascending" ? 1 : -1;
    const keyOf = (row, index) => (isTotal(row) ? 2e9 : ranks[index] == "-" ? 1e9 : sign * ranks[index]);
    const keyed = written.map((row, index) => [order ? keyOf(row, index) : index, row]);
    for (const each of headers) each.ariaSort = each == header ? order : null;
    body.replaceChildren();
    for (const [, row] of keyed.sort((a, b) => a[0] - b[0])) body.append(row);
  }

  input.oninput = () => {
    texts ??= rows.map((row) =>
      folded([...row.cells].map((cell) => `${cell.textContent} | ${ungrouped(cell.textContent)}`).join(" | ")),
    );
    const terms = folded(input.value).match(/\S+/g) ?? [],
      total = rows.length;
    const shown = rows.filter(
      (row, index) => !row.classList.toggle("glass-filtered", !terms.every((term) => texts[index].includes(term))),
    ).length;
    // Hide the totals while filtering, since they cover all the rows and not just those shown.
    for (const row of all(table, ".glass-total")) row.classList.toggle("glass-filtered", shown < total);
    status.textContent = terms[0] ? fill(words.some_rows, { shown, total }) : fill(words.row_count, { count: total });
  };
  for (const header of headers) {
    header.append(element("button", { type: "button" }, ...header.childNodes));
    header.onclick = () => sort(header);
  }
  table.closest(".glass-rows").before(element("div", { class: "glass-controls" }, input, status));
}
