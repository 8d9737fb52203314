// Draws every part that the page has, and again when the choice or the width changes.

// Inside the margins of A4. Letter is a little wider.
const PAPER_WIDTH = 700;
// A page in a hidden frame has no width at all.
const LEAST_WIDTH = 200;

function picture(figure) {
  const [frame, remark] = [figure.querySelector(".picture"), figure.querySelector(".remark")];
  return (rows, { paper }) => {
    const width = paper ? PAPER_WIDTH : Math.max(frame.clientWidth, LEAST_WIDTH);
    const { drawn = [], note = "" } = pictures[figure.id](rows, { width, paper });
    frame.replaceChildren(...drawn);
    remark.textContent = note;
  };
}

const parts = [controls(), table(), ...[...document.querySelectorAll("figure")].map(picture)];
let [matching, paper, width] = [choice.rows(), false, $("explore").clientWidth];

function show() {
  inPlace(() => parts.forEach((part) => part(matching, { paper })));
}

function onPaper(printing) {
  if (paper === printing) return;
  paper = printing;
  show();
}

choice.addEventListener("change", () => {
  matching = choice.rows();
  $("sheet").togglePopover(false);
  show();
});
addEventListener("resize", () => {
  // A phone's height changes as it scrolls.
  if (width !== (width = $("explore").clientWidth)) show();
});
addEventListener("beforeprint", () => onPaper(true));
addEventListener("afterprint", () => onPaper(false));
matchMedia("print").onchange = ({ matches }) => onPaper(matches);
addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && reveal(target));

show();
document.body.ariaBusy = false;
