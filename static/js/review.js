// Copying a match's result. Without this, the text can still be selected by hand.
const text = document.getElementById("result");
document.getElementById("share").hidden = false;

// navigator.clipboard does not exist over plain http; copying the selection works everywhere.
document.getElementById("copy").addEventListener("click", (event) => {
  text.focus({ preventScroll: true });
  text.setSelectionRange(0, text.value.length);
  const copied = document.execCommand("copy");
  if (copied) event.currentTarget.focus();
  document.getElementById("copied").textContent = copied
    ? "Copied. Paste it into your chat."
    : "The text is selected. Choose Copy from your browser's menu.";
});
