// Keeps each group's rows in step with its mark, its comment and the chosen separator.
const separator = document.getElementById("separator");

function cell(text) {
  // A leading apostrophe keeps a spreadsheet from running the text as a formula.
  const safe = /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function refresh(group) {
  const [mark, comment] = [...group.querySelectorAll("input")].map((input) => input.value);
  group.querySelector("textarea").value = JSON.parse(group.dataset.students)
    .map((id) => [id, "mark", group.dataset.task, mark, comment].map(cell).join(separator.value))
    .join("\n");
}

for (const group of document.querySelectorAll(".group")) {
  group.addEventListener("input", () => refresh(group));
  separator.addEventListener("change", () => refresh(group));
  group.querySelector("textarea").addEventListener("focus", (event) => event.target.select());
}
