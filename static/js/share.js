// Any <button data-share="TEXT" hidden> opens the phone's share sheet, or else copies the text and says so.
const said = Object.assign(document.createElement("p"), { className: "news" });
let fading;

function show() {
  for (const button of document.querySelectorAll("[data-share]")) button.hidden = false;
}

// navigator.clipboard does not exist over plain http; copying a selection works everywhere.
function copy(button) {
  const box = Object.assign(document.createElement("textarea"), { value: button.dataset.share, readOnly: true, className: "unseen" });
  button.after(box);
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, box.value.length);
  if (document.execCommand("copy")) {
    box.remove();
    button.focus({ preventScroll: true });
    said.textContent = "Copied. Paste it into your chat.";
  } else {
    Object.assign(box, { className: "", rows: box.value.split("\n").length + 2, onblur: () => box.remove() });
    box.setAttribute("aria-label", "The text to share");
    said.textContent = "The text is selected. Choose Copy from your browser's menu.";
  }
  document.getElementById("notices").append(said);
  clearTimeout(fading);
  fading = setTimeout(() => said.remove(), 5000);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-share]");
  if (!button) return;
  if (!navigator.share) return copy(button);
  // Closing the sheet is no failure, and nor is a second tap while it opens.
  navigator.share({ text: button.dataset.share }).catch(({ name }) => ["AbortError", "InvalidStateError"].includes(name) || copy(button));
});
document.addEventListener("scores", show); // a live page has been redrawn
show();
