// Rows as a CSV file for a spreadsheet, with the result's own columns.

// A spreadsheet runs a cell that starts like a formula, and in much of Europe a semicolon starts a cell.
const FORMULA = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

function save(rows) {
  const text = (value) => `"${value.replace(FORMULA, "$1'").replaceAll('"', '""')}"`;
  const amount = (value) => (Number.isNaN(value) ? "" : String(value).replace("Infinity", "∞"));
  const names = result.columns.filter((key) => !figures.has(key));
  const cell = (row, key) => (figures.has(key) ? amount(figures.get(key).of(row)) : text(row.names[names.indexOf(key)]));
  const lines = [result.columns.map(text), ...rows.map((row) => result.columns.map((key) => cell(row, key)))];
  // Without the mark at the start, Excel does not read UTF-8.
  const file = new Blob(["\ufeff", ...lines.map((cells) => `${cells.join(",")}\r\n`)], { type: "text/csv" });
  const part = result.total > result.rows.length ? "-selection" : "";
  const link = element("a", { href: URL.createObjectURL(file), download: `${result.kind}${part}.csv` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
