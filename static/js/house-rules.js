// A spare row that has been opened is about to be typed in.
document.addEventListener("click", (event) => {
  const row = event.target.closest(".another > summary")?.parentElement;
  if (!row) return;
  event.preventDefault();
  row.open = true;
  row.querySelector("input, textarea").focus();
});
