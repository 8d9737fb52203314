// Unpacks the page's data and Plotly, and ties the views together.

function unpacked(id) {
  const text = atob($(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

function copies(button, text) {
  const label = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Not allowed here: select the text";
    }
    setTimeout(() => (button.textContent = label), 2000);
  };
}

document.body.ariaBusy = true;
const library = unpacked("packed-plotly");
const data = JSON.parse(await unpacked("packed-data"));
const filters = new Filters(data, show);
const table = new Table(data, filters);
const charts = new Charts(data, filters);

function show() {
  document.body.ariaBusy = true;
  filters.show();
  table.show();
  if (window.Plotly) charts.show();
}

copies($("copy-script"), () => data.script);
document.querySelectorAll("#ran details").forEach((stage, place) => {
  const code = stage.querySelector("code");
  // Pygments has escaped it.
  stage.ontoggle = () => (code.innerHTML = data.stages[place]);
  copies(stage.querySelector("button"), () => code.textContent);
});

show();
document.head.append(element("script", {}, await library));
charts.show();
