// Says that a large file is on its way, and refuses one that is too large before it is sent.
const form = document.getElementById("upload");
const sending = document.getElementById("sending");

form.file.addEventListener("change", () => {
  const tooLarge = form.file.files[0]?.size > Number(form.dataset.most);
  form.file.setCustomValidity(tooLarge ? form.dataset.tooLarge : "");
  if (tooLarge) form.file.reportValidity();
});
form.addEventListener("submit", () => { sending.hidden = false; });
addEventListener("pageshow", () => { sending.hidden = true; });
