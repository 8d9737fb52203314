// The SQL of each stage, and the buttons that copy it.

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

copies($("copy-script"), () => result.script);
$("sql").querySelectorAll("details").forEach((stage, place) => {
  const code = stage.querySelector("code");
  // Pygments has escaped it.
  stage.ontoggle = () => (code.innerHTML = result.stages[place]);
  copies(stage.querySelector("button"), () => code.textContent);
});
