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

// An iPhone's home-screen app shows a download full screen with no way back, so there it goes to the share sheet.
const byId = (id) => document.getElementById(id);

async function share(file) {
  byId("save").hidden = true;
  try {
    await navigator.share({ files: [file] });
  } catch ({ name }) {
    // Sharing needs a fresh tap, and a long history can take longer to fetch than a tap lasts.
    byId("save").hidden = name === "AbortError";
    byId("save").onclick = () => share(file);
  }
}

byId("downloads")?.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]");
  if (!link || !navigator.standalone) return;
  event.preventDefault();
  byId("use-safari").hidden = Boolean(navigator.canShare); // plain http has no share sheet
  if (!navigator.canShare) return;
  const reply = await fetch(link.href).catch(() => null);
  const copy = reply?.ok && (await reply.blob().catch(() => null));
  byId("not-fetched").hidden = Boolean(copy);
  if (copy) share(new File([copy], reply.headers.get("Content-Disposition").split('"')[1], { type: copy.type }));
});
